// Changing an assumption or a lot line's label. Each change goes into the address, which runs the study again.

import { change, current } from "../address.js";
import { path, post, withView } from "../api.js";
import { shown } from "../document.js";
import { failure, field, h, section, select } from "../dom.js";
import { figure } from "../evidence.js";
import { sentence } from "../format.js";
import { assumptionCatalogue, control } from "./controls.js";
import { headlineUse, siteOf } from "./studies.js";

// An assumption belongs to the first group that matches its id.
const GROUPS = [
  ["Facts that the rules ask for", /^fact\./],
  ["Lot", /^(site|envelope)\./],
  ["Layout and parking", /^(parking|layout|code)\./],
  ["Apartments", /^(apartment|mix)\./],
  ["Houses and townhouses", /^(house|townhouse)\./],
  ["Shops and offices", /^(retail|office|commercial)\./],
  ["Affordable dwellings", /^affordable\./],
  ["Cost", /^(cost|land|conversion)\./],
  ["Letting and selling", /^(rental|rent|sale)\./],
  ["Taxes, fees and running costs", /^(tax|fees|operating)\./],
  ["Schedule and growth", /^(schedule|duration|escalation)\./],
  ["Loans and partners", /^(loan|permanent|partners)\./],
  ["The property as it stands", /^(existing|valuation)\./],
  ["Other", /./],
];
const SIDES = ["front", "rear", "interior side", "street side", "unlabelled"];
const RESULT = {
  "scheme.units": "Dwellings",
  "cost.total": "Cost",
  "land.residual_value": "Land value",
  "deal.surplus": "Surplus",
  "returns.irr": "IRR",
};

// The form is drawn again after each change, and the groups that were open stay so.
const opened = new Set();
// A study's lot lines depend on its dataset, parcel and labels, and on no assumption.
const linesRead = new Map();

async function linesOf({ datasets }, { in: place, parcel, sides, boundary }) {
  const key = JSON.stringify([datasets[`jurisdiction/${place}`]?.sha256, parcel, sides, boundary]);
  if (!linesRead.has(key))
    linesRead.set(key, await post(path`/v1/jurisdictions/${place}/lot-lines`, { parcel_id: parcel, sides, boundary }));
  return linesRead.get(key);
}

// The main fields of the site that is open. They are only ever added to: a change of rent can change the best use,
// and the field that was typed in must stay where it is.
let main = {};

function mainIds(study, params, catalogue) {
  if (main.site !== siteOf(params)) main = { site: siteOf(params), ids: new Set(["land.price"]) };
  const product = headlineUse(study)?.product;
  const isLet = "revenue.noi" in study.values;
  const rents = (study.finance.rent_roll ?? []).map(({ rent }) => rent.replace(/^revenue\.(\w+)_rent$/, "mix.$1.rent"));
  const usual = [
    `${product}.tenure`,
    ...(isLet ? [`${product}.rent`, ...rents, "rental.exit_cap"] : [`${product}.sale_price`]),
    ...[`${product}.hard_cost`, `${product}.unit_size`, "loan.rate", "returns.target"],
  ];
  for (const id of usual) if (id in catalogue) main.ids.add(id);
  if (params.focus) main.ids.add(params.focus);
  return [...main.ids];
}

function assumptions(study, params, catalogue) {
  const first = mainIds(study, params, catalogue);
  const facts = Object.keys(study.values).filter((id) => id.startsWith("fact."));
  const others = [...facts, ...Object.keys(catalogue)].filter((id) => !first.includes(id) && !id.startsWith("design."));
  const grouped = Map.groupBy(others, (id) => GROUPS.find(([, ids]) => ids.test(id))[0]);
  const controls = (ids) =>
    h(
      "div.fields",
      ids.map((id) => control(study, id, catalogue, params)),
    );
  // A closed group has no controls: a browser takes longer over a hundred of them than the study does.
  function group(title) {
    const body = h("div", opened.has(title) && controls(grouped.get(title)));
    function ontoggle({ target }) {
      opened[target.open ? "add" : "delete"](title);
      if (target.open && !body.hasChildNodes()) body.append(controls(grouped.get(title)));
    }
    return h("details.group", { open: opened.has(title), ontoggle }, h("summary", { "data-key": title }, title), body);
  }
  return [
    section("Main assumptions", controls(first)),
    section(
      "Every other assumption",
      GROUPS.map(([title]) => grouped.has(title) && group(title)),
    ),
  ];
}

async function lotLines(study, params) {
  const { lines } = await linesOf(study, params);
  const view = await post(path`/v1/views/${study.sha256}/drawings`, { lot_lines: lines });
  const given = () =>
    Object.fromEntries(
      (current().params.sides ?? "")
        .split(",")
        .filter(Boolean)
        .map((pair) => pair.split("=")),
    );
  const relabel = (number) => (side) =>
    change({
      sides: Object.entries({ ...given(), [number]: side })
        .map((pair) => pair.join("="))
        .join(","),
    });
  const options = SIDES.map((label) => [label, sentence(label)]);
  return h(
    "div.pair",
    shown(withView(study, view), "plan"),
    h(
      "div.fields",
      lines.map(({ number, side, faces }) =>
        h(
          "div.setting",
          field(
            `Line ${number}, facing ${faces}`,
            select(options, side, relabel(number), { "data-key": `line.${number}` }),
          ),
        ),
      ),
    ),
  );
}

export async function whatIfForm(study, params) {
  const [first, others] = assumptions(study, params, await assumptionCatalogue());
  // The lines of a typed lot or an assemblage are not on record, so they cannot be relabelled.
  const hasLines = !params.typed && !params.with_parcels;
  return [first, hasLines && section("Lot lines", await lotLines(study, params).catch(failure)), others];
}

/** The result stays in view, however far down the form the change is made. */
export const whatIfTab = async (study, { params }) => [
  await whatIfForm(study, params),
  h(
    "dl.result",
    Object.entries(RESULT).map(([id, label]) => h("div", h("dt", label), h("dd", figure(study, id)))),
  ),
];
