// What it takes to open: the questionnaire, and the requirements that its answers trigger.

import { change, under } from "../address.js";
import { get, path, post, runJob } from "../api.js";
import { button, field, h, load, section, select } from "../dom.js";
import { echoed, sentence, words } from "../format.js";
import { checklist, requirementList, withNotices } from "./checklist.js";
import { filtersOf } from "./filters.js";

const QUESTIONS_SHOWN = 4;

function question({ id, text, type, choices, help }, categories) {
  const answer = (value) => change({ [`answer.${id}`]: value });
  const attributes = { "data-key": id };
  const options =
    type === "category"
      ? categories.map((category) => [category.id, category.name])
      : (type === "yes_no" ? ["yes", "no"] : choices).map((choice) => [choice, sentence(choice)]);
  const control =
    type === "number"
      ? h("input", {
          type: "text",
          placeholder: "A number, or unknown",
          onchange: (event) => answer(event.target.value),
          ...attributes,
        })
      : select([["", "Choose"], ...options, ["unknown", "I do not know"]], null, answer, attributes);
  return h("div", field(text, control), help && h("small", help));
}

export async function opening(params, categories) {
  if (params.report) return checklist(params.report, params.only);
  const bundles = Object.entries(await get("/v1/requirements"));
  const bundle = params.bundle ?? bundles[0][0];
  const own = under("answer", params);
  const known = categories.some(({ id }) => id === params.category);
  const answers = { ...(known && { category: params.category }), ...own };
  const undo = Object.entries(own).map(([id, value]) => {
    const label = `${sentence(id)}: ${words(echoed(value))}`;
    return button(`${label} ×`, () => change({ [`answer.${id}`]: null }), {
      class: "change",
      "aria-label": `Undo ${label}`,
    });
  });
  const found = await post(path`/v1/requirements/${bundle}`, { answers }).catch((error) => {
    if (!undo.length) throw error;
    return { items: [], questions: [], notices: [], cautions: [error.message] };
  });
  const saving = h("div");
  const more = found.questions.length - QUESTIONS_SHOWN;
  const save = async () => {
    const { sha256 } = await runJob("/v1/research", {
      dataset: params.in,
      filters: filtersOf(params),
      requirements: bundle,
      answers,
    });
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
      found.questions.slice(0, QUESTIONS_SHOWN).map((each) => question(each, categories)),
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
        button("Save as a checklist", () => load(saving, save, "Making the report"), { class: "primary" }),
      ),
      saving,
      withNotices(found, requirementList(found.items, params.only)),
    ),
  );
}
