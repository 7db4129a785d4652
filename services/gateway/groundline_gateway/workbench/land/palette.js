// A colour of its own for each name, with neighbours kept far apart.

// Paul Tol's light scheme, which stays apart under colour blindness. It serves wherever it has enough colours.
const TOL = ["#77aadd", "#eedd88", "#ee8866", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#aaaa00"];
const LIGHTNESSES = [60, 73, 85];

/** As [hue, lightness]. */
function swatches(count) {
  const hues = Math.ceil(count / LIGHTNESSES.length);
  return LIGHTNESSES.flatMap((lightness, row) =>
    Array.from({ length: hues }, (_, step) => [((step + row / LIGHTNESSES.length) * 360) / hues, lightness]),
  );
}

function distance([hue, lightness], [otherHue, otherLightness]) {
  const turn = Math.abs(hue - otherHue);
  return Math.min(turn, 360 - turn) + 3 * Math.abs(lightness - otherLightness);
}

/** Gives [name, colour]. `touching` are pairs of names. Those with the most neighbours choose first. */
export function distinctColours(names, touching = []) {
  if (names.length <= TOL.length) return names.map((name, index) => [name, TOL[index]]);
  const neighbours = new Map(names.map((name) => [name, []]));
  for (const [one, other] of touching) {
    neighbours.get(one)?.push(other);
    neighbours.get(other)?.push(one);
  }
  const free = new Set(swatches(names.length));
  const chosen = new Map();
  for (const name of names.toSorted((a, b) => neighbours.get(b).length - neighbours.get(a).length)) {
    const beside = neighbours.get(name).filter((other) => chosen.has(other));
    const taken = beside.length ? beside.map((other) => chosen.get(other)) : [...chosen.values()];
    const room = (swatch) => Math.min(...taken.map((other) => distance(swatch, other)));
    const best = [...free].reduce((leader, swatch) => (room(swatch) > room(leader) ? swatch : leader));
    free.delete(best);
    chosen.set(name, best);
  }
  return names.map((name) => [name, `hsl(${Math.round(chosen.get(name)[0])}, 62%, ${chosen.get(name)[1]}%)`]);
}
