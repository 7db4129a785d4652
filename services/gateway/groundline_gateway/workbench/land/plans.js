// The catalogue's plans on this lot: which fit, and what stops the others.

import { change } from "../address.js";
import { button, h, later, section, svg, table } from "../dom.js";
import { figure, lenientEnd, part } from "../evidence.js";
import { amount } from "../format.js";
import { pathOf } from "./shapes.js";
import { sitePlan } from "./site_plan.js";

const VERDICTS = { TRUE: ["permitted", "passes"], MAYBE: ["conditional", "undecided"], FALSE: ["prohibited", "fails"] };

const verdict = (name) => h("span.chip", { class: VERDICTS[name][0] }, VERDICTS[name][1]);

const dwellingsOf = (study, plan) => part(study, {
  label: `Dwellings, ${plan.name}`, kind: "assumption", value: plan.units, unit: "units", chosen_by: "default", basis: "The catalogue's plan.",
});

/** A check as evidence: the limit, what the plan measures, and the result that follows from the two. */
function evidenceOf(study, plan, { name, label, bound, required, lenient, actual, unit, note, citation, verdict }) {
  const { confidence } = plan, made = { engine: "plan_match", engine_version: study.engines.plan_match, confidence };
  const standard = study.values[`use.${plan.use}.${bound ? `${bound}_${name}` : "status"}`];
  const cited = standard?.citation && standard.citation === citation ? standard : null;
  const lot = ["site.boundary", "site.lot_lines"];
  const limit = required == null ? null : cited?.value === required ? cited.id : part(study, {
    label: `${label}, for this plan`, value: required, lenient, unit,
    ...(citation ? { kind: "rule", citation, url: cited?.url, effective: cited?.effective, confidence }
      : { ...made, formula: "the rules' limit for this plan on this lot", inputs: ["zoning.district", ...lot] }),
  });
  const measured = actual != null && part(study, {
    label: `${plan.name}, as measured for ${label.toLowerCase()}`, value: actual, unit, ...made,
    formula: "read from the catalogue's plan, standing on this lot", inputs: [dwellingsOf(study, plan), "site.lot_area"],
  });
  const result = part(study, {
    label: `Check: ${label.toLowerCase()}`, value: VERDICTS[verdict][1], note, citation, ...made, inputs: [limit ?? cited?.id, measured].filter(Boolean),
    formula: { min: "the plan's figure ≥ the limit", max: "the plan's figure ≤ the limit" }[bound] ?? "the plan against the rule",
  });
  return { limit, measured, result };
}

const resultOf = (study, plan) => part(study, {
  label: `Verdict, ${plan.name}`, value: VERDICTS[plan.verdict][1], confidence: plan.confidence,
  formula: "it fails if any check fails, and passes if all of them pass", inputs: plan.checks.map((check) => evidenceOf(study, plan, check).result),
});

function detail(study, plan) {
  const building = (place) => plan.placement.length > 0 && svg("path.roof", { d: `${pathOf(plan.placement, place)}Z` });
  return section(plan.name,
    sitePlan(study, plan.envelope.length ? { envelope: { strict: plan.envelope } } : null, building),
    table("Checks", ["Check", "#Limit", "#Plan", "Result"], plan.checks.map((check) => {
      const { limit, measured, result } = evidenceOf(study, plan, check), sign = { min: "≥ ", max: "≤ " }[check.bound] ?? "";
      return [
        [check.label, [check.note, check.citation].map((text) => text && h("small.quoted", text))],
        limit ? [figure(study, limit, sign + amount(check.required, check.unit)), lenientEnd(study, limit)] : "–",
        measured ? figure(study, measured) : "–", figure(study, result, verdict(check.verdict)),
      ];
    })));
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
        figure(study, resultOf(study, plan), verdict(plan.verdict)),
        figure(study, dwellingsOf(study, plan)),
        figure(study, `plan.${plan.id}.land.residual_value`),
      ],
    })))),
    chosen && detail(study, chosen),
  ];
}, "Trying the plans");
