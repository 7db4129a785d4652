// The ways to colour the parcels. Categories use Paul Tol's light scheme, and amounts ColorBrewer's YlGnBu:
// both stay apart under colour blindness.

import { h } from "../dom.js";
import { count, roughDollars, sentence, words } from "../format.js";

const CATEGORIES = ["#77aadd", "#eedd88", "#ee8866", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#aaaa00"];
const RAMP = ["#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#0c2c84"];
export const UNKNOWN = "#c9cdd0";

function categorical(property, names, label = (name) => name) {
  const colours = names.map((name, index) => [name, CATEGORIES[index % CATEGORIES.length]]);
  return {
    paint: names.length ? ["match", ["get", property], ...colours.flat(), UNKNOWN] : UNKNOWN,
    // Where there are more names than colours, an entry lists all that share its colour.
    key: [...Map.groupBy(colours, ([, colour]) => colour)].map(([colour, shared]) => [
      colour,
      shared.map(([name], index) => [h("span", label(name), index + 1 < shared.length && ","), " "]),
    ]),
  };
}

/** `starts` are the least values of the second class and those after it. */
function graded(property, starts, labels) {
  const colours = labels.map((_, index) => RAMP[Math.round((index * (RAMP.length - 1)) / starts.length)]);
  const steps = [
    "step",
    ["get", property],
    colours[0],
    ...starts.flatMap((start, index) => [start, colours[index + 1]]),
  ];
  return {
    paint: ["case", ["has", property], steps, UNKNOWN],
    key: labels.map((label, index) => [colours[index], label]),
  };
}

function landValues({ screen }) {
  const starts = [...new Set([1, ...screen.land_values.map((value) => Math.max(1, Number(value.toPrecision(2))))])];
  const band = (start, index) =>
    index + 1 < starts.length
      ? `${roughDollars(index ? start : 0)} to ${roughDollars(starts[index + 1])}`
      : `${roughDollars(start)} or more`;
  return graded("residual_land_value", starts, ["$0 or less", ...starts.map(band)]);
}

const withUnknown = ({ paint, key }) => ({ paint, key: [...key, [UNKNOWN, "Unknown"]] });

/** All but `district` need a screen. `scheme(layout)` gives a paint expression and its legend. */
export const COLOURINGS = {
  district: { label: "District", scheme: (layout) => categorical("code", layout.districts) },
  capacity: {
    label: "Capacity (dwellings)",
    scheme: () =>
      withUnknown(
        graded("max_units", [1, 2, 3, 5, 10, 25], ["0", "1", "2", "3 to 4", "5 to 9", "10 to 24", "25 or more"]),
      ),
    describe: (parcel) => `Dwellings: ${parcel.max_units == null ? "unknown" : count(parcel.max_units)}`,
  },
  constraint: {
    label: "Binding constraint",
    scheme: (layout) => withUnknown(categorical("binding_constraint", layout.screen.constraints, sentence)),
    describe: (parcel) => `Limited by: ${words(parcel.binding_constraint ?? "unknown")}`,
  },
  value: {
    label: "Residual land value",
    scheme: (layout) => withUnknown(landValues(layout)),
    describe: (parcel) =>
      `Residual land value: ${parcel.residual_land_value == null ? "unknown" : roughDollars(parcel.residual_land_value)}`,
  },
};
