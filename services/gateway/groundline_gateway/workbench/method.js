// The methodology: each step with its reason and its way to be challenged, and the engine versions now running.

import { get } from "./api.js";
import { facts, fill, h, prose, section } from "./dom.js";
import { level } from "./evidence.js";
import { words } from "./format.js";
import { STEPS } from "./method_steps.js";

export async function open(root) {
  const { platform_version, engines, missing } = await get("/v1/engines");
  const version = (engine) => h("span.chip", `${words(engine)} ${engines[engine] ?? "not running"}`);
  fill(
    root,
    h(
      "div.sheet.narrow.stack",
      h(
        "header",
        h("h1", "Method"),
        h("p.muted", `Groundline ${platform_version}. The versions below come from the services that are running now.`),
      ),
      missing.length > 0 && h("p.caution", `These services did not answer: ${missing.join(", ")}.`),
      section(
        "How sure a figure is",
        h(
          "p",
          "Each figure is a fact, a rule, an assumption or a calculation. A calculation is never surer than its weakest input, and what is not known has no value, only a reason.",
        ),
        facts([
          [level("verified"), "Read from a record or a checked rule, or worked out exactly from such figures."],
          [level("estimated"), "Rests on a stated assumption, an inference or an approximate method."],
          [
            level("provisional"),
            "Rests on a placeholder, an unchecked rule or an unknown. Replace it before you rely on it.",
          ],
        ]),
      ),
      h(
        "ol.method.stack",
        STEPS.map((step) =>
          h(
            "li.card",
            h("div.row.spread", h("h2", step.title), h("div.row", step.engines.map(version))),
            facts([
              ["What it does", step.what],
              ["Why", step.why],
              ["To challenge it", prose(step.challenge)],
            ]),
          ),
        ),
      ),
    ),
  );
}
