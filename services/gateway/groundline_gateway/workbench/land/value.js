// What the lot is worth as it stands: the weight of each approach, and the comparable sales.

import { linkWith } from "../address.js";
import { bars } from "../charts.js";
import { empty, h, section, table } from "../dom.js";
import { cards, figure, linkedText, part } from "../evidence.js";
import { amount, sentence } from "../format.js";

/** A reason may end by naming an assumption, which here is set under What if. */
function pointed(reason) {
  const [, why] = reason?.match(/^(.*?)[:.] [Ss]et existing\.\w+\.$/s) ?? [];
  return why ? [why, ". ", h("a", { href: linkWith({ tab: "what-if" }) }, "Give it under What if")] : reason;
}

function weights(study, approaches) {
  return bars(approaches.map(({ id, name, weight, reason }) => ({
    label: [name, `value.${id}` in study.values ? h("small", figure(study, `value.${id}`)) : h("small.quoted", pointed(reason))],
    size: weight,
    text: figure(study, `value.${id}_weight` in study.values ? `value.${id}_weight` : part(study, {
      label: `Weight of the ${name.toLowerCase()} approach`, value: weight, unit: "fraction", note: reason,
      formula: "an approach that abstains has no weight", engine: "valuation", engine_version: study.engines.valuation,
    })),
  })));
}

function comparables(study, grid, index) {
  const [id, prefix] = index === 0 && "value.sales_comparison" in study.values ? ["value.sales_comparison", "comp"] : ["value.land", "land_comp"];
  const rows = grid.comparables.map((sale, n) => {
    const own = (name) => `${prefix}.${n + 1}.${name}`, { inputs, engine, engine_version } = study.values[own("adjusted_price")];
    const derived = (label, value, unit, formula, from) => part(study, { label: `${sale.name}, ${label}`, value, unit, formula, inputs: from, engine, engine_version });
    const distance = derived("distance", sale.distance_miles, "mi", "the straight line from the lot to the sale", [own("price"), "site.boundary"]);
    const adjustment = (element) => {
      const dollars = Math.round(sale.adjustments[element]), formula = `what the difference in ${element} from this lot is worth, by a fit to the sales`;
      return figure(study, derived(`adjustment for ${element}`, dollars, "USD", formula, inputs), `${dollars > 0 ? "+" : ""}${amount(dollars, "USD")}`);
    };
    return [
      [h("span.name", sale.name), h("small", h("span.name", `${sale.date}, `), figure(study, distance))],
      figure(study, own("price")), ...grid.elements.map(adjustment), figure(study, own("adjusted_price")), figure(study, own("weight")),
    ];
  });
  return section(`Comparable ${grid.kind} sales`,
    h("p.muted", "They give ", figure(study, id), ". Four sales in five would fall from ", figure(study, `${id}_low`), " to ", figure(study, `${id}_high`), "."),
    table(`Comparable ${grid.kind} sales`, ["Sale", "#Price", ...grid.elements.map((element) => `#${sentence(element)}`), "#Adjusted", "#Weight"], rows));
}

export function valueTab(study) {
  const { valuation } = study.finance, asIs = study.values["value.as_is"];
  if (!valuation || asIs?.value == null) {
    return empty("The as-is value is unknown", asIs?.reason ?? "Load sales under this jurisdiction's name on the Data page.");
  }
  return [
    cards(study, ["value.as_is", "value.surplus"]),
    valuation.comparison && h("p", linkedText(study, valuation.comparison, ["value.as_is", "value.surplus", "land.residual_value"])),
    section("Valuation weights", weights(study, valuation.approaches),
      h("p.muted", "An approach's weight follows how many inputs it has, how recent they are, and how closely they agree.")),
    valuation.grids.map((grid, index) => comparables(study, grid, index)),
  ];
}
