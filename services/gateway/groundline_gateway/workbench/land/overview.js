// The first tab: the drawings, what to read first, and the report's files.

import { h, notes, section } from "../dom.js";
import { downloads } from "../downloads.js";
import { level } from "../evidence.js";
import { sentence } from "../format.js";
import { massing } from "./massing.js";
import { sitePlan } from "./site_plan.js";
import { measuredUse } from "./studies.js";
import { constraintBars } from "./zoning.js";

export function overviewTab(study) {
  const { site, finance, cover } = study, use = measuredUse(study) ?? site.uses.find((each) => each.envelope);
  const { warnings = [], unchecked = [] } = Object.groupBy([...site.flags, ...finance.flags], ({ code }) => (code === "not_encoded" ? "unchecked" : "warnings"));
  const messages = (flags) => notes(flags.map((flag) => flag.message));
  return [
    h("div.pair", section("Site plan", sitePlan(study, use)), use?.envelope?.strict.length > 0 && section("Massing", massing(study, use))),
    use?.ceilings.length > 0 && section("What limits it", constraintBars(study, use)),
    section("Before you rely on it",
      h("p.row", Object.entries(cover.levels).map(([topic, confidence]) => level(confidence, `${sentence(topic)}: ${confidence}`))),
      messages(warnings),
      unchecked.length > 0 && h("details", { open: !use }, h("summary", "Rules that are not encoded, and may change the result"), messages(unchecked)),
      h("p.muted", `Not checked: ${study.not_checked.join("; ")}.`)),
    section("Hand it on", downloads(study), h("p.muted", study.notice)),
  ];
}
