// The building that can stand there, its alternatives, and what a user may fix about it.

import { change } from "../address.js";
import { shown } from "../document.js";
import { field, h, section, select } from "../dom.js";
import { assumptionCatalogue, control } from "./controls.js";
import { turnable } from "./tabs.js";

export async function schemeControls(study, params) {
  const catalogue = await assumptionCatalogue();
  const permitted = study.site.uses.filter(({ status }) => status === "permitted").map(({ id, name }) => [id, name]);
  const designs = Object.keys(catalogue).filter((id) => id.startsWith("design."));
  const use = select([["", "The one that pays most"], ...permitted], params.use, (use) => change({ use }), {
    "data-key": "use",
    class: params.use && "changed",
  });
  return section(
    "Fix the scheme",
    h(
      "div.fields.tight",
      h("div.setting", field("Use", use), h("small", params.use ? "yours" : "searched")),
      designs.map((id) => control(study, id, catalogue, params)),
    ),
  );
}

export const schemeTab = async (study, { params }) => [
  await schemeControls(study, params),
  turnable(shown(study, "scheme"), study) ?? h("p.muted", "No building was laid out on this site."),
];
