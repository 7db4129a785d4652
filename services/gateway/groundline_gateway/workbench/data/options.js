// The options of a load, as the page names them. A warning may name one as the command line does.

export const OPTIONS = {
  source: "Source to credit",
  collected: "Collected on",
  locate: "Place by the parcels of",
  kind: "Every sale is of",
  crs: "Coordinate system",
  category: "Category, where none is given",
  rating_scale: "Rating scale",
  year: "Year of the rents",
  date_order: "Order of dates",
  decimal: "Decimal mark",
  sheet: "Sheet of a workbook",
  encoding: "Encoding",
};

/** The same message, naming the page's own fields. */
export const inThePagesWords = (message) =>
  message
    .replace(/--map (\w+)=COLUMN/g, (_, name) => `the menu “${name.replaceAll("_", " ")}” under Confirm the columns`)
    .replace(/--map\b/g, "the menus under Confirm the columns")
    .replace(/--([a-z-]+)( [A-Z]{2,}\b)?/g, (flag, name) => {
      const label = OPTIONS[name.replaceAll("-", "_")];
      return label ? `the field “${label}”` : flag;
    });
