// Building the page. Text only ever becomes text nodes, so nothing from a dataset can become markup.

import { count } from "./format.js";

const LONGEST_PRESS_MS = 3000;

const isAttributes = (given) => given?.constructor === Object;
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(isAttributes(children[0]) ? children.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name === "class") element.classList.add(...shown([value]));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

/** `h("p.muted", {title: "optional attributes"}, ...children)`. False and null children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

/** Replace an element's content. Where the focus was on a control with a `data-key`, it goes to that control's heir. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...shown(children));
  const heir = focused?.dataset.key && element.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
  if (!heir) return element;
  heir.focus({ preventScroll: true });
  if (heir.type === "text" && focused.value !== focused.defaultValue) heir.value = focused.value;
  if (heir.type === "text") heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  return element;
}

/** Messages put commands in backticks. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export const loading = (text = "Loading") => h("p.loading", { role: "status" }, text);

export const empty = (title, advice, ...actions) => h("div.empty", h("h2", title), h("p", prose(advice)), actions);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const failure = (error, retry) =>
  h("div.failure", { role: "alert" }, h("p", prose(error.message)), retry && button("Try again", retry));

// Pressing on a control takes the focus from a field, whose change redraws the view. The click would be lost if the
// control were replaced before the button came up again.
let pointerUp = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  // An open menu swallows the pointer's release.
  if (!target.closest("a, button, summary, label, input")) return;
  pointerUp = new Promise((resolve) => {
    for (const name of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(name, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

const latest = new WeakMap();

/** Show what `work` resolves to. The old content stays, dimmed, until then, and only the latest call is shown. */
export async function load(element, work, waiting) {
  const turn = Symbol();
  latest.set(element, turn);
  if (!element.hasChildNodes()) fill(element, loading(waiting));
  element.ariaBusy = "true";
  const isLatest = () => latest.get(element) === turn;
  const content = await (async () => work(isLatest))().catch((error) =>
    failure(error, () => load(element, work, waiting)),
  );
  await pointerUp;
  if (!isLatest()) return;
  fill(element, content);
  element.ariaBusy = null;
}

export function later(work, waiting) {
  const element = h("div.stack");
  load(element, work, waiting);
  return element;
}

/** Runs `work` once at a time, however often it is asked, and shows its failure in `status`. */
function guarded(element, status, work) {
  return async (...given) => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(status);
    try {
      await work(...given, status);
      status.querySelector("progress")?.parentElement.remove();
    } catch (error) {
      fill(status, failure(error));
    }
    element.ariaBusy = null;
  };
}

/** A button for work that takes time. `work(status)` may show its progress in `status`. */
export function action(label, work, attributes = {}) {
  const status = h("div.outcome");
  const pressed = button(label, () => run(), attributes);
  const run = guarded(pressed, status, work);
  return [pressed, status];
}

/** `work(fields, status)` is given the named controls' values as they are at that moment. */
export function form(work, ...content) {
  const status = h("div.outcome");
  const element = h("form.stack", ...content, status);
  const run = guarded(element, status, work);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    run(fieldsOf(element));
  });
  return element;
}

const fieldsOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim?.() ?? value]));

export const field = (label, control) => h("label.field", h("span", label), control);

/** `options` are [value, label] pairs. */
export const select = (options, chosen, onchoose, attributes = {}) =>
  h(
    "select",
    { onchange: (event) => onchoose?.(event.target.value), ...attributes },
    options.map(([value, label]) => h("option", { value, selected: value === (chosen ?? "") }, label)),
  );

export const section = (title, ...content) => h("section.card", h("h2", title), content);

/**
 * A heading that begins with "#" is of a column of numbers. A row is its cells, or `{cells, class}`.
 * On a phone each row becomes a block of labelled cells, unless the table is a `grid` to be read down its columns.
 */
export function table(caption, headings, rows, { grid = false } = {}) {
  const column = (index) => ({
    class: headings[index].startsWith("#") && "number",
    "data-heading": headings[index].replace(/^#/, ""),
  });
  return h(
    "div.scroll",
    { role: "group", "aria-label": caption, tabindex: 0 },
    h(
      "table",
      { class: !grid && "blocks" },
      h(
        "thead",
        h(
          "tr",
          headings.map((_, index) => h("th", column(index), column(index)["data-heading"])),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            { class: row.class },
            (row.cells ?? row).map((cell, index) => h("td", column(index), cell)),
          ),
        ),
      ),
    ),
  );
}

/** `pairs` are [term, description]; those with no description are left out. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.filter(([, text]) => text || text === 0).map(([term, text]) => h("div", h("dt", term), h("dd", text))),
  );

/** A link that came from a dataset is followed only to a web page. */
export const outside = (url, text) =>
  /^https?:\/\//i.test(url ?? "") ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;

export const notes = (messages) =>
  messages.length > 0 &&
  h(
    "ul.notes",
    messages.map((message) => h("li", prose(message))),
  );

/** A job's progress: a stage's own count where it gives one, else the parts of the last stage that fans out. */
export function progress(job) {
  const parts = job.stages.findLast((stage) => stage.total > 1);
  const { phase, done, total } = job.progress ?? { phase: job.status === "queued" ? "Queued" : "Working", ...parts };
  return h(
    "label.field",
    { role: "status" },
    h("span", total ? `${phase}: ${count(done)} of ${count(total)}` : phase),
    h("progress", total ? { value: done, max: total } : {}),
  );
}
