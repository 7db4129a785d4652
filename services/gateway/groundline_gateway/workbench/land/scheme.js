// The building that can stand there, its alternatives, and what a user may fix about it.

import { change } from "../address.js";
import { get } from "../api.js";
import { shown } from "../document.js";
import { field, h, section, select } from "../dom.js";
import { assumptionCatalogue, control } from "./controls.js";
import { turnable } from "./tabs.js";

const OTHER_CHOICES = ["design.storeys", "design.parking", "design.parking_per_unit", "design.option"];

function menu(label, name, options, params) {
  const attributes = { "data-key": name, class: params[name] && "changed" };
  const input = select(
    [["", "Whichever pays most"], ...options],
    params[name],
    (id) => change({ [name]: id }),
    attributes,
  );
  return h("div.setting", field(label, input), h("small", params[name] ? "yours" : "optional"));
}

export async function schemeControls(study, params) {
  const [catalogue, types] = await Promise.all([assumptionCatalogue(), get("/v1/building-types")]);
  const permitted = study.site.uses.filter(({ status }) => status === "permitted").map(({ id, name }) => [id, name]);
  return section(
    "Fix the scheme",
    h(
      "div.fields",
      menu("Use", "use", permitted, params),
      menu("Building type", "set.design.type", Object.entries(types), params),
      OTHER_CHOICES.map((id) => control(study, id, catalogue, params)),
    ),
  );
}

export const schemeTab = async (study, { params }) => [
  await schemeControls(study, params),
  turnable(shown(study, "scheme"), study) ?? h("p.muted", "No building was laid out on this site."),
];
