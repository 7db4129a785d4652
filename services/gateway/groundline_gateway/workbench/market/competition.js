// Who is here: the metrics with their sample sizes, the ZIP distribution, a map and the locations.

import { change } from "../address.js";
import { path, post } from "../api.js";
import { bars } from "../charts.js";
import { button, empty, h, outside, prose, section, table } from "../dom.js";
import { cards, figure, part, showEvidence } from "../evidence.js";
import { plain } from "../format.js";
import { boundsOf, createMap } from "../maps.js";

const [MAPPED, LISTED, ZIPS] = [20_000, 15, 12];
const DOTS = { "circle-color": "#0072b2", "circle-opacity": 0.8, "circle-radius": 4.5, "circle-stroke-color": "#fff", "circle-stroke-width": 1 };

function metricCards(analysis) {
  const { rating, reviews, website } = analysis.metrics, count = (id, n) => figure(analysis, `market.${id}`, plain(n));
  const samples = {
    "market.rating.mean": ["from ", count("rating.n", rating.n), " with a rating", rating.scale && h("span.axis", `, out of ${rating.scale}`)],
    "market.reviews.median": ["from ", count("reviews.n", reviews.n), " with a count"],
    "market.website.percent": [
      count("website.with", website.with), " with, ", count("website.without", website.without), " without, ",
      count("website.unknown", website.unknown), " not known",
    ],
  };
  return cards(analysis, ["market.count", ...Object.keys(samples)], (id) => samples[id] && h("small", samples[id]));
}

/** A count of some of the locations. */
export const among = (analysis, label, value) =>
  part(analysis, { label, value, unit: "locations", formula: "a count among the locations counted", inputs: ["market.count"] });

function zipBars(analysis) {
  const { unknown, ...known } = analysis.metrics.by_zip, zips = Object.entries(known).sort((a, b) => b[1] - a[1]);
  const rest = zips.slice(ZIPS).reduce((sum, [, count]) => sum + count, 0);
  const counted = (zip, count) => {
    const id = `market.zip.${zip}.count`;
    return figure(analysis, id in analysis.values ? id : among(analysis, `Locations in ZIP ${zip}`, count), plain(count));
  };
  return [
    bars(zips.slice(0, ZIPS).map(([zip, count]) => ({ label: button(zip, () => change({ zip, from: null }), { class: "link" }), size: count, text: counted(zip, count) }))),
    h("p.muted", rest > 0 && [figure(analysis, among(analysis, "Locations in the other ZIPs", rest), plain(rest)), " in other ZIPs, and "], counted("unknown", unknown), " with no ZIP."),
  ];
}

const addressOf = (place) => [place.address, place.city, place.zip].filter(Boolean).join(", ");

/** One field of a location's record. */
function recorded(analysis, place, name, value, unit) {
  const { confidence, dataset_sha256 } = analysis.values["market.records"], known = value != null && value !== "unknown";
  return part(analysis, {
    label: `${place.name ?? "Unnamed"}, ${name}`, kind: "fact", unit, source: place.source, collected: place.collected, dataset_sha256,
    ...(known ? { value, confidence } : { value: null, confidence: "provisional", reason: "Its record does not say." }),
  });
}

function locationList(analysis, places, from) {
  const { count } = analysis.metrics, cell = (place, name, value) => figure(analysis, recorded(analysis, place, name, value));
  const turn = (label, to, disabled) => button(label, () => change({ from: to || null }), { disabled, "data-key": label });
  return section("Locations",
    table("Locations", ["Name", "Address", "#Rating", "#Reviews", "#Website"], places.map((place) => [
      h("span.name", outside(place.url, place.name ?? "Unnamed"), h("small", place.source_category)), h("span.name", addressOf(place)),
      cell(place, "rating", place.rating), cell(place, "reviews", place.reviews), cell(place, "website", place.website),
    ])),
    count > LISTED && h("div.row.spread",
      h("p.muted", h("span.axis", `${plain(from + 1)} to ${plain(from + places.length)} of `), figure(analysis, "market.count")),
      h("div.row", turn("Previous", Math.max(from - LISTED, 0), from === 0), turn("Next", from + LISTED, from + LISTED >= count))));
}

export function competition() {
  const canvas = h("div.map");
  let ready, shown = {};
  const under = (map, point) => map.getLayer("dots") && shown.placed[map.queryRenderedFeatures(point, { layers: ["dots"] })[0]?.id];

  async function open() {
    const map = await createMap(canvas, (on, point) => {
      const place = under(on, point);
      return place && [place.name ?? "Unnamed", addressOf(place)];
    });
    map?.on("click", ({ point }) => {
      const place = under(map, point);
      if (place) showEvidence(shown.analysis, recorded(shown.analysis, place, "address", addressOf(place) || null));
    });
    return map;
  }

  async function plot() {
    const map = await (ready ??= open()), points = shown.placed.map(({ longitude, latitude }) => [longitude, latitude]);
    if (!map || !points.length || !canvas.isConnected) return void (shown.plotted = false);
    const data = { type: "FeatureCollection", features: points.map((coordinates, id) => ({ type: "Feature", id, geometry: { type: "Point", coordinates } })) };
    if (map.getSource("dots")) map.getSource("dots").setData(data);
    else map.addLayer({ id: "dots", type: "circle", source: { type: "geojson", data }, paint: DOTS });
    map.resize().fitBounds(boundsOf(points), { padding: 36, maxZoom: 16, animate: false });
  }

  async function view(dataset, filters, asked, isLatest) {
    const locations = (paging) => post(path`/v1/markets/${dataset}/locations`, { filters, ...paging }), key = JSON.stringify([dataset, filters]);
    // Turning a page of the list leaves the figures and the map as they are.
    if (key !== shown.key) {
      const [analysis, all] = await Promise.all([post(path`/v1/markets/${dataset}/metrics`, { filters }), locations({ limit: MAPPED })]);
      if (!isLatest()) return null;
      shown = { key, analysis, placed: all.filter((place) => place.longitude != null) };
    }
    const { analysis, placed } = shown, { count, warnings } = analysis.metrics;
    const cautions = warnings.map((warning) => h("p.caution", prose(warning)));
    if (!count) return [cautions, empty("No business matches", "Loosen a filter. A record that lacks a filter's field never passes it.")];
    const from = Number.isInteger(asked) && asked > 0 && asked < count ? asked : 0, places = await locations({ limit: LISTED, offset: from });
    if (isLatest() && placed.length && !shown.plotted) (shown.plotted = true), setTimeout(plot);
    return [
      metricCards(analysis),
      cautions,
      h("div.aside-first.level",
        section("By ZIP", zipBars(analysis)),
        section("Map", placed.length > 0 && canvas,
          h("p.muted", figure(analysis, among(analysis, "Locations on the map", placed.length), plain(placed.length)), " of ", figure(analysis, "market.count"), " are on the map."))),
      locationList(analysis, places, from),
    ];
  }

  return { view, close: () => ready?.then((map) => map?.remove()) };
}
