// The catalogue's plans on this lot: which fit, and what stops the others.

import { change } from "../address.js";
import { button, h, later, section, svg, table } from "../dom.js";
import { figure } from "../evidence.js";
import { amount } from "../format.js";
import { pathOf } from "./shapes.js";
import { sitePlan } from "./site_plan.js";

const VERDICTS = { TRUE: ["permitted", "passes"], MAYBE: ["conditional", "undecided"], FALSE: ["prohibited", "fails"] };

const verdict = (name) => h("span.chip", { class: VERDICTS[name][0] }, VERDICTS[name][1]);

function detail(study, plan) {
  const envelope = plan.envelope.length ? { strict: plan.envelope } : null;
  const building = (place) => plan.placement.length > 0 && svg("path.roof", { d: `${pathOf(plan.placement, place)}Z` });
  const limit = ({ bound, required, unit }) => (required == null ? "–" : `${{ min: "≥ ", max: "≤ " }[bound] ?? ""}${amount(required, unit)}`);
  return section(plan.name,
    sitePlan(study.site, envelope, building),
    table("Checks", ["Check", "#Limit", "#Plan", "Result"], plan.checks.map((check) => [
      [check.label, h("small", [check.note, check.citation].filter(Boolean).join(" · "))],
      limit(check), check.actual == null ? "–" : amount(check.actual, check.unit), verdict(check.verdict),
    ])));
}

export const plansTab = (_, { params, request, run }) => later(async () => {
  const study = await run({ ...request, extras: ["plans"] }), order = Object.keys(VERDICTS);
  const plans = study.site.plans.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
  const chosen = plans.find(({ id }) => id === params.plan) ?? plans[0];
  const stoppedBy = (plan) => plan.checks.filter((check) => check.verdict === plan.verdict && check.verdict !== "TRUE").map((check) => check.label);
  return [
    section("Plans that fit", table("Plans", ["Plan", "Result", "#Dwellings", "#Land value"], plans.map((plan) => ({
      class: plan === chosen && "differs",
      cells: [
        [button(plan.name, () => change({ plan: plan.id }), { class: "link", "data-key": `plan.${plan.id}` }), h("small", stoppedBy(plan).join(", "), plan.near_miss && " (a near miss)")],
        figure(study, `plan.${plan.id}.verdict`, verdict(plan.verdict)),
        figure(study, `plan.${plan.id}.units`, amount(plan.units, "units")),
        figure(study, `plan.${plan.id}.land.residual_value`),
      ],
    })))),
    chosen && detail(study, chosen),
  ];
}, "Trying the plans");
