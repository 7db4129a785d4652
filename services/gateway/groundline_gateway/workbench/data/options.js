// The options of a load, as the page names them. A hint names one by its key.

import { sentence } from "../format.js";

export const OPTIONS = {
  source: "Source to credit",
  collected: "Collected on",
  locate: "Place by the parcels of",
  kind: "Every sale is of",
  crs: "Coordinate system",
  category: "Category, where none is given",
  kinds: "Meanings of use codes",
  valid: "Codes of valid sales",
  rating_scale: "Rating scale",
  year: "Year of the rents",
  date_order: "Order of dates",
  decimal: "Decimal mark",
  sheet: "Sheet of a workbook",
  encoding: "Encoding",
};

function controlFor({ name }) {
  if (!name.startsWith("map.")) return `the field “${OPTIONS[name] ?? sentence(name)}”`;
  return `the menu “${sentence(name.slice("map.".length))}” under Confirm the columns`;
}

/** A warning, and then the controls of this page that would settle it. */
export const withHints = (warning, hints = []) =>
  hints.length ? `${warning} To settle it, load the file again with ${hints.map(controlFor).join(", or ")}.` : warning;
