// What it takes to open: the questionnaire, and the requirements that its answers trigger.

import { change, current, under } from "../address.js";
import { get, mayWrite, path, post, runJob } from "../api.js";
import { action, button, failure, field, fill, h, section, select } from "../dom.js";
import { echoed, sentence, words } from "../format.js";
import { checklist, requirementList, withNotices } from "./checklist.js";
import { requestOf } from "./filters.js";

const QUESTIONS_SHOWN = 4;
const YES_OR_NO = { yes: "Yes", no: "No", unknown: "I do not know" };

function answersOf(params, categories) {
  const known = categories.some(({ id }) => id === params.category);
  return { ...(known && { category: params.category }), ...under("answer", params) };
}

const assess = (bundle, params, categories) =>
  post(path`/v1/requirements/${bundle}`, { answers: answersOf(params, categories) });

const bundlesOnOffer = async () => Object.entries(await get("/v1/requirements"));

/** The research that the address describes, with its requirements once a question has been answered. */
export async function researchRequest(params, categories, withRequirements = false) {
  const request = requestOf(params);
  if (!withRequirements && !params.bundle && !Object.keys(request.answers).length) return request;
  const requirements = params.bundle ?? (await bundlesOnOffer())[0][0];
  return { ...request, requirements, answers: answersOf(params, categories) };
}

// An answer that is being checked, which "Save" waits for.
let checking = Promise.resolve();

/** Nothing is recorded by moving through the choices, and an answer that is refused changes nothing but its own field. */
function question({ id, text, type, choices, help }, bundle, categories) {
  const trouble = h("div");
  function answer(value) {
    if (!value) return;
    const given = { [`answer.${id}`]: value };
    checking = assess(bundle, { ...current().params, ...given }, categories).then(
      () => change(given),
      (error) => fill(trouble, failure(error)),
    );
  }
  const asked = (...controls) => h("div.stack.asked", ...controls, help && h("small", help), trouble);
  if (type === "yes_no") {
    const buttons = Object.entries(YES_OR_NO).map(([value, label]) =>
      button(label, () => answer(value), { class: "small" }),
    );
    return asked(h("p.muted", text), h("div.row", { role: "group", "aria-label": text }, buttons));
  }
  if (type === "number") {
    const onchange = ({ target }) => answer(target.value.trim());
    return asked(
      field(text, h("input", { type: "text", placeholder: "A number, or unknown", "data-key": id, onchange })),
    );
  }
  const options =
    type === "category"
      ? categories.map((category) => [category.id, category.name])
      : choices.map((choice) => [choice, sentence(choice)]);
  const menu = select([["", "Choose"], ...options, ["unknown", "I do not know"]], null, null, { "data-key": id });
  return asked(
    h(
      "div.with-button",
      field(text, menu),
      button("Answer", () => answer(menu.value)),
    ),
  );
}

export async function opening(params, categories) {
  if (params.report) return checklist(params.report, params.only);
  const bundles = await bundlesOnOffer();
  const bundle = params.bundle ?? bundles[0][0];
  const undo = Object.entries(under("answer", params)).map(([id, value]) => {
    const label = `${sentence(id)}: ${words(echoed(value))}`;
    return button(`${label} ×`, () => change({ [`answer.${id}`]: null }), {
      class: "change",
      "aria-label": `Undo ${label}`,
    });
  });
  const found = await assess(bundle, params, categories).catch((error) => {
    if (!undo.length) throw error;
    return { items: [], questions: [], notices: [], cautions: [error.message] };
  });
  const more = found.questions.length - QUESTIONS_SHOWN;
  const save = async () => {
    await checking;
    const { sha256 } = await runJob("/v1/research", await researchRequest(current().params, categories, true));
    change({ report: sha256 });
  };
  return h(
    "div.aside-first",
    section(
      "Questionnaire",
      field(
        "Requirements of",
        select(bundles, bundle, (id) => change({ bundle: id }), { "data-key": "bundle" }),
      ),
      undo.length > 0 && h("div.row", undo),
      found.questions.slice(0, QUESTIONS_SHOWN).map((each) => question(each, bundle, categories)),
      h(
        "p.muted",
        more > 0 ? "More questions may follow." : !found.questions.length && "No other question can change the list.",
      ),
    ),
    h(
      "section.card",
      h(
        "div.row.spread",
        h("h2", "Requirements"),
        mayWrite() && action("Save as a checklist", save, { class: "primary" }),
      ),
      withNotices(found, requirementList(found.items, params.only)),
    ),
  );
}
