// Buttons that fetch a report's files. They cannot be links, since a link carries no key.

import { download } from "./api.js";
import { button, failure, fill, h } from "./dom.js";

const NAMES = { pdf: "PDF", xlsx: "Excel", geojson: "GeoJSON", dxf: "DXF", csv: "CSV", html: "HTML", json: "JSON" };
const FILES = {
  study: ["pdf", "xlsx", "geojson", "dxf", "html", "json"],
  market: ["pdf", "xlsx", "html", "json"],
  screen: ["csv", "html", "json"],
};

export function downloads(report, extensions = FILES[report.kind] ?? ["json"]) {
  const trouble = h("div");
  const fetchFile =
    (extension) =>
    async ({ currentTarget }) => {
      currentTarget.ariaBusy = "true";
      await download(report.sha256, extension).then(
        () => fill(trouble),
        (error) => fill(trouble, failure(error)),
      );
      currentTarget.ariaBusy = null;
    };
  const buttons = extensions.map((extension) => button(NAMES[extension], fetchFile(extension)));
  return [h("div.row", { role: "group", "aria-label": "Download" }, buttons), trouble];
}
