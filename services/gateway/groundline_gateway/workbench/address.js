// The address bar is the state: `#/land?in=demo&parcel=12`. So every view can be shared, and Back works.

export function current() {
  const [, page, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { page: page || "land", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function linkTo(page, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== ""));
  return `#/${page}${query.size ? `?${query}` : ""}`;
}

/** This page's address with some parameters changed. An empty value removes one. */
export const linkWith = (changes) => linkTo(current().page, { ...current().params, ...changes });

export function change(changes) {
  location.hash = linkWith(changes);
}

/** Fill in a default without adding to the history. */
export function settle(changes) {
  history.replaceState(null, "", linkWith(changes));
}

/** A structured value as one parameter. An empty one is left out. */
export const toJson = (value) => (value && Object.keys(value).length ? JSON.stringify(value) : null);

export function fromJson(text) {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    throw new Error("This link is incomplete. Copy the whole of it again.");
  }
}

/** The parameters named `prefix.name`, by name. */
export function under(prefix, params) {
  const named = Object.entries(params).filter(([name]) => name.startsWith(`${prefix}.`));
  return Object.fromEntries(named.map(([name, value]) => [name.slice(prefix.length + 1), value]));
}

export const prefixed = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]));

/** Changes that remove every parameter named `prefix.name`. */
export const without = (prefix) =>
  Object.fromEntries(Object.keys(under(prefix, current().params)).map((name) => [`${prefix}.${name}`, null]));
