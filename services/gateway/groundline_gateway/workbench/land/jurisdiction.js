// Before a parcel is chosen: what the jurisdiction's newest screen found, and where to begin.

import { linkWith } from "../address.js";
import { get, path, post, readReport } from "../api.js";
import { shown } from "../document.js";
import { empty, h, section } from "../dom.js";

const ADVICE = "Search by address, or click the map. Then click any figure to see where it came from.";
const CAUTIONS = { draft: "draft rules", unsigned: "rules not signed off" };
const LOTS_OFFERED = 12;

/** What every figure under these rules and data must be read with. */
export const cautionChips = (datasets, flags = []) => [
  Object.values(datasets).some((dataset) => dataset.invented) && h("span.chip.invented", "invented data"),
  flags.map(({ code, message }) => code in CAUTIONS && h("span.chip.provisional", { title: message }, CAUTIONS[code])),
];

export async function jurisdictionView(name) {
  const { screen } = await get(path`/v1/jurisdictions/${name}/map`);
  if (!screen) return empty("Choose a parcel", ADVICE);
  const [report, { rows }] = await Promise.all([
    readReport(screen.sha256),
    post(path`/v1/screens/${screen.sha256}/rows`, {
      where: "max_units > 0",
      order_by: "-max_units",
      columns: ["parcel_id", "district"],
      limit: LOTS_OFFERED,
    }),
  ]);
  return [
    h(
      "header",
      h("p.kicker", "Choose a parcel", cautionChips(report.datasets, report.flags)),
      h("h1", report.jurisdiction_name),
      h("p.muted", ADVICE),
    ),
    shown(report, "summary"),
    rows.length > 0 &&
      section(
        "Where the most dwellings fit",
        h(
          "div.fields.lots",
          rows.map(({ parcel_id, district }) =>
            h("a.button", { href: linkWith({ parcel: parcel_id }) }, parcel_id, h("small", district)),
          ),
        ),
      ),
  ];
}
