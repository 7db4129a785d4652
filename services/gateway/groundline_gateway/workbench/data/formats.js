// What can be uploaded, and the options for reading each kind of table.

import { field, h, select } from "../dom.js";
import { sentence } from "../format.js";

const TABLE = "File (CSV, Excel, Parquet or GeoJSON)";
const SALES_KINDS = ["land", "house", "townhouse", "condo", "multifamily", "commercial", "building"];

// `files` has the label of each file that the format takes, by role.
export const FORMATS = {
  businesses: {
    label: "Businesses",
    kind: "businesses",
    table: true,
    files: { businesses: TABLE },
    hint: "A row for each location. You confirm its columns before anything is loaded.",
  },
  sales: {
    label: "Sales",
    kind: "sales",
    table: true,
    files: { sales: TABLE },
    hint: "Give it a jurisdiction's name, and that jurisdiction's lots are valued from it.",
  },
  rents: {
    label: "Rents",
    kind: "rents",
    files: { rents: "File (CSV or Excel)" },
    hint: "HUD's table by ZIP or county, or your own rent comparables.",
  },
  ozfs: {
    label: "Zoning and parcels (OZFS)",
    kind: "jurisdiction",
    files: { zoning: "The .zoning file", parcels: "The .parcel file" },
    hint: "A feed in the Open Zoning Feed Specification.",
  },
  folder: {
    label: "Zoning and parcels (a bundle)",
    kind: "jurisdiction",
    files: { folder: "Folder" },
    hint: "The folder with jurisdiction.yaml and the map's layers. Under a shipped bundle's name, the layers alone will do.",
  },
};

const text = (label, name, placeholder) => field(label, h("input", { type: "text", name, placeholder }));
const menu = (label, name, options) =>
  field(label, select([["", "As the file shows"], ...options], "", null, { name }));

export function optionFields(format, places, categories) {
  const own = {
    sales: [
      menu(
        "Place by the parcels of",
        "locate",
        places.map(({ name }) => [name, name]),
      ),
      menu(
        "Every sale is of",
        "kind",
        SALES_KINDS.map((kind) => [kind, sentence(kind)]),
      ),
      text("Coordinate system", "crs", "such as EPSG:2249"),
    ],
    businesses: [
      menu(
        "Category, where none is given",
        "category",
        categories.map(({ id, name }) => [id, name]),
      ),
      text("Rating scale", "rating_scale", "such as 1-5"),
    ],
  };
  return [
    text("Source to credit", "source"),
    own[format],
    menu("Order of dates", "date_order", [
      ["mdy", "Month, day, year"],
      ["dmy", "Day, month, year"],
      ["ymd", "Year, month, day"],
    ]),
    menu("Decimal mark", "decimal", [
      ["point", "Point: 1,234.5"],
      ["comma", "Comma: 1.234,5"],
    ]),
    text("Sheet of a workbook", "sheet"),
    text("Encoding", "encoding", "such as cp1252"),
  ];
}
