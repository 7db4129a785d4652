// Reports side by side.

import { readReport } from "../api.js";
import { h, table } from "../dom.js";
import { figure } from "../evidence.js";
import { echoed, words } from "../format.js";
import { headlineUse } from "../land/studies.js";

const FIGURES = [
  ...["deal.verdict", "deal.surplus", "land.residual_value", "land.price"],
  ...["site.lot_area", "envelope.area", "yield.units", "yield.binding_constraint"],
  ...["scheme.type", "scheme.units", "scheme.storeys", "scheme.floor_area", "scheme.parking_spaces"],
  ...["cost.total", "revenue.value", "funding.equity", "returns.profit", "returns.yield_on_cost", "returns.irr"],
  ...["market.count", "market.rating.mean", "market.reviews.median", "market.website.percent"],
];

const listed = (values) =>
  Object.entries(values ?? {})
    .map(([name, value]) => `${words(name)}: ${name === "near" ? `${value.radius} ft` : echoed(value)}`)
    .join(", ");

// What is said in words of each report. A row that none of them has is left out.
const WORDS = {
  Parcel: ({ site }) => site && (site.address ?? site.parcel_id),
  Use: (report) => report.site && (headlineUse(report)?.name ?? "none"),
  "Lot lines": ({ request }) => request.sides,
  Dataset: ({ request }) => request.dataset,
  Filters: ({ request }) => listed(request.filters),
};

export const scenarioColumns = (project) =>
  Promise.all(project.scenarios.map(async ({ name, report }) => [name, await readReport(report)]));

/** `columns` are [name, report]. */
export function comparison(columns) {
  const reports = columns.map(([, report]) => report);
  const row = (label, texts, cells) => ({ class: new Set(texts).size > 1 && "differs", cells: [label, ...cells] });
  const wordRow = ([label, read]) => {
    const texts = reports.map(read);
    return (
      texts.some(Boolean) &&
      row(
        label,
        texts,
        texts.map((text) => h("span.name", text || "–")),
      )
    );
  };
  const figureRow = (id) => {
    const label = reports.find((report) => id in report.values)?.values[id].label;
    const texts = reports.map((report) => report.figures[id]?.text);
    return (
      label &&
      row(
        label,
        texts,
        reports.map((report, index) => figure(report, id, texts[index] && words(texts[index]))),
      )
    );
  };
  const changed = reports.flatMap(({ request }) => Object.keys(request.assumptions ?? {}));
  return table(
    "Scenarios",
    ["Figure", ...columns.map(([name]) => `#${name}`)],
    [...Object.entries(WORDS).map(wordRow), ...[...new Set([...FIGURES, ...changed])].map(figureRow)].filter(Boolean),
    { grid: true },
  );
}
