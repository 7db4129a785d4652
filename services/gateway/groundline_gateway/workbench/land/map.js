// The parcel map: vector tiles, coloured by district or by a screen's results.

import { change } from "../address.js";
import { get, mayWrite, path, runJob } from "../api.js";
import { legend } from "../charts.js";
import { action, field, fill, h, load, progress, select } from "../dom.js";
import { count } from "../format.js";
import { createMap } from "../maps.js";
import { COLOURINGS } from "./colours.js";
import { drawingTool } from "./drawing.js";
import { CHOSEN, LAYERS } from "./layers.js";

const PADDING = { top: 64, bottom: 64, left: 16, right: 16 };

const outlineOf = (study) => ({ type: "MultiLineString", coordinates: study?.boundary ?? [] });

const under = (map, point, layer) =>
  map.getLayer(layer) && map.queryRenderedFeatures(point, { layers: [layer] })[0]?.properties;

const OPACITY = { districts: 0.62, parcels: 0.9 };

/** Remembers the last result of `work`, but never a failure: so trying again really tries again. */
function remembered(work) {
  let last;
  const recall = (key) => {
    if (!last || last.key !== key) {
      const attempt = { key, result: work(key) };
      attempt.result.catch(() => last === attempt && recall.forget());
      last = attempt;
    }
    return last.result;
  };
  recall.forget = () => (last = null);
  return recall;
}

export function parcelMap(choose, onScreened) {
  const canvas = h("div.map");
  const key = h("div.map-key.stack", { hidden: true });
  const bar = h("div.map-bar.row", { hidden: true });
  const tooFar = h("small", { hidden: true }, "Zoom in to see the lots.");
  let params = {};
  let layout;
  let tool;
  let marked = [];
  let closed;
  const colouring = () => (Object.hasOwn(COLOURINGS, params.colour) ? params.colour : "district");
  const layoutOf = remembered((name) => get(path`/v1/jurisdictions/${name}/map`));

  function describe(map, point) {
    const parcel = !tool.isActive() && under(map, point, "parcels");
    const zone = under(map, point, "districts");
    return (
      (parcel || null) && [
        parcel.address ?? parcel.parcel_id,
        zone && `District ${zone.code}`,
        layout.screen && COLOURINGS[colouring()].describe?.(parcel),
      ]
    );
  }

  /** A city has too many districts for their colours to be told apart in one long legend. */
  function listOnlyWhatIsSeen(map) {
    if (colouring() !== "district" || !map.getLayer("districts")) return;
    const seen = new Set(map.queryRenderedFeatures({ layers: ["districts"] }).map(({ properties }) => properties.code));
    for (const entry of key.querySelectorAll(".key-list li")) entry.hidden = !seen.has(entry.textContent);
  }

  const ready = remembered(async () => {
    const map = await createMap(canvas, (...where) => tool && describe(...where));
    if (!map) return null;
    map.addSource("chosen", { type: "geojson", data: outlineOf(null) });
    for (const layer of CHOSEN) map.addLayer({ ...layer, source: "chosen" });
    tool = drawingTool(map, bar);
    map.on("moveend", () => (tooFar.hidden = !(map.getZoom() < layout?.parcels_from_zoom)));
    map.on("idle", () => listOnlyWhatIsSeen(map));
    map.on("click", ({ point, lngLat, originalEvent }) => {
      if (tool.isActive()) return tool.add(lngLat);
      const parcel = under(map, point, "parcels");
      if (parcel) choose(parcel.parcel_id, { adding: originalEvent.shiftKey });
    });
    return map;
  });

  /** The map with this jurisdiction on it, or null where there can be none. */
  const drawn = remembered(async (name) => {
    const [map, found] = await Promise.all([ready(), layoutOf(name)]);
    if (!map || closed || name !== params.in) return null;
    const isNewPlace = layout?.dataset_sha256 !== found.dataset_sha256;
    layout = found;
    for (const { id } of LAYERS) if (map.getLayer(id)) map.removeLayer(id);
    if (map.getSource("place")) map.removeSource("place");
    const source = { type: "vector", tiles: [location.origin + layout.tiles], maxzoom: 16 };
    map.addSource("place", { ...source, ...(layout.bounds && { bounds: layout.bounds }) });
    for (const layer of LAYERS)
      map.addLayer({ ...layer, source: "place" }, layer.type === "symbol" ? undefined : CHOSEN[0].id);
    showMarks(map);
    if (isNewPlace && layout.bounds) {
      const view = map.cameraForBounds(layout.bounds, { padding: PADDING, maxZoom: 18 });
      // A city that is only a little too large to show its lots is shown a little cropped.
      const isNear = view.zoom > layout.parcels_from_zoom - 1;
      map.jumpTo({ ...view, zoom: isNear ? Math.max(view.zoom, layout.parcels_from_zoom) : view.zoom });
    }
    return map;
  });
  const shownMap = () => drawn(params.in).catch(() => null);

  /** Screen every lot, and show the result on the map and in the list. */
  async function screen(status, request = {}) {
    await runJob("/v1/screens", { ...request, jurisdiction: params.in }, (job) => fill(status, progress(job)));
    layoutOf.forget();
    drawn.forget();
    onScreened();
    await repaint();
  }

  function screenOffer({ parcels }) {
    return h(
      "div.stack",
      h("p.muted", `This needs a screen, which lays out and prices each of the ${count(parcels)} parcels.`),
      mayWrite() && parcels > 0 && h("div.row", action("Screen them now", screen, { class: "primary" })),
    );
  }

  function paint(map) {
    const name = colouring();
    const screened = name !== "district" && layout.screen;
    const districts = COLOURINGS.district.scheme(layout);
    const scheme = screened ? COLOURINGS[name].scheme(layout) : districts;
    // Too far out for lots, the districts keep their colours.
    const untilLots = ["step", ["zoom"], OPACITY.districts, layout.parcels_from_zoom, 0];
    map.setPaintProperty("districts", "fill-color", districts.paint);
    map.setPaintProperty("districts", "fill-opacity", screened ? untilLots : OPACITY.districts);
    map.setPaintProperty("parcels", "fill-color", screened ? scheme.paint : "#fff");
    map.setPaintProperty("parcels", "fill-opacity", screened ? OPACITY.parcels : 0);
    for (const id of ["district-codes", "district-lines"])
      map.setLayoutProperty(id, "visibility", screened ? "none" : "visible");
    // A swatch is as see-through as the fill that it stands for.
    const percent = 100 * OPACITY[screened ? "parcels" : "districts"];
    const swatches = scheme.key.map(([fill, label]) => [`color-mix(in srgb, ${fill} ${percent}%, transparent)`, label]);
    const options = Object.entries(COLOURINGS).map(([value, { label }]) => [value, label]);
    return [
      field(
        "Colour by",
        select(options, name, (colour) => change({ colour }), { "data-key": "colour" }),
      ),
      name === "district" || screened
        ? h("div.key-list", { tabindex: 0, role: "group", "aria-label": "Legend" }, legend(swatches))
        : screenOffer(layout),
      tooFar,
    ];
  }

  function repaint() {
    key.hidden = false;
    return load(key, async (isLatest) => {
      const map = await drawn(params.in);
      return map && !closed && isLatest() && paint(map);
    });
  }

  function update(next) {
    const changed = ["in", "colour"].some((name) => next[name] !== params[name]);
    params = next;
    if (changed) repaint();
  }

  const showMarks = (map) => map.setFilter("listed", ["in", ["get", "parcel_id"], ["literal", marked]]);

  async function mark(ids) {
    if (ids.join() === marked.join()) return;
    marked = ids;
    const map = await shownMap();
    if (map && !closed) showMarks(map);
  }

  /** Outline the lots of the row under the pointer, from the tiles that are already here. */
  async function point(ids) {
    const map = await shownMap();
    if (!map || closed || params.parcel) return;
    const filter = ["in", ["get", "parcel_id"], ["literal", ids]];
    const features = ids.length ? map.querySourceFeatures("place", { sourceLayer: "parcels", filter }) : [];
    map.getSource("chosen").setData({ type: "GeometryCollection", geometries: features.map((each) => each.geometry) });
  }

  /** Outline a study's site, or none, and bring it into view unless it can be seen well already. */
  async function reveal(study) {
    const map = await shownMap();
    if (!map || closed) return;
    map.getSource("chosen").setData(outlineOf(study));
    const site = study?.site;
    if (!site || (map.getBounds().contains(site.centroid) && map.getZoom() >= 15)) return;
    map.jumpTo({ center: site.centroid, zoom: Math.max(map.getZoom(), 16.5) });
  }

  async function close() {
    closed = true;
    (await ready().catch(() => null))?.remove();
  }

  return {
    element: [canvas, bar, key],
    update,
    reveal,
    mark,
    point,
    close,
    layoutOf,
    screen,
    screenOffer,
    draw: async (what) => (await shownMap()) && tool.begin(what),
  };
}
