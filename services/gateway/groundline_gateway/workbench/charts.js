// Small charts. Each bar has its figure in words beside it, so no reading depends on colour.

import { h, svg } from "./dom.js";

// A click on a bar is a click on the figure that states it.
const clicks = (text) => ({ onclick: () => text.click?.() });

/** One stop for the Tab key, within which the arrow keys move from mark to mark. */
function series(marks) {
  const stopAt = (chosen) => marks.forEach((mark) => mark.setAttribute("tabindex", mark === chosen ? 0 : -1));
  function onkeydown(event) {
    const at = marks.indexOf(event.target), next = marks[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: marks.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    stopAt(next);
    next.focus();
  }
  stopAt(marks[0]);
  return svg("g", { onkeydown }, marks);
}

const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** `rows` are {label, size, text, marked}; a null size is drawn as having no end. */
export function bars(rows) {
  const longest = Math.max(...rows.map((row) => row.size ?? 0)) || 1;
  return h("ul.bars", rows.map(({ label, size, text, marked }) =>
    h("li", { class: marked && "marked" },
      h("span", label),
      h("span.track", clicks(text), h("i", { class: size == null && "open", style: { width: percent(size == null ? 1 : size / longest) } })),
      h("span.number", text))));
}

/** `rows` are {label, low, high, lowText, highText}: the results at each end of an input's range, drawn from `base`. */
export function tornado(rows, base) {
  const reach = Math.max(...rows.flatMap((row) => [row.low, row.high].map((end) => Math.abs((end ?? base) - base)))) || 1;
  const bar = (end, kind, text) => end != null && h("i", {
    class: kind, ...clicks(text),
    style: { left: percent(0.5 + Math.min(0, end - base) / reach / 2), width: percent(Math.abs(end - base) / reach / 2) },
  });
  return h("ul.tornado", rows.map(({ label, low, high, lowText, highText }) => {
    const [left, right] = (low ?? base) <= (high ?? base) ? [lowText, highText] : [highText, lowText];
    return h("li", h("span", label), h("span.number", left), h("span.track", bar(low, "low", lowText), bar(high, "high", highText)), h("span", right));
  }));
}

/** `entries` are [colour or class, label]. */
export const legend = (entries) =>
  h("ul.legend", entries.map(([look, label]) =>
    h("li", h("i", look.startsWith("#") ? { style: { background: look } } : { class: look }), h("span", label))));

function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4 || 1));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => (high - low) / size <= 5);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/** Columns and lines over months. A series is {values, look, mark}, and `mark(month)` makes a point open its evidence. */
export function monthly(title, columns, lines, format) {
  const [width, height, left, foot, least] = [innerWidth < 576 ? 330 : 660, 250, 44, 34, 14];
  const all = [...columns, ...lines].flatMap(({ values }) => values), months = columns[0].values.length;
  const scale = ticks(Math.min(0, ...all), Math.max(0, ...all)), band = (width - left) / months;
  const x = (month) => left + (month + 0.5) * band;
  const y = (value) => 8 + ((scale.at(-1) - value) / (scale.at(-1) - scale[0])) * (height - foot - 8);
  const every = months > 96 ? 24 : months > 48 ? 12 : months > 18 ? 6 : 3;
  // A short column is still `least` tall to the pointer.
  const column = ({ look, mark }) => (value, month) => {
    const size = Math.abs(y(value) - y(0)), box = (share, tall) => ({ x: x(month) - (band * share) / 2, width: band * share, y: value > 0 ? y(0) - tall : y(0), height: tall });
    return value !== 0 && svg("g.mark", ...mark(month), svg("rect.target", box(1, Math.max(size, least))), svg("rect", { class: look, ...box(0.76, size) }));
  };
  const point = ({ look, mark }) => (value, month) =>
    svg("g.mark", ...mark(month), svg("circle.target", { cx: x(month), cy: y(value), r: 5 }), svg("circle", { class: look, cx: x(month), cy: y(value), r: Math.min(2.2, band / 4) }));
  return svg("svg.chart", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": title },
    svg("g.axis",
      scale.map((tick) => [
        svg("path.grid", { class: tick === 0 && "zero", d: `M${left} ${y(tick)}H${width}` }),
        svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, format(tick))]),
      columns[0].values.map((_, month) => month % every === 0 && svg("text", { x: x(month), y: height - 18, "text-anchor": "middle" }, month)),
      svg("text", { x: (left + width) / 2, y: height - 2, "text-anchor": "middle" }, "Months from closing")),
    columns.map((each) => series(each.values.map(column(each)).filter(Boolean))),
    lines.map((each) => [
      svg("path.line", { class: each.look, d: `M${each.values.map((value, month) => [x(month), y(value)]).join("L")}` }),
      series(each.values.map(point(each)))]));
}

/** Bins that lie wholly below zero have the other colour. */
export function histogram(title, { edges, counts }, format, mark) {
  const [width, height] = [320, 90], band = width / counts.length, most = Math.max(...counts) || 1;
  const zero = (width * -edges[0]) / (edges.at(-1) - edges[0]);
  return svg("svg.chart", { viewBox: `0 0 ${width} ${height + 16}`, role: "group", "aria-label": title },
    series(counts.map((count, index) => svg("g.mark", ...mark(index),
      svg("rect.target", { x: index * band, width: band, height }),
      svg("rect", { class: edges[index + 1] <= 0 ? "low" : "high", x: index * band, width: band * 0.88, y: height * (1 - count / most), height: (height * count) / most })))),
    svg("g.axis",
      svg("text", { y: height + 13 }, format(edges[0])),
      zero > 56 && zero < width - 56 && svg("text", { x: zero, y: height + 13, "text-anchor": "middle" }, format(0)),
      svg("text", { x: width, y: height + 13, "text-anchor": "end" }, format(edges.at(-1)))));
}
