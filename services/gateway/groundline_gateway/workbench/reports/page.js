// Past reports, and any one of them with all of its evidence.

import { mayWrite, path, post, readReport } from "../api.js";
import { shown } from "../document.js";
import { button, facts, fill, h, load, section, table } from "../dom.js";
import { downloads } from "../downloads.js";
import { figure, level, showEvidence } from "../evidence.js";
import { sentence } from "../format.js";
import { cautionChips } from "../land/jurisdiction.js";
import { reportList } from "./list.js";
import { livePage } from "./reopening.js";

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
    shown(report, "summary", "overview", "scheme", "finance"),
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
      mayWrite() && h("div.row", h("a.button", { href: livePage(report) }, "Open on today's data"), verify),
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
  return { update: (params) => load(sheet, () => (params.report ? one(params) : reportList(params))) };
}
