// Plane geometry for the drawings. An outline is parts, of rings, of points in feet east and north.

export const segments = (ring) => ring.slice(1).map((end, index) => [ring[index], end]);

export const heading = ([start, end]) => Math.atan2(end[1] - start[1], end[0] - start[0]);

export const length = ([start, end]) => Math.hypot(end[0] - start[0], end[1] - start[1]);

export const signedArea = (ring) => segments(ring).reduce((sum, [a, b]) => sum + a[0] * b[1] - b[0] * a[1], 0) / 2;

export const pathOf = (points, place) => `M${points.map((point) => place(point).map((n) => n.toFixed(1))).join("L")}`;

export const outlinePath = (outline, place) => outline.flat().map((ring) => `${pathOf(ring, place)}Z`).join("");

/** Each boundary segment, with its `Side` letter and the heading that points out of the lot. */
export function edges(outline, sides = "") {
  let index = 0;
  return outline.flatMap((part) => part.flatMap((ring, depth) => {
    const turn = signedArea(ring) > 0 === (depth === 0) ? -Math.PI / 2 : Math.PI / 2;
    return segments(ring).map((ends) => ({ ends, side: sides[index++], outward: heading(ends) + turn }));
  }));
}

/** The part of an outline that lies furthest towards `direction` and has the given area. */
export function slice(outline, direction, area) {
  const reach = ([x, y]) => x * Math.cos(direction) + y * Math.sin(direction);
  const beyond = (limit) => outline.map((part) => part.map((ring) => {
    const kept = segments(ring).flatMap(([a, b]) => {
      const [from, to] = [reach(a) - limit, reach(b) - limit], share = from / (from - to);
      return [...(from >= 0 ? [a] : []), ...(from * to < 0 ? [a.map((n, axis) => n + share * (b[axis] - n))] : [])];
    });
    return kept.length ? [...kept, kept[0]] : kept;
  }).filter((ring) => ring.length > 3)).filter((part) => part.length);
  const areaOf = (parts) => parts.flatMap((part) => part.map((ring, depth) => (depth ? -1 : 1) * Math.abs(signedArea(ring)))).reduce((a, b) => a + b, 0);
  const reaches = outline.flat(2).map(reach);
  let [low, high] = [Math.min(...reaches), Math.max(...reaches)];
  for (let step = 0; step < 30; step++) {
    const middle = (low + high) / 2;
    if (areaOf(beyond(middle)) > area) low = middle;
    else high = middle;
  }
  return beyond(low);
}

/** A function that places points in a frame, centred and as large as the margin allows, and its scale. */
export function fit(points, width, height, margin) {
  const [[west, east], [south, north]] = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))));
  const scale = Math.min((width - 2 * margin) / Math.max(east - west, 1), (height - 2 * margin) / Math.max(north - south, 1));
  return { scale, place: ([x, y]) => [width / 2 + (x - (west + east) / 2) * scale, height / 2 - (y - (south + north) / 2) * scale] };
}

/** Between an outline's feet and longitude and latitude, by WGS84's radii at its origin. */
export function tangentPlane([longitude, latitude]) {
  const [feetPerDegree, squared, radians] = [365_221.43, 0.00669438, (latitude * Math.PI) / 180];
  const flattened = 1 - squared * Math.sin(radians) ** 2;
  const [east, north] = [(feetPerDegree * Math.cos(radians)) / flattened ** 0.5, (feetPerDegree * (1 - squared)) / flattened ** 1.5];
  return {
    toDegrees: ([x, y]) => [longitude + x / east, latitude + y / north],
    toFeet: ([x, y]) => [(x - longitude) * east, (y - latitude) * north],
  };
}
