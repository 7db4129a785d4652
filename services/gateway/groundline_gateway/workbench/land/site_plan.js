// The dimensioned site plan: lot lines by kind, with their lengths and setbacks, and the envelope.

import { legend } from "../charts.js";
import { svg } from "../dom.js";
import { opensMark, part } from "../evidence.js";
import { plain } from "../format.js";
import { edges, fit, heading, length, outlinePath, pathOf } from "./shapes.js";

export const SIDES = { F: "front", R: "rear", I: "interior side", S: "street side", U: "unlabelled" };
const SETBACKS = { F: "front", R: "rear", I: "side_int", S: "side_ext" };

const [WIDTH, HEIGHT, MARGIN] = [340, 290, 38];
// Lot lines of one kind that turn by less than this are dimensioned as one.
const STRAIGHT = Math.PI / 9;

function runs(site) {
  const found = [];
  for (const edge of edges(site.outline, site.sides)) {
    const last = found.at(-1)?.at(-1);
    const goesOn = last?.side === edge.side && last.ends[1] === edge.ends[0] && Math.cos(last.outward - edge.outward) > Math.cos(STRAIGHT);
    if (goesOn) found.at(-1).push(edge);
    else found.push([edge]);
  }
  return found;
}

/** The rule behind a side's setback or, where several rules make it, those that the envelope was drawn from. */
function setbackOf(study, side, feet, prefix) {
  const own = study.values[`${prefix}.min_setback_${SETBACKS[side]}`], area = study.values[`${prefix}.envelope_area`] ?? study.values["envelope.area"];
  return own?.value === feet && own.unit === "ft" ? own.id : part(study, {
    label: `Setback, ${SIDES[side]}`, value: feet, unit: "ft", inputs: area.inputs, engine: area.engine, engine_version: area.engine_version,
    formula: "the largest setback that any rule may ask of this line; none where no rule sets one",
  });
}

export const lengthOf = (study, label, feet) => part(study, {
  label, value: feet, unit: "ft", formula: "its length along the boundary, in a tangent plane at the centroid",
  inputs: ["site.boundary", "site.lot_lines"], engine: "envelope", engine_version: study.engines.envelope,
});

function dimension(study, run, setbacks, prefix, { place, scale }) {
  const { side } = run[0], feet = run.reduce((sum, edge) => sum + length(edge.ends), 0), setback = setbacks[side];
  if (feet * scale < 34) return null;
  const ends = [place(run[0].ends[0]), place(run.at(-1).ends[1])], { outward } = run[run.length >> 1];
  const both = setback != null && feet * scale >= 66, gap = both ? 19 : 11;
  const [x, y] = [(ends[0][0] + ends[1][0]) / 2 + gap * Math.cos(outward), (ends[0][1] + ends[1][1]) / 2 - gap * Math.sin(outward)];
  const degrees = (Math.atan(Math.tan(heading(ends))) * 180) / Math.PI;
  const label = (subject, text, attributes) => svg("g.mark", ...opensMark(study, subject), svg("text", attributes, text));
  return svg("g", { transform: `translate(${x} ${y}) rotate(${degrees})`, "text-anchor": "middle" },
    label(lengthOf(study, `Lot line, ${SIDES[side]}`, feet), `${Math.round(feet)} ft`, { class: "strong", y: both ? -3 : 4 }),
    both && label(setbackOf(study, side, setback, prefix), `setback ${plain(setback)} ft`, { y: 11 }));
}

function scaleAndNorth(scale) {
  const feet = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]).findLast((size) => size * scale <= 56) ?? 1;
  return [
    svg("path.rule", { d: `M4 ${HEIGHT - 8}v4h${feet * scale}v-4` }),
    svg("text.axis", { x: 4, y: HEIGHT - 12 }, `${plain(feet)} ft`),
    svg("path.ink", { d: `M${WIDTH - 12} 17l5 15l-5 -4l-5 4z` }),
    svg("text", { x: WIDTH - 12, y: 12, "text-anchor": "middle" }, "N"),
  ];
}

/** The plan under a use's envelope, or else the site's. `extra(place)` draws more on it, such as a building. */
export function sitePlan(study, use, extra) {
  const { site } = study, envelope = use?.envelope ?? site.envelope, prefix = use?.envelope ? `use.${use.id}` : "any_use";
  const frame = fit(site.outline.flat(2), WIDTH, HEIGHT, MARGIN), { place } = frame, lines = runs(site);
  const said = lines.slice(0, 12).map((run) => `${SIDES[run[0].side]} ${Math.round(run.reduce((sum, edge) => sum + length(edge.ends), 0))} ft`);
  return [
    svg("svg.drawing", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": `Site plan: ${said.join(", ")}` },
      svg("path.lot", { d: outlinePath(site.outline, place) }),
      envelope?.lenient && svg("path.lenient", { d: outlinePath(envelope.lenient, place) }),
      envelope && svg("path.envelope", { d: outlinePath(envelope.strict, place) }),
      lines.map((run) => svg("path.lot-line", { class: `side-${run[0].side}`, d: pathOf([run[0].ends[0], ...run.map((edge) => edge.ends[1])], place) })),
      lines.map((run) => dimension(study, run, envelope?.setbacks ?? {}, prefix, frame)),
      extra?.(place),
      scaleAndNorth(frame.scale)),
    legend([
      ...Object.entries(SIDES).filter(([side]) => site.sides.includes(side)).map(([side, label]) => [`side-${side}`, label]),
      ...(envelope ? [["envelope", "envelope"]] : []),
      ...(envelope?.lenient ? [["lenient", "if lenient"]] : []),
    ]),
  ];
}
