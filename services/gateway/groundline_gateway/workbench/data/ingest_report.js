// What a load did: its rows, its warnings, and the edition that it replaced.

import { linkTo } from "../address.js";
import { path, post } from "../api.js";
import { action, facts, fill, h, notes } from "../dom.js";
import { count, echoed, sentence, words } from "../format.js";
import { withHints } from "./options.js";

// The page that shows each kind of dataset.
export const PAGES = { jurisdiction: "land", businesses: "market" };

const MOST_SHOWN = 30;

const isEmpty = (detail) => detail === null || (typeof detail === "object" && Object.keys(detail).length === 0);

/** The ingest report's fields depend on the format, so they are shown as they come, with a line for each thing in a list. */
function described(detail, nested = false) {
  if (isEmpty(detail)) return null;
  if (typeof detail !== "object") return typeof detail === "number" ? count(detail) : echoed(detail);
  if (Array.isArray(detail))
    return detail.map((item, index) =>
      typeof item === "object" ? h("p", described(item)) : [index > 0 && "; ", described(item)],
    );
  const entries = Object.entries(detail).filter(([, item]) => !isEmpty(item));
  if (nested)
    return entries.map(([name, item], index) => [index > 0 && ", ", `${words(name)} = `, described(item, true)]);
  const line = h(
    "span.dotted",
    entries
      .toSorted(([a], [b]) => (b === "name") - (a === "name"))
      .map(([name, item]) =>
        h(
          "span",
          h("span.muted", `${sentence(name)}: `),
          name === "name" ? h("b", described(item, true)) : described(item, true),
        ),
      ),
  );
  return entries.length > MOST_SHOWN ? h("details", h("summary", `${count(entries.length)} of them`), line) : line;
}

function replacement({ name, kind, replaced }, onReverted) {
  async function revert(status) {
    await post(path`/v1/datasets/${kind}/${name}/revert`, { to: replaced.sha256 });
    fill(status, h("p", { role: "status" }, "The earlier edition is back."));
    onReverted();
  }
  return h(
    "div.row",
    `It replaced an edition of ${count(replaced.rows)} rows.`,
    action("Put that back", revert, { class: "small" }),
  );
}

export function ingestReport(outcome, onReverted) {
  const { name, kind, rows, sha256, warnings, details, hints = {} } = outcome;
  return [
    h(
      "p.verdict",
      { role: "status" },
      `Loaded ${count(rows)} ${rows === 1 ? "row" : "rows"} as the ${kind} dataset ${name}. `,
      kind in PAGES && h("a", { href: linkTo(PAGES[kind], { in: name }) }, "Open it"),
    ),
    outcome.replaced && replacement(outcome, onReverted),
    notes(warnings.map((warning) => withHints(warning, hints[warning]))),
    facts([
      ...Object.entries(details).map(([key, detail]) => [sentence(key), described(detail)]),
      ["SHA-256", h("code", sha256)],
    ]),
  ];
}
