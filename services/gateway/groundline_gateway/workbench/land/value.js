// What the lot is worth as it stands: the weight of each approach, and the comparable sales.

import { bars } from "../charts.js";
import { empty, h, section, table } from "../dom.js";
import { cards, figure, linkedText } from "../evidence.js";
import { amount, plain, sentence } from "../format.js";

function weights(study, approaches) {
  return bars(approaches.map(({ id, name, weight, reason }) => ({
    label: [name, h("small", `value.${id}` in study.values ? figure(study, `value.${id}`) : "abstains", reason && `: ${reason}`)],
    size: weight,
    text: figure(study, `value.${id}_weight`, amount(weight, "fraction")),
  })));
}

function comparables(study, grid, index) {
  const [id, prefix] = index === 0 && "value.sales_comparison" in study.values ? ["value.sales_comparison", "comp"] : ["value.land", "land_comp"];
  const signed = (dollars) => `${dollars > 0 ? "+" : ""}${amount(Math.round(dollars), "USD")}`;
  const rows = grid.comparables.map((sale, n) => {
    const own = (name, text) => figure(study, `${prefix}.${n + 1}.${name}`, text);
    return [
      [sale.name, h("small", `${sale.date}, ${plain(sale.distance_miles)} mi`)],
      own("price"), ...grid.elements.map((element) => own("adjusted_price", signed(sale.adjustments[element]))), own("adjusted_price"), own("weight"),
    ];
  });
  return section(`Comparable ${grid.kind} sales`,
    h("p.muted", "They give ", figure(study, id), ", with an 80% interval from ", figure(study, `${id}_low`), " to ", figure(study, `${id}_high`), "."),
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
