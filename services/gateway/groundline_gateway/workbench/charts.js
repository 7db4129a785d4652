// Lists that explain a map or a count. A report's charts and drawings come from the server.

import { h, svg } from "./dom.js";

/** `rows` are {label, size, text}. */
export function bars(rows) {
  const longest = Math.max(...rows.map((row) => row.size)) || 1;
  const bar = (size) =>
    svg(
      "svg",
      { viewBox: `0 0 ${longest} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: `M0 0h${size}v1H0z` }),
    );
  return h(
    "ul.bars",
    rows.map(({ label, size, text }) => h("li", h("span", label), bar(size), h("span.number", text))),
  );
}

/** `entries` are [colour, label]. */
export const legend = (entries) =>
  h(
    "ul.legend",
    entries.map(([background, label]) => h("li", h("i", { style: { background } }), h("span", label))),
  );
