// The parcel map: vector tiles, coloured by district or by a screen's results.

import { change } from "../address.js";
import { get, path, runJob } from "../api.js";
import { legend } from "../charts.js";
import { button, failure, field, fill, h, load, progress, select } from "../dom.js";
import { createMap } from "../maps.js";
import { COLOURINGS, UNKNOWN } from "./colours.js";

const INK = "#14252b";
const byZoom = (...stops) => ["interpolate", ["linear"], ["zoom"], ...stops];
const roadWidth = (pixels) => ["case", ["get", "alley"], pixels / 3, pixels];
const lettering = (name, size, more) => ({
  "text-field": ["get", name],
  "text-font": ["Inter", "sans-serif"],
  "text-size": size,
  ...more,
});
const HALO = { "text-color": INK, "text-halo-color": "rgb(255 255 255 / 85%)", "text-halo-width": 1.4 };
const DISTRICTS = ["==", ["get", "layer"], "district"];
// Further out, lot lines are a grey haze that costs more to draw than everything else.
const LINES_FROM_ZOOM = 14;
const LAYERS = [
  { id: "districts", type: "fill", "source-layer": "zones", filter: DISTRICTS },
  {
    id: "district-lines",
    type: "line",
    "source-layer": "zones",
    minzoom: LINES_FROM_ZOOM,
    filter: DISTRICTS,
    paint: { "line-color": INK, "line-opacity": 0.4, "line-width": 1.2, "line-dasharray": [4, 2] },
  },
  {
    id: "streets",
    type: "line",
    "source-layer": "streets",
    layout: { "line-cap": ["step", ["zoom"], "butt", 15, "round"], "line-join": "bevel" },
    paint: {
      "line-color": "#fff",
      "line-width": ["interpolate", ["exponential", 2], ["zoom"], 12, roadWidth(0.8), 20, roadWidth(170)],
    },
  },
  { id: "parcels", type: "fill", "source-layer": "parcels", paint: { "fill-antialias": false } },
  {
    id: "lot-lines",
    type: "line",
    "source-layer": "parcels",
    minzoom: LINES_FROM_ZOOM,
    paint: { "line-color": INK, "line-opacity": byZoom(14, 0.18, 16, 0.35), "line-width": byZoom(14, 0.45, 18, 1) },
  },
  {
    id: "street-names",
    type: "symbol",
    "source-layer": "streets",
    minzoom: 15,
    filter: ["!", ["get", "alley"]],
    layout: lettering("name", 10, { "symbol-placement": "line" }),
    paint: { ...HALO, "text-color": "#526269" },
  },
  {
    id: "district-codes",
    type: "symbol",
    "source-layer": "labels",
    layout: lettering("code", 12, { "text-padding": 14 }),
    paint: HALO,
  },
];
// The chosen lot has a source of its own: a filter on the tiles would have them all parsed again at each click.
const CHOSEN = [
  { id: "chosen-halo", type: "line", paint: { "line-color": "#fff", "line-width": 7 } },
  { id: "chosen", type: "line", paint: { "line-color": INK, "line-width": 3 } },
];

const outlineOf = (study) => ({ type: "MultiLineString", coordinates: study?.boundary ?? [] });

export function parcelMap(choose, onScreened) {
  const canvas = h("div.map");
  const key = h("div.map-key.stack", { hidden: true });
  const tooFar = h("small", { hidden: true }, "Zoom in to see the lots.");
  let params = {};
  let layout;
  let drawn;
  let closed;
  const colouring = () => (Object.hasOwn(COLOURINGS, params.colour) ? params.colour : "district");
  const under = (map, point, layer) =>
    map.getLayer(layer) && map.queryRenderedFeatures(point, { layers: [layer] })[0]?.properties;

  const ready = createMap(canvas, (map, point) => {
    const parcel = under(map, point, "parcels");
    const zone = under(map, point, "districts");
    return (
      parcel && [
        parcel.address ?? parcel.parcel_id,
        zone && `District ${zone.code}`,
        layout.screen && COLOURINGS[colouring()].describe?.(parcel),
      ]
    );
  });
  ready.then((map) => {
    if (!map) return;
    map.addSource("chosen", { type: "geojson", data: outlineOf(null) });
    for (const layer of CHOSEN) map.addLayer({ ...layer, source: "chosen" });
    map.on("moveend", () => (tooFar.hidden = !(map.getZoom() < layout?.parcels_from_zoom)));
    map.on("click", ({ point }) => {
      const parcel = under(map, point, "parcels");
      if (parcel) choose(parcel.parcel_id);
    });
  });

  async function draw(map, name, refit) {
    const found = await get(path`/v1/jurisdictions/${name}/map`);
    if (closed || name !== params.in) return;
    layout = found;
    for (const { id } of LAYERS) if (map.getLayer(id)) map.removeLayer(id);
    if (map.getSource("place")) map.removeSource("place");
    map.addSource("place", {
      type: "vector",
      tiles: [location.origin + layout.tiles],
      maxzoom: 16,
      ...(layout.bounds && { bounds: layout.bounds }),
    });
    for (const layer of LAYERS)
      map.addLayer({ ...layer, source: "place" }, layer.type === "symbol" ? undefined : CHOSEN[0].id);
    if (refit && layout.bounds)
      map.fitBounds(layout.bounds, {
        padding: { top: 64, bottom: 64, left: 16, right: 16 },
        animate: false,
        maxZoom: 18,
      });
  }

  function screenButton(map) {
    const place = h("div.stack");
    const screen = async () => {
      await runJob("/v1/screens", { jurisdiction: params.in }, (job) => fill(place, progress(job)));
      drawn = draw(map, params.in, false);
      onScreened();
      await repaint();
    };
    return fill(
      place,
      h("p.muted", `This needs a screen of all ${layout.parcels.toLocaleString("en-US")} parcels.`),
      button("Screen them now", () => screen().catch((error) => fill(place, failure(error))), { class: "primary" }),
    );
  }

  function paint(map) {
    const name = colouring();
    const screened = name !== "district" && layout.screen;
    const districts = COLOURINGS.district.scheme(layout);
    const scheme = screened ? COLOURINGS[name].scheme(layout) : districts;
    map.setPaintProperty("districts", "fill-color", screened ? UNKNOWN : districts.paint);
    map.setPaintProperty(
      "districts",
      "fill-opacity",
      screened ? ["step", ["zoom"], 0.6, layout.parcels_from_zoom, 0] : 0.62,
    );
    map.setPaintProperty("parcels", "fill-color", screened ? scheme.paint : "#fff");
    map.setPaintProperty("parcels", "fill-opacity", screened ? 0.9 : 0);
    for (const id of ["district-codes", "district-lines"])
      map.setLayoutProperty(id, "visibility", screened ? "none" : "visible");
    const options = Object.entries(COLOURINGS).map(([value, { label }]) => [value, label]);
    return [
      field(
        "Colour by",
        select(options, name, (colour) => change({ colour }), { "data-key": "colour" }),
      ),
      name === "district" || screened
        ? h("div.key-list", { tabindex: 0, role: "group", "aria-label": "Legend" }, legend(scheme.key))
        : screenButton(map),
      tooFar,
    ];
  }

  function update(next) {
    const changed = ["in", "colour"].filter((name) => next[name] !== params[name]);
    params = next;
    if (changed.includes("in")) drawn = ready.then((map) => map && draw(map, next.in, true));
    if (changed.length) repaint();
  }

  async function repaint() {
    const map = await ready;
    key.hidden = !map;
    if (map)
      await load(key, async (isLatest) => {
        await drawn;
        return !closed && isLatest() && paint(map);
      });
  }

  /** Outline a study's site, or none, and bring it into view unless it can be seen well already. */
  async function reveal(study) {
    const map = await ready;
    await drawn?.catch(() => {});
    if (!map || closed) return;
    map.getSource("chosen").setData(outlineOf(study));
    const site = study?.site;
    if (!site || (map.getBounds().contains(site.centroid) && map.getZoom() >= 15)) return;
    map.jumpTo({ center: site.centroid, zoom: Math.max(map.getZoom(), 16.5) });
  }

  async function close() {
    closed = true;
    (await ready)?.remove();
  }

  return { element: [canvas, key], update, reveal, close };
}
