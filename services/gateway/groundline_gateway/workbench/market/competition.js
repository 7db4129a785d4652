// Who is here: the metrics with their sample sizes, the ZIP distribution, a map and the locations.

import { change } from "../address.js";
import { path, post, readMarket } from "../api.js";
import { bars } from "../charts.js";
import { button, empty, h, outside, prose, section, table } from "../dom.js";
import { cards, figure } from "../evidence.js";
import { count } from "../format.js";
import { boundsOf, createMap } from "../maps.js";

const [MAPPED, LISTED, ZIPS] = [20_000, 15, 12];
const DOTS = {
  "circle-color": "#0072b2",
  "circle-opacity": 0.8,
  "circle-radius": 4.5,
  "circle-stroke-color": "#fff",
  "circle-stroke-width": 1,
};

function metricCards(analysis) {
  const { rating, reviews, website } = analysis.metrics;
  const sample = (id, n) => figure(analysis, `market.${id}`, count(n));
  const samples = {
    "market.rating.mean": [
      "from ",
      sample("rating.n", rating.n),
      " with a rating",
      rating.scale && h("span.axis", `, out of ${rating.scale}`),
    ],
    "market.reviews.median": ["from ", sample("reviews.n", reviews.n), " with a count"],
    "market.website.percent": [
      sample("website.with", website.with),
      " with, ",
      sample("website.without", website.without),
      " without, ",
      sample("website.unknown", website.unknown),
      " not known",
    ],
  };
  return cards(analysis, ["market.count", ...Object.keys(samples)], (id) => samples[id] && h("small", samples[id]));
}

/** A number that is no figure of the analysis, such as a field of one record. */
const plain = (number) => h("span.quoted", number == null ? "unknown" : count(number));

function zipBars(analysis) {
  const { unknown, ...known } = analysis.metrics.by_zip;
  const zips = Object.entries(known).sort((a, b) => b[1] - a[1]);
  const counted = (zip, size) => {
    const id = `market.zip.${zip}.count`;
    return id in analysis.values ? figure(analysis, id, count(size)) : plain(size);
  };
  return [
    bars(
      zips.slice(0, ZIPS).map(([zip, size]) => ({
        label: button(zip, () => change({ zip, from: null }), { class: "link" }),
        size,
        text: counted(zip, size),
      })),
    ),
    h("p.muted", zips.length > ZIPS && "These are the busiest. ", counted("unknown", unknown), " have no ZIP."),
  ];
}

const addressOf = (place) => [place.address, place.city, place.zip].filter(Boolean).join(", ");

function locationList(analysis, places, from) {
  const total = analysis.metrics.count;
  const turn = (label, to, disabled) =>
    button(label, () => change({ from: to || null }), { disabled, "data-key": label });
  return section(
    "Locations",
    table(
      "Locations",
      ["Name", "Address", "#Rating", "#Reviews", "Website", "Source"],
      places.map((place) => [
        h("span.name", outside(place.url, place.name ?? "Unnamed"), h("small", place.source_category)),
        h("span.name", addressOf(place)),
        plain(place.rating),
        plain(place.reviews),
        place.website,
        h("span.name", place.source, h("small", place.collected)),
      ]),
    ),
    total > LISTED &&
      h(
        "div.row.spread",
        h(
          "p.muted",
          h("span.axis", `${count(from + 1)} to ${count(from + places.length)} of `),
          figure(analysis, "market.count"),
        ),
        h(
          "div.row",
          turn("Previous", Math.max(from - LISTED, 0), from === 0),
          turn("Next", from + LISTED, from + LISTED >= total),
        ),
      ),
  );
}

export function competition() {
  const canvas = h("div.map");
  let ready;
  let shown = {};
  const under = (map, point) =>
    map.getLayer("dots") && shown.placed[map.queryRenderedFeatures(point, { layers: ["dots"] })[0]?.id];

  const open = () =>
    createMap(canvas, (map, point) => {
      const place = under(map, point);
      return place && [place.name ?? "Unnamed", addressOf(place), place.source];
    });

  async function plot() {
    ready ??= open();
    const map = await ready;
    const points = shown.placed.map(({ longitude, latitude }) => [longitude, latitude]);
    if (!map || !points.length || !canvas.isConnected) {
      shown.plotted = false;
      return;
    }
    const data = {
      type: "FeatureCollection",
      features: points.map((coordinates, id) => ({ type: "Feature", id, geometry: { type: "Point", coordinates } })),
    };
    if (map.getSource("dots")) map.getSource("dots").setData(data);
    else map.addLayer({ id: "dots", type: "circle", source: { type: "geojson", data }, paint: DOTS });
    map.resize().fitBounds(boundsOf(points), { padding: 36, maxZoom: 16, animate: false });
  }

  async function view(dataset, filters, asked, isLatest) {
    const locations = (paging) => post(path`/v1/markets/${dataset}/locations`, { filters, ...paging });
    const key = JSON.stringify([dataset, filters]);
    // Turning a page of the list leaves the figures and the map as they are.
    if (key !== shown.key) {
      const [analysis, all] = await Promise.all([readMarket(dataset, filters), locations({ limit: MAPPED })]);
      if (!isLatest()) return null;
      shown = { key, analysis, placed: all.filter((place) => place.longitude != null) };
    }
    const { analysis, placed } = shown;
    const { count: total, warnings } = analysis.metrics;
    const cautions = warnings.map((warning) => h("p.caution", prose(warning)));
    if (!total)
      return [
        cautions,
        empty("No business matches", "Loosen a filter. A record that lacks a filter's field never passes it."),
      ];
    const from = Number.isInteger(asked) && asked > 0 && asked < total ? asked : 0;
    const places = await locations({ limit: LISTED, offset: from });
    if (isLatest() && placed.length && !shown.plotted) {
      shown.plotted = true;
      setTimeout(plot);
    }
    return [
      metricCards(analysis),
      cautions,
      h(
        "div.aside-first.level",
        section("By ZIP", zipBars(analysis)),
        section(
          "Map",
          placed.length > 0 && canvas,
          h("p.muted", plain(placed.length), " of ", figure(analysis, "market.count"), " are on the map."),
        ),
      ),
      locationList(analysis, places, from),
    ];
  }

  return { view, close: () => ready?.then((map) => map?.remove()) };
}
