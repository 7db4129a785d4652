// Changing an assumption or a lot line's label. Each change goes into the address, which runs the study again.

import { change } from "../address.js";
import { get, path, post, withView } from "../api.js";
import { shown } from "../document.js";
import { failure, field, h, section, select } from "../dom.js";
import { figure } from "../evidence.js";
import { echoed, sentence } from "../format.js";
import { headlineUse } from "./studies.js";

// An assumption belongs to the first group that matches its id.
const GROUPS = [
  ["Facts that the rules ask for", /^fact\./],
  ["Lot", /^(site|envelope|parking)\./],
  ["Apartments", /^(apartment|mix)\./],
  ["Houses and townhouses", /^(house|townhouse)\./],
  ["Shops and offices", /^(retail|office|commercial)\./],
  ["Affordable dwellings", /^affordable\./],
  ["Cost", /^(cost|land)\./],
  ["Letting and selling", /^(rental|sale)\./],
  ["Schedule and growth", /^(schedule|escalation)\./],
  ["Loans and partners", /^(loan|permanent|partners)\./],
  ["The property as it stands", /^(existing|valuation)\./],
  ["Other", /./],
];
const SIDES = ["front", "rear", "interior side", "street side", "unlabelled"];
const RESULT = {
  "yield.units": "Dwellings",
  "cost.total": "Cost",
  "land.residual_value": "Land value",
  "returns.irr": "IRR",
};

// The form is drawn again after each change, and the groups that were open stay so.
const opened = new Set();
let catalogue;
// A study's lot lines depend on its dataset, parcel and labels, and on no assumption.
const linesRead = new Map();

async function linesOf({ datasets }, { in: place, parcel, sides }) {
  const key = JSON.stringify([datasets[`jurisdiction/${place}`]?.sha256, parcel, sides]);
  if (!linesRead.has(key))
    linesRead.set(key, await post(path`/v1/jurisdictions/${place}/lot-lines`, { parcel_id: parcel, sides }));
  return linesRead.get(key);
}

function control(study, value, known, params) {
  const name = `set.${value.id}`;
  const set = (text) => change({ [name]: text.trim() });
  const options = typeof value.value === "boolean" || known?.form === "truth" ? ["yes", "no"] : (known?.options ?? []);
  const given =
    value.value == null ? "" : value.unit === "fraction" ? study.figures[value.id].text : echoed(value.value);
  const unit = ["", "ratio", "fraction"].includes(value.unit) ? "" : ` (${value.unit.replace("USD", "$")})`;
  const attributes = { "data-key": name, class: name in params && "changed" };
  const input = options.length
    ? select(
        [...(given ? [] : [["", "not set"]]), ...options.map((option) => [option, sentence(option)])],
        given,
        set,
        attributes,
      )
    : h("input", {
        type: "text",
        value: params[name] ?? given,
        placeholder: "not set",
        onchange: (event) => set(event.target.value),
        ...attributes,
      });
  return h(
    "div.setting",
    field(value.label + unit, input),
    h(
      "small",
      value.kind
        ? figure(
            study,
            value.id,
            `${value.chosen_by === "user" ? "yours" : (value.chosen_by ?? value.kind)}, ${value.confidence}`,
          )
        : "optional",
    ),
  );
}

function assumptions(study, params) {
  const product = headlineUse(study)?.product;
  const tenure = study.values[`${product}.tenure`]?.value;
  const price = study.values["land.price"];
  const first = [
    `${product}.${tenure === "rental" ? "rent" : "sale_price"}`,
    `${product}.hard_cost`,
    `${product}.unit_size`,
    "loan.rate",
    "returns.target",
  ];
  const all = Object.values(study.values).filter(
    ({ id, kind }) => kind === "assumption" && (id in catalogue || id.startsWith("fact.")) && id !== "land.price",
  );
  const controls = (values) =>
    h(
      "div.fields",
      values.map((value) => control(study, value, catalogue[value.id], params)),
    );
  // What is not known of the property has no value in the study, and may be given here.
  const ungiven = Object.values(catalogue)
    .filter(({ name }) => name.startsWith("existing.") && !all.some(({ id }) => id === name))
    .map(({ name: id, label, unit }) => study.values[id] ?? { id, label, unit });
  const rest = Map.groupBy(
    [...all, ...ungiven].filter(({ id }) => !first.includes(id)),
    ({ id }) => GROUPS.find(([, ids]) => ids.test(id))[0],
  );
  // A closed group has no controls: a browser takes longer over a hundred of them than the study does.
  function group(title) {
    const body = h("div", opened.has(title) && controls(rest.get(title)));
    function ontoggle({ target }) {
      opened[target.open ? "add" : "delete"](title);
      if (target.open && !body.hasChildNodes()) body.append(controls(rest.get(title)));
    }
    return h("details.group", { open: opened.has(title), ontoggle }, h("summary", { "data-key": title }, title), body);
  }
  return [
    section(
      "Main assumptions",
      controls([price, ...first.map((id) => all.find((value) => value.id === id))].filter(Boolean)),
    ),
    section(
      "Every other assumption",
      GROUPS.map(([title]) => rest.has(title) && group(title)),
    ),
  ];
}

async function lotLines(study, params) {
  const { lines } = await linesOf(study, params);
  const view = await post(path`/v1/views/${study.sha256}/drawings`, { lot_lines: lines });
  const given = Object.fromEntries(
    (params.sides ?? "")
      .split(",")
      .filter(Boolean)
      .map((pair) => pair.split("=")),
  );
  const relabel = (number) => (side) =>
    change({
      sides: Object.entries({ ...given, [number]: side })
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
  catalogue ??= await get("/v1/assumptions");
  const [main, others] = assumptions(study, params);
  return [main, section("Lot lines", await lotLines(study, params).catch(failure)), others];
}

/** The result stays in view, however far down the form the change is made. */
export const whatIfTab = async (study, { params }) => [
  await whatIfForm(study, params),
  h(
    "dl.result",
    Object.entries(RESULT).map(([id, label]) => h("div", h("dt", label), h("dd", figure(study, id)))),
  ),
];
