// The chosen site: its verdict and headline figures, over a tab for each topic.

import { change, under, without } from "../address.js";
import { get, mayWrite } from "../api.js";
import { shown } from "../document.js";
import { button, failure, h, load, section } from "../dom.js";
import { downloads } from "../downloads.js";
import { figure } from "../evidence.js";
import { words } from "../format.js";
import { changeLink, tabs } from "../links.js";
import { reportTable } from "../reports/list.js";
import { anotherSite, neighboursOf, toggleNeighbour } from "./choosing.js";
import { inThePagesWords } from "./controls.js";
import { cautionChips, jurisdictionView } from "./jurisdiction.js";
import { scenariosTab } from "./scenarios.js";
import { schemeControls, schemeTab } from "./scheme.js";
import { headlineUse, requestOf, siteOf, studyRunner } from "./studies.js";
import { financeTab, overviewTab, plansTab, valueTab, zoningTab } from "./tabs.js";
import { whatIfForm, whatIfTab } from "./what_if.js";

const TABS = {
  overview: ["Overview", overviewTab],
  scheme: ["Scheme", schemeTab],
  zoning: ["Zoning", zoningTab],
  plans: ["Plans", plansTab],
  finance: ["Finance", financeTab],
  value: ["Value", valueTab],
  "what-if": ["What if", whatIfTab],
  compare: ["Compare and save", scenariosTab],
};
const LABELS = Object.fromEntries(Object.entries(TABS).map(([name, [label]]) => [name, label]));
// What the address may hold beside assumptions, and how each is shown.
const OTHER_CHANGES = {
  sides: () => "Lot lines relabelled",
  use: (use) => `Use: ${words(use)}`,
  sales: (name) => `Sales: ${name}`,
  rents: (name) => `Rents: ${name}`,
  building_types: () => "Your own building types",
  costs: () => "Your own costs",
};

/** What the user has changed, each with a way to undo it. */
function changes(params, values = {}) {
  const undo = (label, undone) => button(`${label} ×`, undone, { class: "change", "aria-label": `Undo ${label}` });
  const others = Object.keys(OTHER_CHANGES).filter((name) => params[name]);
  const all = [
    ...Object.entries(under("set", params)).map(([name, value]) =>
      undo(`${values[name]?.label ?? name}: ${value}`, () => change({ [`set.${name}`]: null })),
    ),
    ...others.map((name) => undo(OTHER_CHANGES[name](params[name]), () => change({ [name]: null }))),
  ];
  const nothing = Object.fromEntries(others.map((name) => [name, null]));
  if (all.length > 1) all.push(button("Undo all", () => change({ ...without("set"), ...nothing }), { class: "small" }));
  all.push(...neighboursOf(params).map((id) => undo(`With lot ${id}`, () => toggleNeighbour(id))));
  return all.length > 0 && h("div.row", all);
}

function wayBack(params, map) {
  const assembling = params.mode === "assemble";
  const canAssemble = map && mayWrite() && !params.boundary && !params.typed;
  return [
    h(
      "div.row.spread",
      changeLink(map ? "← All lots" : "← Another lot", anotherSite(params.in === "typed" ? { in: null } : {})),
      canAssemble &&
        button(
          assembling ? "Done adding lots" : "Add adjoining lots",
          () => change({ mode: assembling ? null : "assemble" }),
          {
            class: "small",
            "aria-pressed": String(assembling),
            "data-key": "assemble",
          },
        ),
    ),
    assembling && h("p.caution", "Click a lot on the map, or search for one, to add it to this site or take it out."),
  ];
}

function heading(study, run) {
  const { site, datasets, request } = study;
  const use = headlineUse(study);
  const isMapped = !request.typed && !request.boundary;
  return h(
    "header",
    h("p.kicker", site.jurisdiction_name, cautionChips(datasets, site.flags)),
    h(
      "div.row.spread.title",
      h("h1", site.address ?? (isMapped ? `Parcel ${site.parcel_id}` : site.parcel_id)),
      downloads(study, ["pdf", "xlsx"], run.current),
    ),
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
      use?.buildable && h("span.name", `${request.use ? "Chosen" : "Best"} use: ${use.name}`),
    ),
  );
}

/** A read key cannot run a study, so it is shown those that others have run. */
async function storedStudies(params) {
  const search = `${params.parcel} jurisdiction/${params.in}`;
  const { items } = await get("/v1/reports", { kind: "study", search, detail: true, limit: 10 });
  return section(
    `Stored studies of ${params.parcel}`,
    h("p.muted", "This key can open reports, but cannot run a study."),
    items.length ? reportTable(items) : h("p", "Nobody has studied this parcel yet."),
  );
}

/** `map` is null where nothing is loaded. */
export function parcelPanel(map) {
  const body = h("div.stack");
  const run = studyRunner();
  let last = {};

  /** After a refused change, the form stays so that it can be mended. The figures do not. */
  async function refused(error, params) {
    const forms = { "what-if": whatIfForm, scheme: schemeControls };
    const form = last.site === siteOf(params) && (await forms[params.tab]?.(last.study, params));
    // What was refused as it was typed would only be refused again.
    const trouble = error.code?.startsWith("bad_")
      ? failure(await inThePagesWords(error))
      : failure(error, () => update(params));
    return [wayBack(params, map), trouble, changes(params, last.study?.values), form];
  }

  async function view(params, isLatest) {
    const site = siteOf(params);
    if (last.site && last.site !== site && params.mode !== "assemble") {
      last = {};
      map?.reveal(null);
    }
    if (!params.parcel) return jurisdictionView(params, map);
    map?.mark([]);
    if (!mayWrite()) return [wayBack(params, map), await storedStudies(params)];
    const request = requestOf(params);
    const study = await run(request).catch((error) => error);
    if (study instanceof Error) return refused(study, params);
    if (!isLatest()) return null;
    if (last.site !== site) {
      map?.reveal(request.typed ? null : study);
      body.parentElement.scrollTo(0, 0);
    }
    last = { site, study };
    const tab = Object.hasOwn(TABS, params.tab) ? params.tab : "overview";
    return [
      wayBack(params, map),
      heading(study, run),
      shown(study, "summary"),
      changes(params, study.values),
      tabs("Topics", "tab", LABELS, tab, { focus: null }),
      await TABS[tab][1](study, { params, request, run }),
    ];
  }

  const update = (params) =>
    load(body, (isLatest) => view(params, isLatest), params.parcel ? "Studying the parcel" : "Loading");
  return { element: h("section.panel", { "aria-label": "Parcel" }, body), update };
}
