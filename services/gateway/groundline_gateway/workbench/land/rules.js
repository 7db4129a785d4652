// How a jurisdiction's rules fare on its own lots, and the page on which a planner checks them.

import { download, get, path } from "../api.js";
import { action, facts, h, section, table } from "../dom.js";
import { count } from "../format.js";
import { changeLink } from "../links.js";
import { anotherSite } from "./choosing.js";

const [CAUSES_SHOWN, DISTRICTS_SHOWN] = [10, 4];

const outOf = (part, whole) => `${count(part)} of ${count(whole)}`;

function causes(title, list) {
  const row = ({ label, lots, districts, examples }) => [
    label,
    count(lots),
    Object.keys(districts).slice(0, DISTRICTS_SHOWN).join(", "),
    examples[0] && changeLink(examples[0], anotherSite({ parcel: examples[0] })),
  ];
  const rows = list.slice(0, CAUSES_SHOWN).map(row);
  return rows.length > 0 && section(title, table(title, ["Cause", "#Lots", "Mostly in", "For example"], rows));
}

export async function rulesView(name) {
  const audit = await get(path`/v1/jurisdictions/${name}/audit`);
  return [
    section(
      "Audit",
      facts([
        [
          "Usable answers",
          `${outOf(audit.usable, audit.lots)} lots, of which ${count(audit.presumed)} rest on a presumption`,
        ],
        [
          "Standing homes",
          audit.homes > 0 && `The rules give no dwelling on ${outOf(audit.homes_refused, audit.homes)}`,
        ],
        [
          "May be rebuilt",
          audit.homes_refused > 0 && `${count(audit.homes_that_may_rebuild)} of those, as nonconforming`,
        ],
      ]),
    ),
    causes("What the other lots wait on", audit.waits_on),
    causes("What is presumed", audit.presumptions),
    causes("Why standing homes are refused", audit.refusals),
    section(
      "Review",
      h("p.muted", "One page that sets each rule beside its source, for a planner to check and sign."),
      h(
        "div.row",
        action("Download the review", () => download(path`/v1/jurisdictions/${name}/review`)),
      ),
    ),
  ];
}
