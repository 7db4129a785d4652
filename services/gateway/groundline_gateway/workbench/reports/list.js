// Past reports, searched by address, parcel or dataset.

import { change, linkTo } from "../address.js";
import { get } from "../api.js";
import { empty, h, table } from "../dom.js";
import { level } from "../evidence.js";
import { moment, sentence } from "../format.js";
import { changeLink, tabs } from "../links.js";

const PAGE_SIZE = 25;
const LINES_SHOWN = 4;
const KINDS = { "": "All", study: "Studies", screen: "Screens", market: "Market research" };

function lines(figures) {
  const all = Object.entries(figures).map(([label, text]) => h("div.line", h("span.muted", `${label}: `), text));
  return [all.slice(0, LINES_SHOWN), all.length > LINES_SHOWN && h("small", `and ${all.length - LINES_SHOWN} more`)];
}

export const reportTable = (entries) =>
  table(
    "Reports",
    ["Report", "Headline", "Changed", "Made"],
    entries.map((entry) => [
      [
        h("a", { href: linkTo("reports", { report: entry.sha256 }) }, entry.title),
        h("small", `${sentence(entry.kind)} `, level(entry.confidence)),
      ],
      lines(entry.headline),
      Object.keys(entry.changed).length ? lines(entry.changed) : h("span.muted", "Nothing"),
      [moment(entry.published_at), h("small", h("code", entry.sha256.slice(0, 12)))],
    ]),
  );

export async function reportList({ after, kind, search }) {
  const page = await get("/v1/reports", { after, kind, search, detail: true, limit: PAGE_SIZE });
  if (!page.items.length && !kind && !search)
    return empty("There are no reports yet", "Each study, screen and piece of market research leaves one here.");
  return [
    h("header", h("h1", "Reports"), h("p.muted", "Each is named by the hash of its own bytes, and never changes.")),
    h("input", {
      type: "text",
      value: search,
      maxlength: 256,
      placeholder: "Search by address, parcel or dataset",
      "aria-label": "Search by address, parcel or dataset",
      "data-key": "search",
      onchange: ({ target }) => change({ search: target.value.trim(), after: null }),
    }),
    tabs("Kinds", "kind", KINDS, kind ?? "", { after: null }),
    h("div.card", page.items.length ? reportTable(page.items) : h("p.muted", "No report matches.")),
    h(
      "div.row",
      after && changeLink("Newest", { after: null }, { class: "button" }),
      page.next && changeLink("Older", { after: page.next }, { class: "button" }),
    ),
  ];
}
