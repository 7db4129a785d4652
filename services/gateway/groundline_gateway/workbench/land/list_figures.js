// The figures that a buy list is ranked on, and screening again with others.

import { change, prefixed } from "../address.js";
import { field, form, h, select } from "../dom.js";
import { echoed } from "../format.js";

const TENURE = "apartment.tenure";
const FIGURES = {
  "apartment.hard_cost": "Building cost of flats ($/sq ft)",
  "house.hard_cost": "Building cost of houses ($/sq ft)",
  "rent.new_premium": "Premium on local rents (%)",
  "rental.exit_cap": "Exit cap rate (%)",
  "returns.target": "Target return (%)",
};

/** What a study needs in its address to give the same answer as that screen's row. */
export const paramsOfScreen = ({ request: { assumptions = {}, rents, sales } }) => ({
  ...prefixed("set", assumptions),
  ...(rents && { rents }),
  ...(sales && { sales }),
});

/** A bare number in a field of percentages is one. */
const withUnit = (name, text) => (FIGURES[name]?.endsWith("(%)") && /^[\d.]+$/.test(text) ? `${text}%` : text);

export function listFigures(screen, map) {
  const { assumptions = {}, rents, sales, costs } = screen.request;
  function shown(name) {
    if (!(name in assumptions)) return "";
    return screen.values[name]?.unit === "fraction" ? screen.figures[name].text : echoed(assumptions[name]);
  }
  async function screenAgain(fields, status) {
    const typed = Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, withUnit(name, text)]));
    const given = Object.entries({ ...assumptions, ...typed }).filter(([, value]) => value !== "");
    await map.screen(status, { assumptions: Object.fromEntries(given), rents, sales, costs });
    change({ ...prefixed("set", typed), from: null, together: null });
  }
  const tenures = [
    ["", "Let"],
    ["for_sale", "Sold"],
  ];
  return h(
    "details",
    h("summary", "Screen again, on today's data or your own figures"),
    form(
      screenAgain,
      h(
        "div.fields",
        field("Flats are", select(tenures, assumptions[TENURE], null, { name: TENURE })),
        Object.entries(FIGURES).map(([name, label]) =>
          field(label, h("input", { type: "text", name, value: shown(name), placeholder: "the default" })),
        ),
      ),
      h("div.row", h("button.primary", "Screen again")),
    ),
  );
}
