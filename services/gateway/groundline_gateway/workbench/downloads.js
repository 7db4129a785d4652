// Buttons that fetch a report's files. They cannot be links, since a link carries no key.

import { download, path } from "./api.js";
import { action, h } from "./dom.js";

const NAMES = {
  pdf: "PDF",
  xlsx: "Excel",
  geojson: "GeoJSON",
  dxf: "DXF",
  gltf: "glTF",
  csv: "CSV",
  html: "HTML",
  json: "JSON",
};
const FILES = {
  study: ["pdf", "xlsx", "geojson", "dxf", "gltf", "html", "json"],
  market: ["pdf", "xlsx", "html", "json"],
  screen: ["csv", "html", "json"],
};

/** `latest` gives the report to fetch, where the page may have changed since the buttons were drawn. */
export function downloads(report, extensions = FILES[report.kind] ?? ["json"], latest = () => report) {
  const save = (extension) => async () => download(path`/v1/reports/${(await latest()).sha256}/${extension}`);
  const buttons = extensions.map((extension) => action(NAMES[extension], save(extension)));
  return h("div.row", { role: "group", "aria-label": "Download" }, buttons);
}
