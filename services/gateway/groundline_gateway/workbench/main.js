// Start-up and routing. A page's module exports `open(root)`, which returns `{update(params), close()}`.

import { current } from "./address.js";
import { mayWrite, session } from "./api.js";
import { showCopilot } from "./copilot.js";
import { empty, failure, fill, loading } from "./dom.js";
import { closeEvidence } from "./evidence.js";
import { signIn } from "./sign_in.js";

const PAGES = {
  land: "./land/page.js",
  market: "./market/page.js",
  projects: "./projects/page.js",
  data: "./data/page.js",
  reports: "./reports/page.js",
  method: "./method.js",
};

const root = document.getElementById("page");
let shown = {};

async function enter(name) {
  if (!Object.hasOwn(PAGES, name)) return void fill(root, empty("There is no such page", "Choose one above."));
  fill(root, loading());
  return (await import(PAGES[name])).open(root);
}

async function route() {
  if (!session.key || location.hash.startsWith("#key=")) {
    await signIn(root);
    // The sign-in form may have taken the place of the page.
    shown.page = null;
  }
  const { page } = current();
  closeEvidence();
  if (shown.page !== page) {
    await shown.view?.then(
      (view) => view?.close?.(),
      () => {},
    );
    shown = { page, view: enter(page) };
    showCopilot(mayWrite() && (page === "land" || page === "market"));
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent = link.dataset.page === page ? "page" : null;
      if (link.ariaCurrent) document.title = `${link.textContent} · Groundline`;
    }
  }
  const entered = shown;
  try {
    const view = await entered.view;
    if (entered === shown) view?.update?.(current().params);
  } catch (error) {
    fill(
      root,
      failure(error, () => location.reload()),
    );
  }
}

// Land and Market are come back to as they were left.
const left = {};
addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  for (const page of ["land", "market"]) if (hash.startsWith(`#/${page}?`)) left[page] = hash;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const { page } = link.dataset;
    link.hash = (page !== current().page && left[page]) || `#/${page}`;
  }
  route();
});
route();
