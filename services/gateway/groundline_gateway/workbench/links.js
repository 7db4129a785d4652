// Links that change this page's address. Each reads the address when it is used, not when it was drawn, since a field
// that is left for the link has only just put its value there.

import { linkWith } from "./address.js";
import { h } from "./dom.js";

export function changeLink(label, changes, attributes = {}) {
  const refresh = ({ currentTarget }) => (currentTarget.href = linkWith(changes));
  return h(
    "a",
    { href: linkWith(changes), onclick: refresh, onauxclick: refresh, oncontextmenu: refresh, ...attributes },
    label,
  );
}

/** `labels` are by the value that each gives the parameter `name`. `also` is changed with it. */
export const tabs = (title, name, labels, chosen, also = {}) =>
  h(
    "nav.tabs",
    { "aria-label": title },
    Object.entries(labels).map(([value, label]) =>
      changeLink(
        label,
        { ...also, [name]: value },
        { "aria-current": value === chosen && "true", "data-key": `${name}.${value}` },
      ),
    ),
  );
