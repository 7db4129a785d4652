// The copilot, beside the Land and Market pages. Each figure in an answer opens its evidence.

import { current, under } from "./address.js";
import { path, post, readReport } from "./api.js";
import { button, fill, h, later, notes, prose } from "./dom.js";
import { figure, level, part } from "./evidence.js";
import { among } from "./market/competition.js";
import { filtersOf } from "./market/filters.js";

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
    : { dataset: params.in, filters: filtersOf(params) };
}

/** The report or the market analysis that a figure came from. Each is fetched once for an answer. */
function sources(dataset) {
  const asked = new Map();
  return ({ report_sha256, filters }) => {
    const key = report_sha256 ?? JSON.stringify(filters);
    if (!asked.has(key)) asked.set(key, report_sha256 ? readReport(report_sha256) : filters ? post(path`/v1/markets/${dataset}/metrics`, { filters }) : { values: {} });
    return asked.get(key);
  };
}

function evidenceOf(source, { evidence_id: id, label, value, unit, confidence, dataset_sha256, filters }) {
  if (!(id in source.values)) return part(source, { label, value, unit, confidence, dataset_sha256, kind: "fact" });
  // A group in a breakdown leads to the count that it is a part of.
  return filters && id === "market.count" && source.values[id].value !== value ? among(source, "Locations in this group", value) : id;
}

async function linked(answer, dataset) {
  const sourceOf = sources(dataset), characters = [...answer.answer], pieces = [];
  let at = 0;
  for (const each of answer.figures.toSorted((a, b) => a.start - b.start)) {
    if (each.start < at) continue;
    const source = await sourceOf(each);
    pieces.push(characters.slice(at, each.start).join(""), figure(source, evidenceOf(source, each), characters.slice(each.start, each.end).join("")));
    at = each.end;
  }
  return [...pieces, characters.slice(at).join("")];
}

async function reply(text) {
  const about = subject(), key = JSON.stringify(about);
  const answer = await post("/v1/ask", { text, ...about, conversation_id: conversation.key === key ? conversation.id : undefined });
  conversation = { key, id: answer.conversation_id || undefined };
  return [
    answer.reading.length > 0 && !answer.answer.includes("Read as:") && h("p.muted.name", `Read as: ${answer.reading.join("; ")}`),
    h("p.answer", await linked(answer, about.dataset)),
    notes([...answer.missing.map(({ service, part }) => `Missing: ${part}, as the ${service} service did not answer.`), answer.fallback].filter(Boolean)),
    answer.notices.length > 0 && h("small.quoted", prose(answer.notices.join(" "))),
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
log.append(h("p.muted", "Ask about the parcel or the market on this page. Every figure in an answer comes from an engine. It starts from the what-ifs or the filters that you have set."), examples);
fill(panel,
  h("div.row.spread", h("h2", "Copilot"), button("Close", () => setOpen(false))),
  log,
  h("form.row", { onsubmit }, input, h("button.primary", "Send")));
