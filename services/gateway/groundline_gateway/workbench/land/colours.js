// The ways to colour the parcels. Amounts use ColorBrewer's YlGnBu, which stays apart under colour blindness.

import { count, roughDollars, sentence, words } from "../format.js";
import { distinctColours } from "./palette.js";

const RAMP = ["#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#0c2c84"];
const UNKNOWN = "#c9cdd0";

/** `colours` are [name, colour]. */
const categorical = (property, colours, label = (name) => name) => ({
  paint: colours.length ? ["match", ["get", property], ...colours.flat(), UNKNOWN] : UNKNOWN,
  key: colours.map(([name, colour]) => [colour, label(name)]),
});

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

/** `quantiles` are of the amounts above zero. */
function money(property, quantiles) {
  const starts = [...new Set([1, ...quantiles.map((value) => Math.max(1, Number(value.toPrecision(2))))])];
  const band = (start, index) =>
    index + 1 < starts.length
      ? `${roughDollars(index ? start : 0)} to ${roughDollars(starts[index + 1])}`
      : `${roughDollars(start)} or more`;
  return graded(property, starts, ["$0 or less", ...starts.map(band)]);
}

const withUnknown = ({ paint, key }) => ({ paint, key: [...key, [UNKNOWN, "Unknown"]] });

/** All but `district` need a screen. `scheme(layout)` gives a paint expression and its legend. */
export const COLOURINGS = {
  district: {
    label: "District",
    scheme: (layout) => categorical("code", distinctColours(layout.districts, layout.touching)),
  },
  surplus: {
    label: "Surplus over price",
    scheme: (layout) => withUnknown(money("surplus", layout.screen.surpluses)),
    describe: (parcel) => `Surplus: ${parcel.surplus == null ? "unknown" : roughDollars(parcel.surplus)}`,
  },
  net: {
    label: "Net new dwellings",
    scheme: () =>
      withUnknown(
        graded("net_new_units", [1, 2, 3, 5, 10, 25], ["None", "1", "2", "3 to 4", "5 to 9", "10 to 24", "25 or more"]),
      ),
    describe: (parcel) =>
      `Net new dwellings: ${parcel.net_new_units == null ? "unknown" : count(parcel.net_new_units)}`,
  },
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
    scheme: (layout) =>
      withUnknown(categorical("binding_constraint", distinctColours(layout.screen.constraints), sentence)),
    describe: (parcel) => `Limited by: ${words(parcel.binding_constraint ?? "unknown")}`,
  },
  value: {
    label: "Residual land value",
    scheme: (layout) => withUnknown(money("residual_land_value", layout.screen.land_values)),
    describe: (parcel) =>
      `Residual land value: ${parcel.residual_land_value == null ? "unknown" : roughDollars(parcel.residual_land_value)}`,
  },
};
