// Small charts. Each bar has its figure in words beside it, so no reading depends on colour.

import { h, svg } from "./dom.js";

const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** `rows` are {label, size, text, marked}; a null size is drawn as having no end. */
export function bars(rows) {
  const longest = Math.max(...rows.map((row) => row.size ?? 0)) || 1;
  return h("ul.bars", rows.map(({ label, size, text, marked }) =>
    h("li", { class: marked && "marked" },
      h("span", label),
      h("span.track", h("i", { class: size == null && "open", style: { width: percent(size == null ? 1 : size / longest) } })),
      h("span.number", text))));
}

/** `rows` are {label, low, high, lowText, highText}: the results at each end of an input's range, drawn from `base`. */
export function tornado(rows, base) {
  const reach = Math.max(...rows.flatMap((row) => [row.low, row.high].map((end) => Math.abs((end ?? base) - base)))) || 1;
  const bar = (end, kind) => end != null && h("i", {
    class: kind,
    style: { left: percent(0.5 + Math.min(0, end - base) / reach / 2), width: percent(Math.abs(end - base) / reach / 2) },
  });
  return h("ul.tornado", rows.map(({ label, low, high, lowText, highText }) => {
    const [left, right] = (low ?? base) <= (high ?? base) ? [lowText, highText] : [highText, lowText];
    return h("li", h("span", label), h("span.number", left), h("span.track", bar(low, "low"), bar(high, "high")), h("span", right));
  }));
}

/** `entries` are [colour or class, label]. */
export const legend = (entries) =>
  h("ul.legend", entries.map(([look, label]) =>
    h("li", h("i", look.startsWith("#") ? { style: { background: look } } : { class: look }), label)));

function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4 || 1));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => (high - low) / size <= 5);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/** Columns and lines over months. A series is {values, look}. */
export function monthly(title, columns, lines, format) {
  const [width, height, left, foot] = [560, 230, 52, 34];
  const all = [...columns, ...lines].flatMap((series) => series.values), months = columns[0].values.length;
  const marks = ticks(Math.min(0, ...all), Math.max(0, ...all)), band = (width - left) / months;
  const x = (month) => left + (month + 0.5) * band;
  const y = (value) => 8 + ((marks.at(-1) - value) / (marks.at(-1) - marks[0])) * (height - foot - 8);
  const every = months > 96 ? 24 : months > 48 ? 12 : months > 18 ? 6 : 3;
  return svg("svg.chart", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    marks.map((mark) => [
      svg("path.grid", { class: mark === 0 && "zero", d: `M${left} ${y(mark)}H${width}` }),
      svg("text", { x: left - 6, y: y(mark) + 4, "text-anchor": "end" }, format(mark))]),
    columns.map(({ values, look }) => values.map((value, month) => svg("rect", {
      class: look, x: x(month) - band * 0.38, width: band * 0.76, y: y(Math.max(value, 0)), height: Math.abs(y(value) - y(0)),
    }))),
    lines.map(({ values, look }) => svg("path.line", { class: look, d: `M${values.map((value, month) => [x(month), y(value)]).join("L")}` })),
    columns[0].values.map((_, month) => month % every === 0 && svg("text", { x: x(month), y: height - 18, "text-anchor": "middle" }, month)),
    svg("text", { x: (left + width) / 2, y: height - 2, "text-anchor": "middle" }, "Months from closing"));
}

export function histogram(title, { edges, counts }, format) {
  const [width, height] = [320, 90], band = width / counts.length, most = Math.max(...counts) || 1;
  return svg("svg.chart", { viewBox: `0 0 ${width} ${height + 16}`, role: "img", "aria-label": title },
    counts.map((count, index) =>
      svg("rect.high", { x: index * band, width: band * 0.88, y: height * (1 - count / most), height: (height * count) / most })),
    svg("text", { y: height + 13 }, format(edges[0])),
    svg("text", { x: width, y: height + 13, "text-anchor": "end" }, format(edges.at(-1))));
}
