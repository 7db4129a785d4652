// Any figure opens its evidence: its kind, confidence, source and inputs, with the weakest link marked.

import { linkTo } from "./address.js";
import { button, facts, fill, h, outside, prose } from "./dom.js";
import { sentence } from "./format.js";

const LINKS_SHOWN = 4;
const KINDS = {
  fact: "Fact: read from a record",
  rule: "Rule: read from a law or standard",
  assumption: "Assumption: chosen, not found",
  calculation: "Calculation: derived from its inputs",
};

const dialog = document.getElementById("evidence");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

export const closeEvidence = () => dialog.close();

export const level = (confidence, text = confidence) => h("span.chip", { class: confidence }, text);

/** A figure that opens its evidence. `report` has `values` and `figures`, and `sha256` where it is stored. */
export function figure(report, id, text) {
  const value = report.values[id];
  if (!value) return text ?? "–";
  const attributes = { "data-evidence": id, "data-key": `figure.${id}`, onclick: () => showEvidence(report, id) };
  return h(
    "button.figure",
    { type: "button", class: value.value == null && "unknown", ...attributes },
    text ?? report.figures[id].text,
  );
}

export function cards(report, ids, remark = () => null) {
  return h(
    "dl.cards",
    ids
      .filter((id) => id in report.values)
      .map((id) => {
        const value = report.values[id];
        return h("div", h("dt", value.label), h("dd", figure(report, id), remark(id), level(value.confidence)));
      }),
  );
}

/** The values, at or beneath `id`, at which its doubt begins: the nearest first. */
function weakestLinks(values, id) {
  const { confidence } = values[id];
  if (confidence === "verified") return [];
  const asWeak = (other) => values[other].inputs.filter((input) => values[input]?.confidence === confidence);
  const reached = new Set([id]);
  for (const other of reached) for (const input of asWeak(other)) reached.add(input);
  return [...reached].filter((other) => asWeak(other).length === 0);
}

// A detail is made for the view, and has no lasting id.
const isDetail = (id) => id.startsWith("detail.");

function provenance(value, written) {
  const dated = (date) => date ?? "on a date that the source does not give";
  return [
    ["Kind", KINDS[value.kind]],
    ["Why unknown", value.reason && prose(value.reason)],
    ["Lenient end", written.lenient],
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
    ["Id", !isDetail(value.id) && h("code", value.id)],
  ];
}

/** A headline figure only restates another, and it is that one's evidence that the reader wants. */
function original(values, id) {
  const {
    inputs: [input, ...others],
    kind,
    label,
    value,
  } = values[id];
  const restates =
    kind === "calculation" && !others.length && values[input]?.label === label && values[input].value === value;
  return restates && values[input].confidence === values[id].confidence ? original(values, input) : id;
}

export function showEvidence(report, asked, trail = []) {
  const { values, figures } = report;
  const id = original(values, asked);
  const value = values[id];
  const links = weakestLinks(values, id);
  const step = (other) => {
    const { label, kind, confidence, citation, source, basis } = values[other];
    return h(
      "li",
      h(
        "button.step",
        { type: "button", onclick: () => showEvidence(report, other, [...trail, id]) },
        h("span", label, h("small", citation ?? source ?? basis ?? sentence(kind))),
        h(
          "span.number",
          h("b", figures[other].text),
          level(confidence, links.includes(other) ? "weakest link" : confidence),
        ),
      ),
    );
  };
  const beneath = links.filter((other) => other !== id);
  fill(
    dialog,
    h(
      "div.drawer.stack",
      h(
        "div.row.spread",
        trail.length
          ? button("← Back", () => showEvidence(report, trail.at(-1), trail.slice(0, -1)))
          : h("span.kicker", "Evidence"),
        button("Close", closeEvidence),
      ),
      h("div", h("h2", { tabindex: -1 }, value.label), h("p.big", figures[id].text, " ", level(value.confidence))),
      links.includes(id) &&
        h("p.caution", `This is the weakest link: what rests on it is at best ${value.confidence}.`),
      facts(provenance(value, figures[id])),
      value.inputs.length > 0 &&
        h("section", h("h3", "Inputs"), h("ul.steps", value.inputs.filter((input) => input in values).map(step))),
      beneath.length > 0 &&
        h(
          "section",
          h("h3", `Why it is ${value.confidence}`),
          h("ul.steps", beneath.slice(0, LINKS_SHOWN).map(step)),
          beneath.length > LINKS_SHOWN &&
            h(
              "details",
              h("summary", `${beneath.length - LINKS_SHOWN} more`),
              h("ul.steps", beneath.slice(LINKS_SHOWN).map(step)),
            ),
        ),
      report.sha256 &&
        !isDetail(id) &&
        h(
          "p",
          h("a", { href: linkTo("reports", { report: report.sha256, figure: id }) }, "A lasting link to this figure"),
        ),
    ),
  );
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
}
