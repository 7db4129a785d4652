// What can be uploaded, and the options for reading each kind of table.

import { field, h, select } from "../dom.js";
import { sentence } from "../format.js";
import { OPTIONS } from "./options.js";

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
    table: true,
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

const text = (name, placeholder) => field(OPTIONS[name], h("input", { type: "text", name, placeholder }));
const menu = (name, options) =>
  field(OPTIONS[name], select([["", "As the file shows"], ...options], "", null, { name }));

export function optionFields(format, places, categories) {
  const own = {
    rents: text("year", "such as 2026"),
    sales: [
      menu(
        "locate",
        places.map(({ name }) => [name, name]),
      ),
      menu(
        "kind",
        SALES_KINDS.map((kind) => [kind, sentence(kind)]),
      ),
      text("kinds", "such as 101=house,102=condo"),
      text("valid", "such as 01,02"),
      text("crs", "such as EPSG:2249"),
    ],
    businesses: [
      menu(
        "category",
        categories.map(({ id, name }) => [id, name]),
      ),
      text("rating_scale", "such as 1-5"),
    ],
  };
  return [
    text("source"),
    own[format],
    menu("date_order", [
      ["mdy", "Month, day, year"],
      ["dmy", "Day, month, year"],
      ["ymd", "Year, month, day"],
    ]),
    menu("decimal", [
      ["point", "Point: 1,234.5"],
      ["comma", "Comma: 1.234,5"],
    ]),
    text("sheet"),
    text("encoding", "such as cp1252"),
  ];
}
