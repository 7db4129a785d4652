// The massing in three dimensions: the envelope up to the height limit, and within it a block of the scheme's size.

import { fill, h, svg } from "../dom.js";
import { figure } from "../evidence.js";
import { edges, fit, length, outlinePath, pathOf, slice } from "./shapes.js";

const [WIDTH, HEIGHT] = [340, 262];
const TILT = Math.PI / 6;

function view(bearing) {
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  const depth = ([x, y]) => x * sin + y * cos;
  return {
    depth,
    project: ([x, y], z) => [x * cos - y * sin, depth([x, y]) * Math.sin(TILT) + z * Math.cos(TILT)],
    // How squarely a wall faces the viewer: above zero it can be seen.
    facing: (outward) => -depth([Math.cos(outward), Math.sin(outward)]),
  };
}

function block({ outline, storeys, storeyHeight }, camera, at) {
  const top = storeys * storeyHeight, middle = ({ ends }) => camera.depth(ends[0]) + camera.depth(ends[1]);
  const walls = edges(outline).filter((edge) => camera.facing(edge.outward) > 0).sort((a, b) => middle(b) - middle(a));
  return [
    walls.map(({ ends: [a, b], outward }) => [
      svg("path.wall", { d: `M${[at(0)(a), at(0)(b), at(top)(b), at(top)(a)].join("L")}Z`, fill: `hsl(36 62% ${52 + 22 * camera.facing(outward)}%)` }),
      svg("path.storey", { d: Array.from({ length: storeys - 1 }, (_, floor) => pathOf([a, b], at((floor + 1) * storeyHeight))).join("") }),
    ]),
    svg("path.roof", { d: outlinePath(outline, at(top)) }),
  ];
}

function draw(site, envelope, limit, building, bearing) {
  const camera = view(bearing), tallest = Math.max(limit ?? 0, building ? building.storeys * building.storeyHeight : 0);
  const corners = [...site.outline.flat(2).map((p) => camera.project(p, 0)), ...envelope.flat(2).map((p) => camera.project(p, tallest))];
  const { place } = fit(corners, WIDTH, HEIGHT, 14), at = (z) => (point) => place(camera.project(point, z));
  const posts = envelope.flat(2).map((point) => `M${at(0)(point)}L${at(limit ?? 0)(point)}`);
  return [
    svg("path.lot", { d: outlinePath(site.outline, at(0)) }),
    edges(site.outline, site.sides).map(({ ends, side }) => svg("path.lot-line", { class: `side-${side}`, d: pathOf(ends, at(0)) })),
    svg("path.envelope", { d: outlinePath(envelope, at(0)) }),
    limit && posts.length <= 24 && svg("path.limit", { d: posts.join("") }),
    building && block(building, camera, at),
    limit && svg("path.limit.lid", { d: outlinePath(envelope, at(limit)) }),
  ];
}

export function massing(study, use) {
  const envelope = use.envelope.strict;
  const id = (name) => `use.${use.id}.${name}`, number = (name) => study.values[name]?.value;
  const lines = edges(study.site.outline, study.site.sides).sort((a, b) => length(b.ends) - length(a.ends));
  const front = (lines.find((edge) => edge.side === "F") ?? lines[0]).outward;
  const [storeys, footprint, feet, floors] = ["storeys", "footprint", "max_height", "max_stories"].map((name) => number(id(name)));
  const storeyHeight = number(`${use.product}.storey_height`), limit = feet || floors * storeyHeight || null;
  const building = storeys > 0 && footprint > 0 && storeyHeight > 0 && { outline: slice(envelope, front, footprint), storeys, storeyHeight };
  const picture = svg("svg.drawing", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Massing of ${use.name}` });
  const turn = (degrees) => fill(picture, draw(study.site, envelope, limit, building, -front - Math.PI / 2 + (degrees * Math.PI) / 180));
  return [
    turn(35),
    h("input", { type: "range", min: -145, max: 215, value: 35, "aria-label": "Turn the massing", oninput: (event) => turn(event.target.value) }),
    h("p.muted",
      building && [figure(study, id("storeys")), " on ", figure(study, id("footprint")), ": a size, not a design. "],
      limit && ["The dashes are the limit of ", figure(study, id(feet ? "max_height" : "max_stories")), "."]),
  ];
}
