// The Data page: what is loaded, each jurisdiction's gate, and the upload.

import { linkTo } from "../address.js";
import { datasets, get, mayWrite, path, session, token } from "../api.js";
import { button, facts, fill, h, later, load, notes, section, table } from "../dom.js";
import { count, moment, sentence } from "../format.js";
import { PAGES } from "./ingest_report.js";
import { starters } from "./starters.js";
import { uploader } from "./upload.js";

const PROBLEMS_SHOWN = 3;

async function gate(name) {
  const result = await get(path`/v1/jurisdictions/${name}/gate`);
  const folded = (title, messages) =>
    messages.length > 0 &&
    h(
      "details",
      { open: messages.length <= PROBLEMS_SHOWN },
      h("summary", `${title} (${messages.length})`),
      notes(messages),
    );
  return [
    h(
      "div.row.spread",
      h("h3", name),
      h(
        "span.chip",
        { class: result.published ? "verified" : "provisional" },
        result.published ? "published" : "not published",
      ),
    ),
    facts([
      ["Checked", `${count(result.assertions)} answers on ${count(result.parcels)} golden parcels`],
      [
        "Rule text",
        result.text_checked
          ? "Numbers were looked for in the ordinance's text"
          : (result.text_gap ?? "Not compared with the ordinance's text"),
      ],
      ["Labelled by", result.labelled_by.join(", ")],
      ["Signed by", result.signed_by ?? "Nobody"],
    ]),
    folded("Failures", result.failed),
    folded("Unresolved citations", result.unresolved_citations),
  ];
}

async function loaded() {
  const all = await datasets();
  const places = all.filter(({ dataset }) => dataset.kind === "jurisdiction");
  const offers = starters(
    () => {},
    places.map(({ name }) => name),
  );
  if (!all.length) return offers;
  const rows = all.map(({ name, rows: total, updated_at, dataset }) => [
    [
      PAGES[dataset.kind] ? h("a", { href: linkTo(PAGES[dataset.kind], { in: name }) }, name) : name,
      h("small", sentence(dataset.kind)),
    ],
    count(total),
    [
      dataset.source,
      dataset.invented && h("span.chip.invented", "invented"),
      h("small", dataset.collected ? `Collected ${dataset.collected}` : "No collection date"),
    ],
    [moment(updated_at), h("small", h("code", { title: dataset.sha256 }, dataset.sha256.slice(0, 12)))],
  ]);
  return [
    section("Datasets", table("Datasets", ["Name", "#Rows", "Source", "Loaded"], rows)),
    offers,
    places.length > 0 &&
      section(
        "Publication gates",
        h(
          "p.muted",
          "A jurisdiction is published once its rules give the recorded answers on its golden parcels and every citation resolves.",
        ),
        h(
          "div.pair.loose",
          places.map(({ name }) =>
            h(
              "div.card",
              later(() => gate(name)),
            ),
          ),
        ),
      ),
  ];
}

function signOut() {
  token.forget();
  location.reload();
}

export function open(root) {
  const list = h("div.stack");
  const refresh = () => load(list, loaded);
  fill(
    root,
    h(
      "div.sheet.stack",
      h(
        "header",
        h("h1", "Data"),
        h("p.muted", "A dataset never changes. Loading a name again makes a new one, and old reports keep theirs."),
      ),
      mayWrite() && uploader(refresh),
      list,
      h(
        "p.muted",
        `Signed in with the key “${session.key.name}”, which has the ${session.key.scope} scope. `,
        button("Sign out", signOut, { class: "link" }),
      ),
    ),
  );
  refresh();
}
