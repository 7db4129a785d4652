// The tabs that show parts of a study's report.

import { path, post, withView } from "../api.js";
import { shown } from "../document.js";
import { empty, fill, h, later, section } from "../dom.js";
import { downloads } from "../downloads.js";

const USUAL_TURN = 32;

/** A slider under the massing, which has the server draw it from another side. */
export function turnable(part, study) {
  const drawing = part?.querySelector('svg[aria-label^="Massing"]')?.parentElement;
  if (!drawing) return part;
  const place = h("div");
  async function onchange({ target }) {
    const view = await post(path`/v1/views/${study.sha256}/drawings`, { turn: target.valueAsNumber });
    fill(place, shown(withView(study, view), "massing"));
  }
  const range = { min: USUAL_TURN - 180, max: USUAL_TURN + 180, step: 30, value: USUAL_TURN };
  drawing.after(place, h("input", { type: "range", ...range, "aria-label": "Turn the massing", onchange }));
  place.append(drawing);
  return part;
}

export function overviewTab(study, { run }) {
  const overview = turnable(shown(study, "overview", "yield", "not_checked"), study);
  return [overview, section("Hand it on", downloads(study, undefined, run.current), h("p.muted", study.notice))];
}

export const zoningTab = (study) =>
  shown(study, "zoning", "yield") ?? empty("There are no standards", "The rules name no use for this lot.");

/** A part that costs more to work out, and is asked for only when it is looked at. */
const extra = (name, { request, run }, waiting) =>
  later(async () => shown(await run({ ...request, extras: [name] }), name), waiting);

export const plansTab = (_, context) => extra("plans", context, "Trying the plans");

export function financeTab(study, context) {
  if (!study.parts.finance)
    return empty("There is no scheme to price", study.values["cost.total"].reason ?? study.finance.verdict);
  return [shown(study, "finance"), extra("decisions", context, "Running the sensitivities")];
}

export const valueTab = (study) =>
  shown(study, "value") ??
  empty("The as-is value is unknown", "Load sales under this jurisdiction's name on the Data page.");
