// A lot that is on no map: its dimensions, and a district or the standards themselves.

import { change, current, toJson } from "../address.js";
import { field, form, h, section } from "../dom.js";
import { anotherSite } from "./choosing.js";

const STANDARDS = {
  setback_front: "Front setback (ft)",
  setback_side_int: "Side setback (ft)",
  setback_rear: "Rear setback (ft)",
  height: "Height limit (ft)",
  stories: "Most storeys",
  lot_cov_bldg: "Lot coverage (%)",
  far: "Floor area ratio",
  unit_density: "Dwellings an acre",
  parking_per_unit: "Stalls a dwelling",
};

const feet = (name) => h("input", { type: "number", name, min: 1, step: "any", required: true });

function study({ width, depth, corner, district, ...standards }) {
  const rules = district
    ? { district }
    : { standards: Object.fromEntries(Object.entries(standards).filter(([, text]) => text)) };
  const typed = { width: Number(width), depth: Number(depth), corner: Boolean(corner), ...rules };
  if (!district && !Object.keys(typed.standards).length) throw new Error("Give a district, or at least one standard.");
  change(anotherSite({ in: current().params.in ?? "typed", parcel: `${width} by ${depth} ft`, typed: toJson(typed) }));
}

/** `districts` are offered where a jurisdiction is open. */
export function typedLotForm(districts) {
  const standards = h(
    "div.fields.tight",
    Object.entries(STANDARDS).map(([name, label]) => field(label, h("input", { type: "text", name }))),
  );
  const district = h("input", {
    type: "text",
    name: "district",
    list: "districts",
    placeholder: "None: use the standards below",
    oninput: ({ target }) => (standards.hidden = Boolean(target.value.trim())),
  });
  return section(
    "Type a lot",
    form(
      study,
      h(
        "div.fields",
        field("Width at the street (ft)", feet("width")),
        field("Depth (ft)", feet("depth")),
        current().params.in && field("District", district),
      ),
      h(
        "datalist",
        { id: "districts" },
        districts.map((value) => h("option", { value })),
      ),
      h("label.row", h("input", { type: "checkbox", name: "corner" }), "It is a corner lot"),
      standards,
      h("div.row", h("button.primary", "Study this lot")),
    ),
  );
}
