// Before a site is chosen: the buy list, a lot of one's own, a reform, and how far the rules can be trusted.

import { change } from "../address.js";
import { mayWrite, readReport, session } from "../api.js";
import { shown } from "../document.js";
import { button, h, later, section } from "../dom.js";
import { downloads } from "../downloads.js";
import { tabs } from "../links.js";
import { buyList } from "./buy_list.js";
import { anotherSite } from "./choosing.js";
import { reformView } from "./reform.js";
import { rulesView } from "./rules.js";
import { typedLotForm } from "./typed_lot.js";

const ADVICE = "Search by address, or click the map. Then click any figure to see where it came from.";
const CAUTIONS = { draft: "draft rules", unsigned: "rules not signed off" };

/** What every figure under these rules and data must be read with. */
export const cautionChips = (datasets, flags = []) => [
  Object.values(datasets).some((dataset) => dataset.invented) && h("span.chip.invented", "invented data"),
  flags.map(({ code, message }) => code in CAUTIONS && h("span.chip.provisional", { title: message }, CAUTIONS[code])),
];

const needsAScreen = (map, layout) => section("The buy list", map.screenOffer(layout));

function ownLot(map, layout) {
  async function draw() {
    const boundary = await map.draw("the lot");
    if (boundary) change(anotherSite({ parcel: "A drawn lot", boundary }));
  }
  return [
    session.maplibre &&
      layout.bounds &&
      section(
        "Draw a lot",
        h("p.muted", "For part of a parcel, or a lot that the map lacks. It takes the district that it lies in."),
        h("div.row", button("Draw on the map", draw)),
      ),
    typedLotForm(layout.districts),
  ];
}

// A screen's report never changes, and sorting the list should not wait for it again.
let lastScreen;
function screenReport(sha256) {
  if (lastScreen?.sha256 !== sha256) lastScreen = { sha256, report: readReport(sha256) };
  lastScreen.report.catch(() => (lastScreen = null));
  return lastScreen.report;
}

export async function jurisdictionView(params, map) {
  const layout = await map.layoutOf(params.in);
  const report = layout.screen && (await screenReport(layout.screen.sha256));
  const views = {
    list: ["Buy list", () => (report ? buyList(report, layout, params, map) : needsAScreen(map, layout))],
    totals: report && ["Totals", () => [shown(report, "summary", "breakdown"), downloads(report)]],
    own: mayWrite() && ["Your own lot", () => ownLot(map, layout)],
    reform: mayWrite() && layout.parcels > 0 && ["Try a reform", () => reformView(layout, params, map)],
    rules: ["Rules", () => later(() => rulesView(params.in), "Testing the rules on every lot")],
  };
  const offered = Object.fromEntries(Object.entries(views).filter(([, view]) => view));
  const usual = layout.parcels || !mayWrite() ? "list" : "own";
  const chosen = Object.hasOwn(offered, params.view) ? params.view : usual;
  const labels = Object.fromEntries(Object.entries(offered).map(([name, [label]]) => [name, label]));
  map.mark([]);
  return [
    h(
      "header",
      h("p.kicker", "Choose a parcel", report && cautionChips(report.datasets, report.flags)),
      h("h1", layout.name ?? params.in),
      h("p.muted", ADVICE),
    ),
    tabs("Views", "view", labels, chosen, { from: null }),
    await offered[chosen][1](),
  ];
}
