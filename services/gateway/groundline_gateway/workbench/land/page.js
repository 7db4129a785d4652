// The Land page: a map and a search beside the chosen parcel.

import { change, current, linkTo, settle } from "../address.js";
import { datasets } from "../api.js";
import { empty, fill, h, select } from "../dom.js";
import { parcelMap } from "./map.js";
import { parcelPanel } from "./parcel.js";
import { searchBox } from "./search.js";

// What was said of one lot is not carried to the next. Market and cost assumptions are.
const OF_ONE_LOT = /^(sides$|set\.(fact|site|existing)\.|set\.land\.price$)/;

function choose(parcel) {
  const dropped = Object.keys(current().params).filter((name) => OF_ONE_LOT.test(name));
  change({ ...Object.fromEntries(dropped.map((name) => [name, null])), parcel });
}

export async function open(root) {
  const places = await datasets("jurisdiction");
  if (!places.length) {
    return void fill(
      root,
      empty(
        "No jurisdiction is loaded",
        "Run `groundline demo` for an invented town, or load your own.",
        h("a.button.primary", { href: linkTo("data") }, "Load data"),
      ),
    );
  }
  const options = places.map(({ name }) => [name, name]);
  const place = select(options, null, (name) => (location.hash = linkTo("land", { in: name })), {
    "aria-label": "Jurisdiction",
  });
  const map = parcelMap(choose, () => panel.update(current().params));
  const panel = parcelPanel(map.reveal);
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
        params.in = places[0].name;
        settle({ in: params.in });
      }
      place.value = params.in;
      map.update(params);
      panel.update(params);
    },
    close: map.close,
  };
}
