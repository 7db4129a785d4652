// Any figure opens its evidence: its kind, confidence, source and inputs, with the weakest link marked.

import { linkTo } from "./address.js";
import { button, facts, fill, h, outside, prose, svg } from "./dom.js";
import { amount, sentence } from "./format.js";

const LINKS_SHOWN = 4;
const LEVELS = ["verified", "estimated", "provisional"];
const KINDS = {
  fact: "Fact: read from a record",
  rule: "Rule: read from a law or standard",
  assumption: "Assumption: chosen, not found",
  calculation: "Calculation: derived from its inputs",
};

const dialog = document.getElementById("evidence");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

export const closeEvidence = () => dialog.close();

const valueOf = (report, subject) => (typeof subject === "string" ? report.values[subject] : subject);

export const level = (confidence, text = confidence) => h("span.chip", { class: confidence }, text);

/**
 * Evidence for a figure that a report holds outside its graph, such as a month's interest or a lot line's length.
 * Its `inputs` are ids or other parts. It is as sure as the weakest, and a calculation takes the first one's engine.
 */
export function part(report, { inputs = [], confidence = "verified", ...fields }) {
  const given = inputs.map((input) => valueOf(report, input)).filter(Boolean), { engine, engine_version } = given[0] ?? {};
  return {
    id: fields.label, kind: "calculation", unit: "", ...(!fields.kind && { engine, engine_version }), ...fields,
    confidence: LEVELS.findLast((level) => level === confidence || given.some((input) => input.confidence === level)),
    inputs: given.map(({ id }) => id), parts: given.filter((input) => input.parts),
  };
}

/** The attributes that make an element open the evidence of `subject`: an id in the report's `values`, or a part. */
export const opens = (report, subject) =>
  ({ "data-evidence": subject.id ?? subject, "data-key": `figure.${subject.id ?? subject}`, onclick: () => showEvidence(report, subject) });

/** The same for a mark in a drawing, which is no button of itself. */
export function opensMark(report, subject) {
  const { label, value, unit } = valueOf(report, subject), attributes = opens(report, subject);
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), attributes.onclick());
  return [{ ...attributes, onkeydown, role: "button", tabindex: 0 }, svg("title", `${label}: ${amount(value, unit)}`)];
}

/** A figure that opens its evidence. `report` has `values`, and `sha256` where it is stored. */
export function figure(report, subject, text) {
  const value = valueOf(report, subject);
  if (!value) return text ?? "–";
  return h("button.figure", { type: "button", class: value.value == null ? "unknown" : typeof value.value === "number" && "amount", ...opens(report, subject) }, text ?? amount(value.value, value.unit));
}

/** A sentence from an engine, with each of these values linked where the sentence states it or its size. */
export function linkedText(report, text, ids) {
  const known = ids.map((id) => report.values[id]).filter((each) => each?.value != null);
  const byText = new Map([Math.abs, Number].flatMap((sign) => known.map(({ id, value, unit }) => [amount(sign(value), unit), id])));
  return text.split(/(-?\$\d+(?:[,.]\d+)*|\d+(?:\.\d+)?%)/).map((piece) => (byText.has(piece) ? figure(report, byText.get(piece), piece) : piece));
}

export function lenientEnd(report, subject) {
  const value = valueOf(report, subject);
  return value?.lenient != null && h("small", "lenient: ", figure(report, subject, amount(value.lenient, value.unit)));
}

export function cards(report, ids, remark = () => null) {
  return h("dl.cards", ids.filter((id) => id in report.values).map((id) => {
    const value = report.values[id];
    return h("div", h("dt", value.label), h("dd", figure(report, id), lenientEnd(report, id), remark(id), level(value.confidence)));
  }));
}

/** A list of labels and figures. */
export const figures = (report, ids) =>
  h("dl.ledger", ids.filter((id) => id in report.values).map((id) =>
    h("div", { class: id.endsWith(".total") && "total" },
      h("dt", report.values[id].label), h("dd", figure(report, id), lenientEnd(report, id)))));

/** The values, at or beneath `id`, at which its doubt begins: the nearest first. */
function weakestLinks(values, id) {
  const { confidence } = values[id];
  if (confidence === "verified") return [];
  const asWeak = (other) => values[other].inputs.filter((input) => values[input]?.confidence === confidence);
  const reached = new Set([id]);
  for (const other of reached) asWeak(other).forEach((input) => reached.add(input));
  return [...reached].filter((other) => asWeak(other).length === 0);
}

function provenance(value) {
  const dated = (date) => date ?? "on a date that the source does not give";
  return [
    ["Kind", KINDS[value.kind]],
    ["Why unknown", value.reason && prose(value.reason)],
    ["Lenient end", value.lenient != null && amount(value.lenient, value.unit)],
    ["Formula", value.formula],
    ["Engine", value.engine && `${value.engine} ${value.engine_version}`],
    ["Citation", value.citation && outside(value.url, value.citation)],
    ["In force", value.kind === "rule" && dated(value.effective)],
    ["Source", value.source],
    ["Collected", value.kind === "fact" && dated(value.collected)],
    ["Dataset", value.dataset_sha256 && h("code", value.dataset_sha256)],
    ["Chosen by", value.chosen_by && sentence(value.chosen_by)],
    ["Basis", value.basis],
    ["Note", value.note],
    ["Id", !value.parts && h("code", value.id)],
  ];
}

/** A headline figure only restates another, and it is that one's evidence that the reader wants. */
function original(values, id) {
  const { inputs: [input, ...others], kind, label, value } = values[id];
  const restates = kind === "calculation" && !others.length && values[input]?.label === label && values[input].value === value;
  return restates && values[input].confidence === values[id].confidence ? original(values, input) : id;
}

const entriesOf = (each) => [[each.id, each], ...each.parts.flatMap(entriesOf)];

export function showEvidence(given, asked, trail = []) {
  const report = asked.parts ? { ...given, values: { ...given.values, ...Object.fromEntries(entriesOf(asked)) } } : given;
  const { values } = report, id = original(values, asked.id ?? asked), value = values[id];
  const links = weakestLinks(values, id);
  const step = (other) => {
    const { label, kind, confidence, citation, source, basis, unit } = values[other];
    return h("li", h("button.step", { type: "button", onclick: () => showEvidence(report, other, [...trail, id]) },
      h("span", label, h("small", citation ?? source ?? basis ?? sentence(kind))),
      h("span.number", h("b", amount(values[other].value, unit)), level(confidence, links.includes(other) ? "weakest link" : confidence))));
  };
  const beneath = links.filter((other) => other !== id);
  fill(dialog, h("div.drawer.stack",
    h("div.row.spread",
      trail.length ? button("← Back", () => showEvidence(report, trail.at(-1), trail.slice(0, -1))) : h("span.kicker", "Evidence"),
      button("Close", closeEvidence)),
    h("div", h("h2", { tabindex: -1 }, value.label), h("p.big", amount(value.value, value.unit), " ", level(value.confidence))),
    links.includes(id) && h("p.caution", `This is the weakest link: what rests on it is at best ${value.confidence}.`),
    facts(provenance(value)),
    value.inputs.length > 0 && h("section", h("h3", "Inputs"), h("ul.steps", value.inputs.filter((input) => input in values).map(step))),
    beneath.length > 0 && h("section",
      h("h3", `Why it is ${value.confidence}`),
      h("ul.steps", beneath.slice(0, LINKS_SHOWN).map(step)),
      beneath.length > LINKS_SHOWN && h("details",
        h("summary", `${beneath.length - LINKS_SHOWN} more`), h("ul.steps", beneath.slice(LINKS_SHOWN).map(step)))),
    report.sha256 && !value.parts && h("p", h("a", { href: linkTo("reports", { report: report.sha256, figure: id }) }, "A lasting link to this figure"))));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
}
