// MapLibre, loaded when first needed. Without it, the map's place says how to get it.

import { credentials, session } from "./api.js";
import { empty, fill, h } from "./dom.js";

let library;
let tries = 0;

function loadLibrary() {
  document.head.prepend(h("link", { rel: "stylesheet", href: `${session.maplibre}/maplibre-gl.css` }));
  // A browser remembers that an import failed, so each new try needs an address of its own.
  return import(`${session.maplibre}/maplibre-gl.mjs${tries++ ? `?try=${tries}` : ""}`);
}

function style() {
  const bare = { version: 8, sources: {}, layers: [], transition: { duration: 0 } };
  if (!session.basemap_url) return bare;
  const basemap = { type: "raster", tiles: [session.basemap_url], tileSize: 256 };
  return { ...bare, sources: { basemap }, layers: [{ id: "basemap", type: "raster", source: "basemap" }] };
}

/** Without a graphics card, as on many remote desktops, each frame of an animation costs as much as its result. */
function drawsOnProcessor() {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const renderer = gl?.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !gl || /swiftshader|llvmpipe|basic render/i.test(renderer);
}

/** A loaded map in `container`, or null where there can be none. `describe(point)` gives the lines of a tooltip. */
export async function createMap(container, describe) {
  const none = (advice) => {
    fill(container, empty("The map is not available", `${advice} Everything else works without it.`));
    return null;
  };
  if (!session.maplibre) return none("Run `groundline workbench fetch`, which needs Node.js, and reload this page.");
  container.ariaBusy = "true";
  library ??= loadLibrary();
  const {
    Map: VectorMap,
    NavigationControl,
    ScaleControl,
  } = await library.catch(() => {
    library = null;
    container.ariaBusy = null;
    throw new Error("The map's scripts did not load.");
  });
  let map;
  try {
    map = new VectorMap({
      container,
      style: style(),
      attributionControl: false,
      dragRotate: false,
      // Shift and a click adds a lot to the site.
      boxZoom: false,
      maxZoom: 20,
      fadeDuration: 0,
      renderWorldCopies: false,
      reduceMotion: drawsOnProcessor() || undefined,
      // The key goes to the gateway alone, never to a basemap's host.
      transformRequest: (url) => (url.startsWith(`${location.origin}/v1/`) ? { url, headers: credentials() } : { url }),
    });
  } catch {
    container.ariaBusy = null;
    return none("This browser has WebGL turned off.");
  }
  map.addControl(new NavigationControl({ showCompass: false }), "bottom-right");
  map.addControl(new ScaleControl({ unit: "imperial" }), "bottom-right");
  const tip = h("div.tip", { hidden: true });
  container.append(tip, ...(session.basemap_credit ? [h("small.credit", session.basemap_credit)] : []));
  map.on("mouseout", () => (tip.hidden = true));
  map.on("mousemove", ({ point }) => {
    if (map.isMoving()) {
      tip.hidden = true;
      return;
    }
    const [title, ...lines] = describe(map, point) ?? [];
    tip.hidden = !title;
    map.getCanvas().style.cursor = title ? "pointer" : "";
    fill(
      tip,
      h("b", title),
      lines.map((line) => line && h("div", line)),
    );
    const x = Math.min(point.x + 14, container.clientWidth - tip.offsetWidth - 4);
    tip.style.translate = `${x}px ${point.y + 14}px`;
  });
  // Whether the view is still being drawn, for assistive technology and for tests.
  for (const event of ["dataloading", "movestart"]) map.on(event, () => (container.ariaBusy = "true"));
  map.on("idle", () => (container.ariaBusy = "false"));
  // A tile that fails leaves a hole, which would otherwise pass for empty land.
  const trouble = h(
    "p.caution.map-trouble",
    { role: "status", hidden: true },
    "Part of the map did not load. Move it, or reload the page.",
  );
  container.append(trouble);
  map.on("error", ({ error }) => {
    console.error(error);
    trouble.hidden = false;
  });
  map.on("movestart", () => (trouble.hidden = true));
  await map.once("load");
  return map;
}

/** Leaves out the farthest hundredth on each side, since one misplaced point would shrink all the rest to a speck. */
export function boundsOf(points) {
  const strays = Math.floor(points.length / 100);
  const [east, north] = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  return [east.at(strays), north.at(strays), east.at(-1 - strays), north.at(-1 - strays)];
}
