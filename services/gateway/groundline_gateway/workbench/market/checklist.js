// A list of requirements, and the same list with ticks that the server keeps.

import { change } from "../address.js";
import { get, mayWrite, path, post, readReport } from "../api.js";
import { button, failure, fill, h, notes, outside } from "../dom.js";
import { downloads } from "../downloads.js";
import { figure } from "../evidence.js";
import { sentence, words } from "../format.js";

const STATUSES = ["required", "likely_required", "may_apply", "recommended"];

const status = (item) => h("span.chip", { class: item.status }, words(item.status));

const details = (item) => [
  h("p.quoted", item.action),
  h("small.quoted", item.why, item.needs.length ? ` It depends on: ${item.needs.map(words).join(", ")}.` : ""),
  h(
    "small.dotted.name",
    h("span", sentence(item.level)),
    h("span", item.agency),
    item.citation && h("span", item.citation),
    item.basis !== "advice" &&
      h("span", item.source_url ? outside(item.source_url, "Official source") : `Basis: ${words(item.basis)}`),
  ),
];

/** A list with its notices: above it those that this request raises, and below it the standing ones. */
export const withNotices = ({ notices, cautions }, list) => [
  cautions.map((text) => h("p.caution", text)),
  list,
  notes(notices.filter((text) => !cautions.includes(text))),
];

const isShown = (item, only) => !only || item.status === only;

/** The list is in the order of doing, so what the law requires is picked out by a filter. */
function statusFilter(items, only) {
  const choice = (label, value) =>
    button(`${label} (${items.filter((item) => isShown(item, value)).length})`, () => change({ only: value }), {
      class: "small",
      "aria-pressed": String(value === only),
      "data-key": `only.${value}`,
    });
  return h(
    "div.row",
    { role: "group", "aria-label": "Show" },
    choice("All"),
    STATUSES.map((each) => choice(sentence(each), each)),
  );
}

export const requirementList = (items, only) => [
  statusFilter(items, only),
  h(
    "ol.checklist",
    items
      .filter((item) => isShown(item, only))
      .map((item) => h("li", h("div", h("div.row.spread", h("b", item.title), status(item)), details(item)))),
  ),
];

/** With `project`, it is shown on that project's page. */
export async function checklist(sha256, only, project) {
  const url = project ? path`/v1/projects/${project.project_id}/checklists/${sha256}` : path`/v1/checklists/${sha256}`;
  const [report, first] = await Promise.all([readReport(sha256), get(url)]);
  const mayTick = project?.editable ?? mayWrite();
  const list = h("ol.checklist");
  const tally = h("p.muted", { role: "status" });
  // Why a tick was not saved, by its item: it is said beside the box, which may be far down the list.
  const troubles = new Map();
  // Ticks are sent one after another, so that the last reply is the latest state.
  let sending = Promise.resolve();
  let unsent = 0;
  let saved = first;

  function tick(item, done, note) {
    unsent++;
    sending = sending
      .then(async () => {
        saved = await post(url, { ticks: [{ item, done, note }] });
        troubles.delete(item);
      })
      .catch((error) => troubles.set(item, error))
      .then(() => --unsent || draw());
  }

  function draw() {
    const { items } = saved;
    const titleOf = (id) => items.find(({ requirement }) => requirement.id === id)?.requirement.title ?? id;
    fill(
      tally,
      `${items.filter(({ done }) => done).length} of ${items.length} done. Ticks are saved, and never change the report.`,
    );
    fill(
      list,
      items
        .filter(({ requirement }) => isShown(requirement, only))
        .map(({ requirement: item, done, note, waiting_on }) =>
          h(
            "li",
            h("input", {
              type: "checkbox",
              id: `tick-${item.id}`,
              "data-key": item.id,
              checked: done,
              disabled: !mayTick,
              onchange: (event) => tick(item.id, event.target.checked),
            }),
            h(
              "div",
              h(
                "div.row.spread",
                h("label", { for: `tick-${item.id}` }, h("b", item.title)),
                figure(report, `requirement.${item.id}`, status(item)),
              ),
              troubles.has(item.id) && failure(troubles.get(item.id)),
              details(item),
              !done && waiting_on.length > 0 && h("small", `First: ${waiting_on.map(titleOf).join("; ")}`),
              mayTick
                ? (done || note) &&
                    h("input", {
                      type: "text",
                      value: note,
                      maxlength: 256,
                      placeholder: "A note",
                      "aria-label": `Note on ${item.title}`,
                      "data-key": `note.${item.id}`,
                      onchange: ({ target }) => tick(item.id, done, target.value.trim() || undefined),
                    })
                : note && h("small", `Note: ${note}`),
            ),
          ),
        ),
    );
  }

  draw();
  return h(
    "section.card",
    h(
      "div.row.spread",
      h("h2", `Checklist: ${report.requirements?.name ?? "no requirements"}`),
      !project && button("Change the answers", () => change({ report: null })),
    ),
    tally,
    withNotices({ notices: [], cautions: [], ...report.requirements }, [
      statusFilter(
        first.items.map((each) => each.requirement),
        only,
      ),
      list,
    ]),
    downloads(report),
    h("p.muted", report.notice),
  );
}
