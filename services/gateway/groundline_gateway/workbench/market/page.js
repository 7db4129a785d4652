// The Market page: filters, the figures that they give, and what it takes to open.

import { change, linkTo, linkWith, settle } from "../address.js";
import { datasets, get, path } from "../api.js";
import { empty, field, fill, h, load, select } from "../dom.js";
import { sentence } from "../format.js";
import { competition } from "./competition.js";
import { filtersOf } from "./filters.js";
import { opening } from "./opening.js";

const TABS = { competition: "Who is here", opening: "What it takes to open" };

function filterBar(names, facets, categories, params) {
  const choice = (label, name, options) =>
    field(
      label,
      select([["", "Any"], ...options], params[name], (value) => change({ [name]: value, from: null }), {
        "data-key": name,
      }),
    );
  const counted = (counts, label = (name) => name) =>
    Object.entries(counts).map(([name, count]) => [name, `${label(name)} (${count.toLocaleString("en-US")})`]);
  const least = (label, name, step) =>
    field(
      label,
      h("input", {
        type: "number",
        min: 0,
        step,
        value: params[name],
        placeholder: "Any",
        "data-key": name,
        onchange: (event) => change({ [name]: event.target.value, from: null }),
      }),
    );
  const categoryName = (id) => categories.find((category) => category.id === id)?.name ?? sentence(id);
  return h(
    "div.card",
    h(
      "div.fields.filters",
      field(
        "Dataset",
        select(
          names.map((name) => [name, name]),
          params.in,
          (name) => (location.hash = linkTo("market", { in: name })),
          { "data-key": "in" },
        ),
      ),
      choice("Category", "category", [
        ...counted(facets.categories, categoryName),
        ...counted(facets.unmapped_categories),
      ]),
      choice("City", "city", counted(facets.cities)),
      choice("ZIP", "zip", counted(facets.zips)),
      choice("Website", "website", [
        ["yes", "Has one"],
        ["no", "Has none"],
        ["unknown", "Not known"],
      ]),
      least("Lowest rating", "min_rating", 0.1),
      least("Fewest reviews", "min_reviews", 1),
    ),
  );
}

export async function open(root) {
  const [sets, categories] = await Promise.all([datasets("businesses"), get("/v1/categories")]);
  if (!sets.length) {
    return void fill(
      root,
      empty(
        "No businesses are loaded",
        "Run `groundline demo` for invented ones, or upload your own list.",
        h("a.button.primary", { href: linkTo("data") }, "Load data"),
      ),
    );
  }
  const head = h("div.stack");
  const body = h("div.stack");
  const market = competition();
  const facets = new Map();
  fill(root, h("div.sheet.stack", head, body));

  async function heading(params, tab) {
    if (!facets.has(params.in)) facets.set(params.in, await get(path`/v1/markets/${params.in}/facets`));
    const { source, collected, invented } = facets.get(params.in).dataset;
    return [
      h(
        "header",
        h("h1", "Market"),
        h(
          "p.muted.name",
          collected ? `${source}, collected ${collected}` : source,
          invented && h("span.chip.invented", "invented data"),
        ),
      ),
      filterBar(
        sets.map(({ name }) => name),
        facets.get(params.in),
        categories,
        params,
      ),
      h(
        "nav.tabs",
        { "aria-label": "Topics" },
        Object.entries(TABS).map(([name, label]) =>
          h("a", { href: linkWith({ tab: name }), "aria-current": name === tab && "true", "data-key": name }, label),
        ),
      ),
    ];
  }

  return {
    update(params) {
      if (!params.in) {
        params.in = sets[0].name;
        settle({ in: params.in });
      }
      const tab = params.tab === "opening" ? "opening" : "competition";
      load(head, () => heading(params, tab));
      load(body, (isLatest) =>
        tab === "opening"
          ? opening(params, categories)
          : market.view(params.in, filtersOf(params), Number(params.from), isLatest),
      );
    },
    close: market.close,
  };
}
