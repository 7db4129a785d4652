// The field for one assumption. A change goes into the address, which runs the study again.

import { change } from "../address.js";
import { get } from "../api.js";
import { field, h, select } from "../dom.js";
import { figure } from "../evidence.js";
import { echoed, sentence } from "../format.js";

let catalogue;

export async function assumptionCatalogue() {
  catalogue ??= await get("/v1/assumptions");
  return catalogue;
}

function shownValue(study, value) {
  if (value?.value == null) return "";
  return value.unit === "fraction" ? study.figures[value.id].text : echoed(value.value);
}

/** The field shows a rate as 8%, so a 7 typed there is 7%. Under 1, it is the fraction itself. */
const asPercent = (text) => (Math.abs(Number(text)) >= 1 ? `${text}%` : text);

/** A refusal begins with the assumption's name, and the page knows it by its label. */
export async function inThePagesWords({ message, code }) {
  const [name] = message.split(" ");
  const label = code === "bad_assumption" && (await assumptionCatalogue())[name]?.label;
  return new Error(label ? message.replace(name, `“${label}”`) : message);
}

/** A rent by type of dwelling is asked for in dollars, beside the rent that the study came to. */
function rentOfAType(study, id, catalogue) {
  const kind = id.match(/^mix\.(\w+)\.rent$/)?.[1];
  if (!kind || study.values[id]?.chosen_by === "user") return null;
  const label = `${catalogue[id].label.split(",")[0]}, rent`;
  return { label, unit: "USD/month", value: study.values[`revenue.${kind}_rent`] };
}

/** The study may have no value for it: one that its scheme did not need, or a fact that it does not know. */
export function control(study, id, catalogue, params) {
  const name = `set.${id}`;
  const known = catalogue[id];
  const rent = known && rentOfAType(study, id, catalogue);
  const value = rent ? rent.value : study.values[id];
  const { label, unit } = rent ??
    (value?.kind === "assumption" ? value : known) ??
    value ?? { label: sentence(id.replace("fact.", "")), unit: "" };
  const set = (text) => change({ [name]: unit === "fraction" ? asPercent(text.trim()) : text.trim() });
  const offered = value?.hints?.find((hint) => hint.name === id)?.options;
  const options =
    typeof value?.value === "boolean" || known?.form === "truth" ? ["yes", "no"] : (known?.options ?? offered ?? []);
  // What the study worked out for itself, such as a price from sales, is only a hint of what to type.
  const isDerived = value && value.kind !== "assumption";
  const given = params[name] ?? (isDerived ? "" : shownValue(study, value));
  const attributes = { "data-key": name, class: name in params && "changed" };
  const input = options.length
    ? select(
        [...(given ? [] : [["", "Not set"]]), ...options.map((option) => [option, sentence(option)])],
        given,
        set,
        attributes,
      )
    : h("input", {
        type: "text",
        value: given,
        placeholder: isDerived && value.value != null ? study.figures[value.id].text : "not set",
        onchange: (event) => set(event.target.value),
        ...attributes,
      });
  const inUnit =
    ["", "ratio", "fraction"].includes(unit) || label.toLowerCase().includes(unit)
      ? ""
      : ` (${unit.replace("USD", "$")})`;
  const source = value && (value.chosen_by === "user" ? "yours" : (value.chosen_by ?? value.kind));
  // A cost that is typed is local already, so it would be a mistake to read the default as one.
  const isNational =
    id.endsWith("hard_cost") && value?.chosen_by === "default" && study.values["cost.location_factor"]?.value !== 1;
  return h(
    "div.setting",
    field(label + inUnit, input),
    h(
      "small",
      value ? figure(study, value.id, `${source}, ${value.confidence}`) : "optional",
      isNational && ", × the local factor",
    ),
  );
}
