// Past reports, and any one of them with all of its evidence.

import { linkTo, linkWith, prefixed } from "./address.js";
import { get, path, post, readReport } from "./api.js";
import { shown } from "./document.js";
import { button, empty, facts, fill, h, load, section, table } from "./dom.js";
import { downloads } from "./downloads.js";
import { figure, level, showEvidence } from "./evidence.js";
import { moment, sentence } from "./format.js";
import { cautionChips } from "./land/jurisdiction.js";

const PAGE_SIZE = 25;
const KINDS = { "": "All", study: "Studies", screen: "Screens", market: "Market research" };

async function list({ after, kind }) {
  const page = await get("/v1/reports", { after, kind, limit: PAGE_SIZE });
  if (!page.items.length && !kind)
    return empty("There are no reports yet", "Each study, screen and piece of market research leaves one here.");
  const rows = page.items.map((entry) => [
    h("a", { href: linkTo("reports", { report: entry.sha256 }) }, entry.title),
    sentence(entry.kind),
    level(entry.confidence),
    [moment(entry.published_at), h("small", h("code", entry.sha256.slice(0, 12)))],
  ]);
  return [
    h("header", h("h1", "Reports"), h("p.muted", "Each is named by the hash of its own bytes, and never changes.")),
    h(
      "nav.tabs",
      { "aria-label": "Kinds" },
      Object.entries(KINDS).map(([name, label]) =>
        h(
          "a",
          {
            href: linkTo("reports", { kind: name }),
            "aria-current": name === (kind ?? "") && "true",
            "data-key": label,
          },
          label,
        ),
      ),
    ),
    h(
      "div.card",
      rows.length
        ? table("Reports", ["Report", "Kind", "Confidence", "Made"], rows)
        : h("p.muted", "There is none of this kind yet."),
    ),
    h(
      "div.row",
      after && h("a.button", { href: linkWith({ after: null }) }, "Newest"),
      page.next && h("a.button", { href: linkWith({ after: page.next }) }, "Older"),
    ),
  ];
}

/** Where the same request can be taken further, on today's data. */
function livePage({ kind, request, sha256, requirements }) {
  if (kind === "study")
    return linkTo("land", {
      in: request.jurisdiction,
      parcel: request.parcel_id,
      sides: request.sides,
      ...prefixed("set", request.assumptions ?? {}),
    });
  if (kind === "screen") return linkTo("land", { in: request.jurisdiction, colour: "capacity" });
  const { near, ...filters } = request.filters ?? {};
  return linkTo("market", { in: request.dataset, ...filters, ...(requirements && { tab: "opening", report: sha256 }) });
}

function verification(sha256) {
  const result = h("div");
  const verify = async () => {
    const { ok, status, detail } = await post(path`/v1/reports/${sha256}/verification`, {});
    return h("p", { role: "status", class: ok ? "verdict" : "failure" }, `${sentence(status)}. ${detail}`);
  };
  return [button("Verify", () => load(result, verify, "Computing it again")), result];
}

async function one(params) {
  const report = await readReport(params.report);
  const { site, request, cover } = report;
  const versions = Object.entries({ platform: report.platform_version, ...report.engines }).map((pair) =>
    pair.join(" "),
  );
  const [verify, verified] = verification(report.sha256);
  const chosen = Object.values(report.values).filter((value) => value.chosen_by === "user");
  const topics = Map.groupBy(
    Object.values(report.values).filter(({ id }) => !id.startsWith("detail.")),
    (value) => value.topic,
  );
  if (Object.hasOwn(report.values, params.figure)) showEvidence(report, params.figure);
  return [
    h(
      "header",
      h("p.kicker", `${report.kind} report`, cautionChips(report.datasets, site?.flags ?? report.flags)),
      h("h1", site?.address ?? site?.parcel_id ?? report.jurisdiction_name ?? request.dataset ?? "Report"),
    ),
    shown(report, "summary"),
    h(
      "div.card",
      facts([
        ["Confidence", level(cover.confidence)],
        [
          "Set by the user",
          chosen.length > 0 && chosen.map(({ id, label }) => h("div", `${label}: `, figure(report, id))),
        ],
        [
          "Datasets",
          Object.entries(report.datasets).map(([name, { source, invented }]) =>
            h("div.name", `${name}: ${source}`, invented && h("span.chip.invented", "invented")),
          ),
        ],
        ["Versions", h("span.name", versions.join(", "))],
        ["SHA-256", h("code", report.sha256)],
      ]),
      downloads(report),
      h("div.row", h("a.button", { href: livePage(report) }, "Open on today's data"), verify),
      verified,
      h("p.muted", report.notice),
    ),
    section(
      "Every figure",
      [...topics].map(([topic, values]) =>
        h(
          "details",
          h("summary", `${sentence(topic)} (${values.length})`),
          table(
            topic,
            ["Figure", "#Value", "Kind", "Confidence"],
            values.map(({ id, label, kind, confidence }) => [
              [h("span.name", label), h("small", h("code", id))],
              figure(report, id),
              kind,
              level(confidence),
            ]),
          ),
        ),
      ),
    ),
  ];
}

export function open(root) {
  const sheet = h("div.sheet.stack");
  fill(root, sheet);
  return { update: (params) => load(sheet, () => (params.report ? one(params) : list(params))) };
}
