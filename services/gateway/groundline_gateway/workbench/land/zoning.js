// What may be built: each use with its reason, the constraints with the binding one marked, and the standards.

import { change } from "../address.js";
import { bars } from "../charts.js";
import { button, field, h, outside, section, select, table } from "../dom.js";
import { figure, lenientEnd, level, part } from "../evidence.js";
import { sentence, words } from "../format.js";
import { measuredUse } from "./studies.js";

export function constraintBars(study, use) {
  const id = (name) => `use.${use.id}.${name}`, binding = study.values[id("binding_constraint")]?.value;
  const dwellings = use.ceilings.some((ceiling) => ceiling.units != null);
  const isMet = ({ constraint, value_id, units }) => units == null && study.values[value_id]?.value === true && constraint !== binding;
  const met = use.ceilings.filter(isMet).map(({ value_id }) => figure(study, value_id, study.values[value_id].label.replace(/^Meets /, "").toLowerCase()));
  const rows = use.ceilings.filter((ceiling) => !isMet(ceiling)).map(({ constraint, value_id, units }) => {
    const { value, unit } = study.values[value_id] ?? {};
    const allowed = units != null && part(study, {
      label: `Dwellings that ${words(constraint)} alone would allow`, value: units, unit: "units", inputs: [value_id, id("units")],
      formula: "the most whole dwellings of this scheme that keep within that one limit",
    });
    return {
      label: [sentence(constraint), constraint === binding && h("span.chip.binding", "binds")],
      size: dwellings ? units : unit === "sq ft" ? value : null,
      text: figure(study, allowed || value_id),
      marked: constraint === binding,
    };
  });
  const gain = study.values[id("relaxation_gain")]?.value, next = study.values[id("next_constraint")]?.value;
  return [
    bars(rows.sort((a, b) => b.marked - a.marked || (a.size ?? Infinity) - (b.size ?? Infinity))),
    h("p.muted", "Each bar is what that constraint alone would allow. ",
      binding && gain > 0 && next && [`Relaxing ${words(binding)} would add `, figure(study, id("relaxation_gain")), ", and then ", figure(study, id("next_constraint")), " binds."]),
    met.length > 0 && h("p.muted", "Also met: ", met.map((each, index) => [index > 0 && ", ", each]), "."),
  ];
}

function standards(study, ids) {
  return table("Standards", ["Standard", "#Value", "Source", "Confidence"], ids.map((id) => {
    const value = study.values[id], remark = value.reason ?? value.note;
    return [[value.label, remark && h("small.quoted", remark)], [figure(study, id), lenientEnd(study, id)], h("span.name", outside(value.url, value.citation)), level(value.confidence)];
  }));
}

/** A reason may end by naming the option that would change it, which here becomes buttons. */
function reason(text) {
  const [, why, name, either] = text.match(/^(.*?)(?: To decide it: --|: )set (\S+)=yes(\|no)?\.$/s) ?? [];
  const answer = (value, label = value) => button(label, () => change({ [`set.${name}`]: value }), { class: "link" });
  return h("small.quoted", !name ? text : either ? [why, " Is that so? ", answer("yes"), " or ", answer("no")] : [why, ". ", answer("yes", "Assume it")]);
}

function uses(study) {
  const order = ["permitted", "conditional", "special_permit", "prohibited", "not_encoded"];
  const rows = study.site.uses.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status)).map((use) => [
    [h("span.name", sentence(use.name)), use.reason ? reason(use.reason) : h("small.quoted", study.values[`use.${use.id}.status`]?.citation)],
    figure(study, `use.${use.id}.status`, h("span.chip", { class: use.status }, words(use.status))),
    ...["units", "floor_area", "land.residual_value"].map((name) =>
      [figure(study, `use.${use.id}.${name}`), lenientEnd(study, `use.${use.id}.${name}`)]),
  ]);
  return table("Uses", ["Use", "Status", "#Dwellings", "#Floor area", "#Land value"], rows);
}

export function zoningTab(study, { params }) {
  const { site } = study, studied = site.uses.filter((use) => use.standards.length || use.ceilings.length);
  const use = studied.find(({ id }) => id === params.use) ?? measuredUse(study) ?? studied[0];
  const options = studied.map(({ id, name }) => [id, sentence(name)]);
  return [
    section("Uses",
      site.overlays.length > 0 && h("p.muted.name", `Overlays: ${site.overlays.join(", ")}`),
      site.uses.length ? uses(study) : h("p.muted", "The rules name no use for this lot.")),
    use && section("Constraints and standards",
      field("For", select(options, use.id, (id) => change({ use: id }), { "data-key": "use" })),
      use.ceilings.length > 0 && constraintBars(study, use),
      standards(study, use.standards)),
    site.standards.length > 0 && section("Standards for a building of any kind", standards(study, site.standards)),
  ];
}
