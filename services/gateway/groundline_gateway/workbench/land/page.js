// The Land page: a map and a search beside the chosen site, or beside the whole jurisdiction.

import { current, linkTo, settle } from "../address.js";
import { datasets, mayWrite } from "../api.js";
import { starters } from "../data/starters.js";
import { fill, h, select } from "../dom.js";
import { choose } from "./choosing.js";
import { parcelMap } from "./map.js";
import { parcelPanel } from "./parcel.js";
import { searchBox } from "./search.js";
import { typedLotForm } from "./typed_lot.js";

/** With nothing loaded there is no map, though a lot can still be typed in. */
function withoutAMap(root) {
  const panel = parcelPanel(null);
  const welcome = [starters(() => location.reload()), mayWrite() && typedLotForm([])];
  const sheet = h("div.sheet.narrow.stack");
  fill(root, sheet);
  return {
    update(params) {
      if (!params.parcel) return void fill(sheet, welcome);
      if (!panel.element.isConnected) fill(sheet, panel.element);
      panel.update(params);
    },
  };
}

export async function open(root) {
  const names = (await datasets("jurisdiction")).map(({ name }) => name);
  if (!names.length) return withoutAMap(root);
  const place = select(
    names.map((name) => [name, name]),
    null,
    (name) => (location.hash = linkTo("land", { in: name, project: current().params.project })),
    { "aria-label": "Jurisdiction" },
  );
  const map = parcelMap(choose, () => panel.update(current().params));
  const panel = parcelPanel(map);
  fill(
    root,
    h(
      "div.split",
      h("section.map-side", { "aria-label": "Find a parcel" }, h("div.finder", place, searchBox(choose)), map.element),
      panel.element,
    ),
  );
  return {
    update(params) {
      if (!params.in) {
        params.in = names[0];
        settle({ in: params.in });
      }
      // A typed lot may name rules that have no map here.
      place.value = params.typed && !names.includes(params.in) ? place.value : params.in;
      map.update({ ...params, in: place.value || params.in });
      panel.update(params);
    },
    close: map.close,
  };
}
