// The market's filters. Each menu counts what would be left under the other filters.

import { change, fromJson, linkTo } from "../address.js";
import { button, field, h, select } from "../dom.js";
import { count, sentence } from "../format.js";

const WEBSITES = [
  ["yes", "Has one"],
  ["no", "Has none"],
  ["unknown", "Not known"],
];
// Filters that arrive with a reopened report, and have no field here.
const WITHOUT_A_FIELD = {
  near: (circle) => `Within ${count(fromJson(circle)?.radius ?? 0)} ft of a point`,
  neighbourhood: (name) => `In ${name}`,
  max_rating: (rating) => `Rated at most ${rating}`,
  max_reviews: (reviews) => `At most ${reviews} reviews`,
};

const set = (name) => (value) => change({ [name]: value, from: null, ...(name === "near" && { more: null }) });

export function filterBar(names, facets, categories, params) {
  function menu(label, name, options) {
    // A filter that is applied always shows, even where nothing passes it.
    const applied = params[name] && !options.some(([value]) => value === params[name]);
    const all = [["", "Any"], ...(applied ? [[params[name], params[name]]] : []), ...options];
    return field(label, select(all, params[name], set(name), { "data-key": name }));
  }
  const counted = (counts = {}, label = (name) => name) =>
    Object.entries(counts)
      .map(([name, number]) => [name, `${label(name)} (${count(number)})`])
      .sort(([, one], [, other]) => one.localeCompare(other));
  const typed = (label, name, attributes) =>
    field(
      label,
      h("input", {
        value: params[name],
        placeholder: "Any",
        "data-key": name,
        onchange: ({ target }) => set(name)(target.value.trim()),
        ...attributes,
      }),
    );
  const categoryName = (id) => categories.find((category) => category.id === id)?.name ?? sentence(id);
  const others = Object.entries(WITHOUT_A_FIELD)
    .filter(([name]) => params[name])
    .map(([name, label]) => button(`${label(params[name])} ×`, () => set(name)(null), { class: "change" }));
  const dataset = select(
    names.map((name) => [name, name]),
    params.in,
    (name) => (location.hash = linkTo("market", { in: name, project: params.project })),
    { "data-key": "in" },
  );
  return h(
    "div.card",
    h(
      "div.fields.filters",
      field("Dataset", dataset),
      menu("Category", "category", [
        ...counted(facets.categories, categoryName),
        ...counted(facets.unmapped_categories),
      ]),
      typed("Words in the name", "name", { type: "text", maxlength: 256 }),
      (params.state || Object.keys(facets.states ?? {}).length > 0) && menu("State", "state", counted(facets.states)),
      menu("City", "city", counted(facets.cities)),
      menu("ZIP", "zip", counted(facets.zips)),
      menu("Website", "website", WEBSITES),
      typed("Lowest rating", "min_rating", { type: "number", min: 0, step: 0.1 }),
      typed("Fewest reviews", "min_reviews", { type: "number", min: 0, step: 1 }),
    ),
    others.length > 0 && h("div.row", others),
  );
}
