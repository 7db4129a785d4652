// Scenarios side by side. A kept scenario is a stored report, so the address needs only its hash.

import { change, under } from "../address.js";
import { readReport } from "../api.js";
import { button, h, section, table } from "../dom.js";
import { figure } from "../evidence.js";
import { headlineUse } from "./studies.js";

const ROWS = [
  "site.lot_area",
  "envelope.area",
  "yield.units",
  "yield.floor_area",
  "yield.binding_constraint",
  "cost.total",
  "revenue.value",
  "land.price",
  "land.residual_value",
  "funding.equity",
  "returns.profit",
  "returns.irr",
];

export async function scenariosTab(study, { params, request, run }) {
  const hashes = params.kept?.split(",") ?? [];
  const keep = (kept) => change({ kept: kept.join(",") });
  const changed = params.sides || Object.keys(under("set", params)).length > 0;
  const others = await Promise.all(
    hashes.length || !changed ? hashes.map(readReport) : [run({ ...request, assumptions: {}, sides: undefined })],
  );
  const all = [...others, study];
  const names = [...others.map((_, index) => (hashes.length ? `Kept ${index + 1}` : "Defaults")), "Now"];
  const set = new Set(all.flatMap((each) => Object.keys(each.request.assumptions ?? {})));
  const figureRow = (id) => {
    const values = all.map((each) => each.values[id]);
    const label = values.find(Boolean)?.label;
    const differs = new Set(all.map((each) => each.figures[id]?.text)).size > 1;
    return label && { class: differs && "differs", cells: [label, ...all.map((each) => figure(each, id))] };
  };
  return section(
    "Scenarios",
    h(
      "p.muted",
      "Keep this scenario, then change an assumption or choose another parcel. Rows that differ are in bold.",
    ),
    table(
      "Scenarios",
      ["Figure", ...names.map((name) => `#${name}`)],
      [
        ["Parcel", ...all.map(({ site }) => h("span.name", site.address ?? site.parcel_id))],
        ["Best use", ...all.map((each) => headlineUse(each)?.name ?? "none")],
        all.some((each) => each.request.sides) && [
          "Lot lines",
          ...all.map((each) => h("span.name", each.request.sides ?? "as found")),
        ],
        ...[...new Set([...set, ...ROWS])].map(figureRow),
      ].filter(Boolean),
      { grid: true },
    ),
    h(
      "div.row",
      button("Keep this scenario", () => keep([...hashes, study.sha256]), {
        class: "primary",
        disabled: hashes.includes(study.sha256),
      }),
      hashes.map((hash, index) =>
        button(`Drop kept ${index + 1}`, () => keep(hashes.filter((other) => other !== hash))),
      ),
    ),
  );
}
