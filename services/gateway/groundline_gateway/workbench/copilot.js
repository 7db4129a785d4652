// The copilot, beside the Land and Market pages. Each figure in an answer opens its evidence.

import { current } from "./address.js";
import { post, readMarket, readReport } from "./api.js";
import { button, fill, h, later, notes, prose } from "./dom.js";
import { figure, level } from "./evidence.js";
import { requestOf } from "./land/studies.js";
import { filtersOf } from "./market/filters.js";

const EXAMPLES = {
  land: ["What can be built here?", "Why that limit?", "What does it cost?", "What if the land price is $200,000?"],
  market: ["How many restaurants are there?", "How many cafes have no website?"],
};

const panel = document.getElementById("copilot");
const toggle = document.getElementById("ask");
const log = h("div.turns", { role: "log", tabindex: 0, "aria-label": "Conversation" });
const examples = h("div.examples");
const input = h("input", {
  type: "text",
  "aria-label": "Question",
  placeholder: "Ask a question",
  required: true,
  maxlength: 2000,
});
let conversation = {};

function subject() {
  const { page, params } = current();
  if (page !== "land") return { dataset: params.in, filters: filtersOf(params) };
  const { costs, building_types, ...site } = requestOf(params);
  // The copilot would answer for the usual costs and types, which is another question.
  if (costs || building_types)
    throw new Error("The copilot cannot take your own costs or building types. Undo them to ask.");
  return site;
}

/** The report or the market analysis that a figure came from. Each is fetched once for an answer. */
function sources(dataset) {
  const asked = new Map();
  return ({ report_sha256, filters }) => {
    const key = report_sha256 ?? JSON.stringify(filters);
    if (!asked.has(key))
      asked.set(
        key,
        report_sha256 ? readReport(report_sha256) : filters ? readMarket(dataset, filters) : { values: {} },
      );
    return asked.get(key);
  };
}

/** A figure with no value of its own on record, such as one group of a breakdown, says what it is and opens nothing. */
function quoted(source, { evidence_id: id, label, value, confidence, filters }, text) {
  const isGroup = filters && id === "market.count" && source.values[id].value !== value;
  return id in source.values && !isGroup
    ? figure(source, id, text)
    : h("span.quoted", { title: `${label}: ${confidence}` }, text);
}

async function linked(answer, dataset) {
  const sourceOf = sources(dataset);
  const characters = [...answer.answer];
  const pieces = [];
  let at = 0;
  for (const each of answer.figures.toSorted((a, b) => a.start - b.start)) {
    if (each.start < at) continue;
    const source = await sourceOf(each);
    pieces.push(
      characters.slice(at, each.start).join(""),
      quoted(source, each, characters.slice(each.start, each.end).join("")),
    );
    at = each.end;
  }
  return [...pieces, characters.slice(at).join("")];
}

async function reply(text) {
  const about = subject();
  const key = JSON.stringify(about);
  const answer = await post("/v1/ask", {
    text,
    ...about,
    conversation_id: conversation.key === key ? conversation.id : undefined,
  });
  conversation = { key, id: answer.conversation_id || undefined };
  return [
    answer.reading.length > 0 &&
      !answer.answer.includes("Read as:") &&
      h("p.muted.name", `Read as: ${answer.reading.join("; ")}`),
    h("p.answer", await linked(answer, about.dataset)),
    h(
      "div.examples",
      answer.suggestions.map((suggestion) => button(suggestion, () => ask(suggestion))),
    ),
    notes(
      [
        ...answer.missing.map(({ service, part }) => `Missing: ${part}, as the ${service} service did not answer.`),
        answer.fallback,
      ].filter(Boolean),
    ),
    answer.notices.length > 0 && h("small.quoted", prose(answer.notices.join(" "))),
    h(
      "p.muted",
      answer.confidence && [level(answer.confidence), " "],
      answer.mode === "model" ? "Worded by a model, with every figure checked." : "Written without a language model.",
    ),
  ];
}

function ask(text) {
  const turn = h(
    "div.turn",
    h("p.question", text),
    later(() => reply(text).finally(() => setTimeout(reveal)), "Working it out"),
  );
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
  fill(
    examples,
    EXAMPLES[current().page]?.map((example) => button(example, () => ask(example))),
  );
}

function onsubmit(event) {
  event.preventDefault();
  ask(input.value);
  input.value = "";
}

toggle.addEventListener("click", () => setOpen(panel.hidden));
panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
log.append(
  h(
    "p.muted",
    "Ask about the parcel or the market on this page. Every figure in an answer comes from an engine. It starts from the what-ifs or the filters that you have set.",
  ),
  examples,
);
fill(
  panel,
  h(
    "div.row.spread",
    h("h2", "Copilot"),
    button("Close", () => setOpen(false)),
  ),
  log,
  h("form.row", { onsubmit }, input, h("button.primary", "Send")),
);
