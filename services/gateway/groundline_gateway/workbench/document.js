// Shows a part of a report as the server laid it out, and gives its figures, marks and hints their behaviour.

import { change } from "./address.js";
import { h, svg } from "./dom.js";
import { showEvidence } from "./evidence.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** A drawing is one stop for the Tab key, within which the arrow keys move from mark to mark. */
function makeMarksReachable(drawing, report) {
  const marks = [...drawing.querySelectorAll("[data-evidence]")];
  const stopAt = (chosen) => {
    for (const mark of marks) mark.setAttribute("tabindex", mark === chosen ? 0 : -1);
  };
  for (const [index, mark] of marks.entries()) {
    const id = mark.dataset.evidence;
    mark.setAttribute("role", "button");
    mark.prepend(svg("title", `${report.values[id].label}: ${report.figures[id].text}`));
    mark.addEventListener("keydown", (event) => {
      const opens = ["Enter", " "].includes(event.key);
      const next = marks[index + STEPS[event.key]];
      if (opens || next) event.preventDefault();
      if (opens) showEvidence(report, id);
      if (next) {
        stopAt(next);
        next.focus();
      }
    });
  }
  stopAt(marks[0]);
}

function follow(report, target) {
  const { evidence, set, to } = target.closest("[data-evidence], [data-set]")?.dataset ?? {};
  if (evidence) showEvidence(report, evidence);
  else if (set) change(to ? { [`set.${set}`]: to } : { tab: "what-if", focus: set });
}

/** Nothing, where the report has none of those parts. */
export function shown(report, ...names) {
  const html = names.map((name) => report.parts[name] ?? "").join("");
  if (!html) return null;
  const element = h("div.stack.document", { onclick: ({ target }) => follow(report, target) });
  // The server escapes every piece of text, and the security policy would run no script in any case.
  element.innerHTML = html;
  if (report.values["deal.verdict"]) element.dataset.verdict = report.values["deal.verdict"].value ?? "unknown";
  for (const drawing of element.querySelectorAll("figure > svg")) makeMarksReachable(drawing, report);
  return element;
}
