// What an empty installation offers: the demo and a real city, each in one click.

import { linkTo } from "../address.js";
import { get, mayWrite, runJob } from "../api.js";
import { action, empty, fill, h, later, progress, section } from "../dom.js";

function offer({ jurisdiction, title, about, loads }, onLoaded) {
  async function loadIt(status) {
    const watch = (job) => fill(status, progress(job));
    for (const request of loads) await runJob("/v1/ingests", request, watch);
    await runJob("/v1/screens", { jurisdiction }, watch);
    location.hash = linkTo("land", { in: jurisdiction });
    onLoaded();
  }
  return h("div.stack", h("div.row", action(`Load ${title}`, loadIt, { class: "primary" })), h("p.muted", about));
}

/** Those that are `loaded` already are left out. */
export function starters(onLoaded, loaded = []) {
  if (!mayWrite())
    return !loaded.length && empty("No jurisdiction is loaded", "Someone with a write key can load one.");
  return later(async () => {
    const offered = (await get("/v1/starters")).filter(({ jurisdiction }) => !loaded.includes(jurisdiction));
    return (
      offered.length > 0 &&
      section(
        "Start with a town",
        h(
          "div.pair",
          offered.map((each) => offer(each, onLoaded)),
        ),
      )
    );
  });
}
