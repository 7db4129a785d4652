// Drawing a polygon on the map, corner by corner.

import { button, fill, h } from "../dom.js";

const ORANGE = "#d55e00";

export function drawingTool(map, bar) {
  let corners = null;
  let finished;
  let what;
  const ring = () => [...corners, ...corners.slice(0, 1)];
  map.addSource("sketch", { type: "geojson", data: { type: "LineString", coordinates: [] } });
  map.addLayer({ id: "sketch", type: "line", source: "sketch", paint: { "line-color": ORANGE, "line-width": 2.5 } });
  map.addLayer({
    id: "corners",
    type: "circle",
    source: "sketch",
    paint: { "circle-color": ORANGE, "circle-radius": 4 },
  });

  function show() {
    map.getSource("sketch").setData({ type: "LineString", coordinates: corners ? ring() : [] });
    map.doubleClickZoom[corners ? "disable" : "enable"]();
    bar.hidden = !corners;
    if (!corners) return;
    fill(
      bar,
      h("span", `Click each corner of ${what}.`),
      button("Finish", () => end(`POLYGON((${ring().map((corner) => corner.join(" "))}))`), {
        class: "primary",
        disabled: corners.length < 3,
      }),
      button("Undo", () => show(corners.pop()), { disabled: !corners.length }),
      button("Cancel", () => end(null)),
    );
  }

  function end(polygon) {
    corners = null;
    show();
    finished(polygon);
  }

  return {
    isActive: () => corners !== null,
    add({ lng, lat }) {
      corners.push([lng.toFixed(7), lat.toFixed(7)].map(Number));
      show();
    },
    /** Resolves to the polygon as WKT, or to null where it is cancelled. */
    begin(name) {
      if (corners) end(null);
      [corners, what] = [[], name];
      show();
      bar.scrollIntoView({ block: "nearest" });
      return new Promise((resolve) => (finished = resolve));
    },
  };
}
