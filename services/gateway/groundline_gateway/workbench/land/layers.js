// How the parcel map's layers are drawn.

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
export const LAYERS = [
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
  // The lots on the open page of a list.
  {
    id: "listed",
    type: "line",
    "source-layer": "parcels",
    filter: false,
    layout: { "line-join": "round" },
    paint: { "line-color": "#d55e00", "line-width": byZoom(12, 5, 16, 2.5) },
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
export const CHOSEN = [
  { id: "chosen-halo", type: "line", paint: { "line-color": "#fff", "line-width": 7 } },
  { id: "chosen", type: "line", paint: { "line-color": INK, "line-width": 3 } },
];
