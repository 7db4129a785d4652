// Who is here: the metrics with their sample sizes, the ZIP distribution, a map and the locations.

import { change } from "../address.js";
import { path, post } from "../api.js";
import { bars } from "../charts.js";
import { button, empty, h, notes, outside, section, table } from "../dom.js";
import { cards, figure } from "../evidence.js";
import { amount, plain } from "../format.js";
import { boundsOf, createMap } from "../maps.js";

const [MAPPED, LISTED, ZIPS] = [20_000, 25, 12];
const DOTS = { "circle-color": "#0072b2", "circle-opacity": 0.8, "circle-radius": 4.5, "circle-stroke-color": "#fff", "circle-stroke-width": 1 };

function metricCards(analysis) {
  const { rating, reviews, website } = analysis.metrics, count = (id, n) => figure(analysis, `market.${id}`, plain(n));
  const samples = {
    "market.rating.mean": ["from ", count("rating.n", rating.n), " with a rating", rating.scale && `, out of ${rating.scale}`],
    "market.reviews.median": ["from ", count("reviews.n", reviews.n), " with a count"],
    "market.website.percent": [
      count("website.with", website.with), " with, ", count("website.without", website.without), " without, ",
      count("website.unknown", website.unknown), " not known",
    ],
  };
  return cards(analysis, ["market.count", ...Object.keys(samples)], (id) => samples[id] && h("small", samples[id]));
}

function zipBars(analysis) {
  const { unknown, ...known } = analysis.metrics.by_zip, zips = Object.entries(known).sort((a, b) => b[1] - a[1]);
  const rest = zips.slice(ZIPS).reduce((sum, [, count]) => sum + count, 0);
  const counted = (zip, count) => figure(analysis, `market.zip.${zip}.count`, plain(count));
  return [
    bars(zips.slice(0, ZIPS).map(([zip, count]) => ({ label: button(zip, () => change({ zip }), { class: "link" }), size: count, text: counted(zip, count) }))),
    h("p.muted", rest > 0 && `${plain(rest)} more are in ${plain(zips.length - ZIPS)} other ZIPs. `, counted("unknown", unknown), " with no ZIP."),
  ];
}

const locationTable = (locations) => table("Locations", ["Name", "Address", "#Rating", "#Reviews", "Website"], locations.map((place) => [
  [outside(place.url, place.name ?? "Unnamed"), h("small", place.source_category)],
  [place.address, place.city, place.zip].filter(Boolean).join(", "),
  amount(place.rating), amount(place.reviews), place.website,
]));

export function competition() {
  const canvas = h("div.map");
  let ready;

  async function plot(locations) {
    const map = await (ready ??= createMap(canvas, (on, point) => {
      const place = on.getLayer("dots") && on.queryRenderedFeatures(point, { layers: ["dots"] })[0]?.properties;
      return place && [place.name ?? "Unnamed", place.address];
    }));
    if (!map) return;
    const features = locations.map(({ longitude, latitude, name, address }) =>
      ({ type: "Feature", geometry: { type: "Point", coordinates: [longitude, latitude] }, properties: { name, address } }));
    const data = { type: "FeatureCollection", features };
    if (map.getSource("dots")) map.getSource("dots").setData(data);
    else map.addLayer({ id: "dots", type: "circle", source: { type: "geojson", data }, paint: DOTS });
    map.resize().fitBounds(boundsOf(features.map(({ geometry }) => geometry.coordinates)), { padding: 36, maxZoom: 16, animate: false });
  }

  async function view(dataset, filters, isLatest) {
    const [analysis, locations] = await Promise.all([
      post(path`/v1/markets/${dataset}/metrics`, { filters }),
      post(path`/v1/markets/${dataset}/locations`, { filters, limit: MAPPED }),
    ]);
    if (!isLatest()) return null;
    const { count, warnings } = analysis.metrics, placed = locations.filter((place) => place.longitude != null);
    if (!count) return [notes(warnings), empty("No business matches", "Loosen a filter. A record that lacks a filter's field never passes it.")];
    if (placed.length) setTimeout(() => plot(placed));
    return [
      metricCards(analysis),
      notes(warnings),
      h("div.aside-first",
        section("By ZIP", zipBars(analysis)),
        section("Map", placed.length > 0 && canvas, h("p.muted", `${plain(placed.length)} of ${plain(count)} are on the map.`))),
      section(count > LISTED ? `The first ${LISTED} of ${plain(count)}` : "Locations", locationTable(locations.slice(0, LISTED))),
    ];
  }

  return { view, close: () => ready?.then((map) => map?.remove()) };
}
