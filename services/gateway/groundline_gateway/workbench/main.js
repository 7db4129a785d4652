// Start-up and routing. A page's module exports `open(root)`, which returns `{update(params), close()}`.

import { current } from "./address.js";
import { session } from "./api.js";
import { showCopilot } from "./copilot.js";
import { empty, failure, fill, loading } from "./dom.js";
import { closeEvidence } from "./evidence.js";
import { signIn } from "./sign_in.js";

const PAGES = {
  land: "./land/page.js",
  market: "./market/page.js",
  data: "./data/page.js",
  reports: "./reports.js",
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
  if (!session.key || location.hash.startsWith("#key=")) await signIn(root);
  const { page } = current();
  closeEvidence();
  if (shown.page !== page) {
    await shown.view?.then(
      (view) => view?.close?.(),
      () => {},
    );
    shown = { page, view: enter(page) };
    showCopilot(page === "land" || page === "market");
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent = link.hash === `#/${page}` ? "page" : null;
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

addEventListener("hashchange", route);
route();
