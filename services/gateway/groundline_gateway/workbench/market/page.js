// The Market page: filters, the figures that they give, and what it takes to open.

import { current, linkTo, settle } from "../address.js";
import { datasets, get, mayWrite, path, post, runJob } from "../api.js";
import { empty, fill, h, load } from "../dom.js";
import { tabs } from "../links.js";
import { saveScenario } from "../projects/saving.js";
import { competition } from "./competition.js";
import { filterBar } from "./filter_bar.js";
import { filtersOf } from "./filters.js";
import { opening, researchRequest } from "./opening.js";

const MENU_ENTRIES = 50_000;

export async function open(root) {
  const [sets, categories] = await Promise.all([datasets("businesses"), get("/v1/categories")]);
  if (!sets.length) {
    const offer = mayWrite() && h("a.button.primary", { href: linkTo("data") }, "Load data");
    return void fill(root, empty("No businesses are loaded", "A market is counted from a list of businesses.", offer));
  }
  const topics = { competition: "Who is here", opening: "What it takes to open", ...(mayWrite() && { save: "Save" }) };
  const head = h("div.stack");
  const body = h("div.stack");
  const market = competition();
  fill(root, h("div.sheet.stack", head, body));

  async function heading(params, tab) {
    const facetsUnder = (filters) => post(path`/v1/markets/${params.in}/facets`, { filters, limit: MENU_ENTRIES });
    // Where a filter is refused, the menus must stay so that it can be mended. The body says what is wrong.
    const facets = await facetsUnder(filtersOf(params)).catch(() => facetsUnder({}));
    const { source, collected, invented } = facets.dataset;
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
        facets,
        categories,
        params,
      ),
      tabs("Topics", "tab", topics, tab),
    ];
  }

  function view(params, tab, isLatest) {
    if (tab === "opening") return opening(params, categories);
    if (tab === "competition") return market.view(params.in, filtersOf(params), Number(params.from), isLatest);
    const research = async () =>
      (await runJob("/v1/research", await researchRequest(current().params, categories))).sha256;
    return saveScenario("market", [params.category, params.city ?? params.in].filter(Boolean).join(" in "), research);
  }

  return {
    update(params) {
      if (!params.in) {
        params.in = sets[0].name;
        settle({ in: params.in });
      }
      const tab = Object.hasOwn(topics, params.tab) ? params.tab : "competition";
      load(head, () => heading(params, tab));
      load(body, (isLatest) => view(params, tab, isLatest));
    },
    close: market.close,
  };
}
