// The copilot, beside the Land and Market pages. Each figure in an answer opens its evidence.

import { current, under } from "./address.js";
import { post, readReport } from "./api.js";
import { button, fill, h, later, notes } from "./dom.js";
import { figure, level } from "./evidence.js";

const EXAMPLES = {
  land: ["What can be built here?", "Why that limit?", "What does it cost?", "What if the land price is $200,000?"],
  market: ["How many restaurants are there?", "How many cafes have no website?"],
};

const panel = document.getElementById("copilot"), toggle = document.getElementById("ask");
const log = h("div.turns", { role: "log", tabindex: 0, "aria-label": "Conversation" }), examples = h("div.examples");
const input = h("input", { type: "text", "aria-label": "Question", placeholder: "Ask a question", required: true, maxlength: 2000 });
let conversation = {};

function subject() {
  const { page, params } = current();
  return page === "land"
    ? { jurisdiction: params.in, parcel_id: params.parcel, assumptions: under("set", params), sides: params.sides }
    : { dataset: params.in };
}

/** A figure that is in no stored report still has its label, value and dataset to show. */
const lone = ({ evidence_id: id, label, value, unit, confidence, dataset_sha256 }) =>
  ({ values: { [id]: { id, label, value, unit, confidence, dataset_sha256, kind: "fact", inputs: [] } } });

async function linked(answer) {
  const hashes = [...new Set(answer.figures.map((each) => each.report_sha256).filter(Boolean))];
  const reports = await Promise.all(hashes.map(readReport));
  const characters = [...answer.answer], parts = [];
  let at = 0;
  for (const each of answer.figures.toSorted((a, b) => a.start - b.start)) {
    if (each.start < at) continue;
    const report = reports.find(({ sha256, values }) => sha256 === each.report_sha256 && each.evidence_id in values) ?? lone(each);
    parts.push(characters.slice(at, each.start).join(""), figure(report, each.evidence_id, characters.slice(each.start, each.end).join("")));
    at = each.end;
  }
  return [...parts, characters.slice(at).join("")];
}

async function reply(text) {
  const about = subject(), key = JSON.stringify(about);
  const answer = await post("/v1/ask", { text, ...about, conversation_id: conversation.key === key ? conversation.id : undefined });
  conversation = { key, id: answer.conversation_id || undefined };
  return [
    answer.reading.length > 0 && h("p.muted", `Read as: ${answer.reading.join("; ")}`),
    h("p.answer", await linked(answer)),
    notes([...answer.missing.map(({ service, part }) => `Missing: ${part}, as the ${service} service did not answer.`), answer.fallback].filter(Boolean)),
    h("p.muted", answer.confidence && [level(answer.confidence), " "],
      answer.mode === "model" ? "Worded by a model, with every figure checked." : "Written without a language model."),
  ];
}

function ask(text) {
  const turn = h("div.turn", h("p.question", text), later(() => reply(text).finally(() => setTimeout(reveal)), "Working it out"));
  const reveal = () => log.scrollTo({ top: turn.offsetTop - log.offsetTop - 12 });
  log.append(turn);
  reveal();
}

function setOpen(open) {
  panel.hidden = !open;
  toggle.ariaExpanded = String(open);
  (open ? input : toggle).focus();
}

export function showCopilot(available) {
  toggle.hidden = !available;
  if (!available && !panel.hidden) setOpen(false);
  fill(examples, EXAMPLES[current().page]?.map((example) => button(example, () => ask(example))));
}

function onsubmit(event) {
  event.preventDefault();
  ask(input.value);
  input.value = "";
}

toggle.addEventListener("click", () => setOpen(panel.hidden));
panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
log.append(h("p.muted", "Ask about the parcel or the market on this page. Every figure in an answer comes from an engine. It uses the what-ifs that you have set, but not the market filters."), examples);
fill(panel,
  h("div.row.spread", h("h2", "Copilot"), button("Close", () => setOpen(false))),
  log,
  h("form.row", { onsubmit }, input, h("button.primary", "Send")));
