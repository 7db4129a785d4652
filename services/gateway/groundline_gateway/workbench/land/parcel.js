// The chosen parcel: its verdict and headline figures, over a tab for each topic.

import { change, linkWith, under, without } from "../address.js";
import { shown } from "../document.js";
import { button, failure, h, load } from "../dom.js";
import { downloads } from "../downloads.js";
import { figure } from "../evidence.js";
import { cautionChips, jurisdictionView } from "./jurisdiction.js";
import { scenariosTab } from "./scenarios.js";
import { headlineUse, requestOf, studyRunner } from "./studies.js";
import { financeTab, overviewTab, plansTab, valueTab, zoningTab } from "./tabs.js";
import { whatIfForm, whatIfTab } from "./what_if.js";

const TABS = {
  overview: ["Overview", overviewTab],
  zoning: ["Zoning", zoningTab],
  plans: ["Plans", plansTab],
  finance: ["Finance", financeTab],
  value: ["Value", valueTab],
  "what-if": ["What if", whatIfTab],
  compare: ["Compare", scenariosTab],
};

/** What the user has changed, each with a way to undo it. */
function changes(params, values = {}) {
  const undo = (label, name) =>
    button(`${label} ×`, () => change({ [name]: null }), { class: "change", "aria-label": `Undo ${label}` });
  const all = Object.entries(under("set", params)).map(([name, value]) =>
    undo(`${values[name]?.label ?? name}: ${value}`, `set.${name}`),
  );
  if (params.sides) all.push(undo("Lot lines relabelled", "sides"));
  if (all.length > 1) all.push(button("Undo all", () => change({ ...without("set"), sides: null })));
  return all.length > 0 && h("div.row", all);
}

function heading(study) {
  const { site, datasets } = study;
  const use = headlineUse(study);
  return h(
    "header",
    h("p.kicker", site.jurisdiction_name, cautionChips(datasets, site.flags)),
    h("div.row.spread.title", h("h1", site.address ?? `Parcel ${site.parcel_id}`), downloads(study, ["pdf", "xlsx"])),
    h(
      "p.muted.dotted",
      site.address && h("span.name", `Parcel ${site.parcel_id}`),
      site.district &&
        h(
          "span",
          figure(study, "zoning.district", site.district),
          site.district_name && site.district_name !== site.district && h("span.name", ` ${site.district_name}`),
        ),
      h("span", figure(study, "site.lot_area")),
      use?.buildable && h("span.name", `Best use: ${use.name}`),
    ),
  );
}

export function parcelPanel(reveal) {
  const body = h("div.stack");
  const run = studyRunner();
  let last = {};

  async function view(params, isLatest) {
    if (last.where && last.where !== `${params.in}/${params.parcel}`) {
      last = {};
      reveal(null);
    }
    if (!params.parcel) return jurisdictionView(params.in);
    const request = requestOf(params);
    const study = await run(request).catch((error) => error);
    const where = `${params.in}/${params.parcel}`;
    if (study instanceof Error) {
      // After a refused change, the form stays so that it can be mended. The figures do not.
      const form = last.where === where && params.tab === "what-if" && (await whatIfForm(last.study, params));
      return [failure(study, () => update(params)), changes(params, last.study?.values), form];
    }
    if (!isLatest()) return null;
    if (last.where !== where) {
      reveal(study);
      body.parentElement.scrollTo(0, 0);
    }
    last = { where, study };
    const tab = Object.hasOwn(TABS, params.tab) ? params.tab : "overview";
    return [
      heading(study),
      shown(study, "summary"),
      changes(params, study.values),
      h(
        "nav.tabs",
        { "aria-label": "Topics" },
        Object.entries(TABS).map(([name, [label]]) =>
          h(
            "a",
            { href: linkWith({ tab: name }), "aria-current": name === tab && "true", "data-key": `tab.${name}` },
            label,
          ),
        ),
      ),
      await TABS[tab][1](study, { params, request, run }),
    ];
  }

  const update = (params) => load(body, (isLatest) => view(params, isLatest), "Studying the parcel");
  return { element: h("section.panel", { "aria-label": "Parcel" }, body), update };
}
