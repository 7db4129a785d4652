// The buy list: a screen's lots, ranked and filtered by the server, with those on this page marked on the map.

import { change, current, toJson } from "../address.js";
import { download, mayWrite, path, post, runJob, session } from "../api.js";
import { action, button, failure, field, fill, h, notes, progress, select } from "../dom.js";
import { count } from "../format.js";
import { changeLink } from "../links.js";
import { anotherSite } from "./choosing.js";
import { listFigures, paramsOfScreen } from "./list_figures.js";

const ROWS = 20;
const EVERY_KIND = ["exempt", "public", "many_owners", "token_price"];
// Lots are worth joining where together they can pay a tenth more than apart.
const WORTH_JOINING = "gain > 0 and gain >= value_apart / 10";
const BENEATH = ["Scheme", "Doubts"];
const SORTS = {
  Lot: "address",
  "Present use": "land_use",
  District: "district",
  "Sq ft": "lot_sqft",
  "Net new": "net_new_units",
  "Can pay": "best_land_value",
  Apart: "value_apart",
  Price: "price",
  Surplus: "surplus",
};
const CONDITIONS = {
  pencils: "It pencils",
  "existing_use == 'vacant'": "It is vacant",
  "net_new_units >= 3": "It adds three or more dwellings",
  "price <= 1m": "It costs up to $1 million",
};

const filterOf = (params) => ({
  where: params.where,
  districts: params.district ? [params.district] : [],
  within: params.area,
  include: params.all ? EVERY_KIND : [],
});

function rankingOf(params) {
  const filter = params.together ? { where: WORTH_JOINING, include: EVERY_KIND } : filterOf(params);
  return { ...filter, sort: params.sort ?? "surplus", ascending: Boolean(params.ascending) };
}

const refilter = (changes) => change({ ...changes, from: null, together: null });

function filters(screen, layout, params, map) {
  const districts = [["", "Any"], ...layout.districts.map((code) => [code, code])];
  const drawArea = async () => refilter({ area: (await map.draw("the area")) ?? current().params.area });
  return h(
    "div.card",
    h(
      "div.fields.list-filters",
      field(
        "District",
        select(districts, params.district, (district) => refilter({ district }), { "data-key": "district" }),
      ),
      field(
        "Only lots where",
        h("input", {
          type: "text",
          value: params.where,
          list: "conditions",
          placeholder: "lot_sqft > 5000 and pencils",
          "data-key": "where",
          onchange: ({ target }) => refilter({ where: target.value.trim() }),
        }),
      ),
    ),
    h(
      "datalist",
      { id: "conditions" },
      Object.entries(CONDITIONS).map(([value, label]) => h("option", { value }, label)),
    ),
    h(
      "div.row.spread",
      h(
        "label.row",
        h("input", {
          type: "checkbox",
          checked: Boolean(params.all),
          "data-key": "all",
          onchange: ({ target }) => refilter({ all: target.checked ? "yes" : null }),
        }),
        "Also exempt, public, many-owner and token-priced lots",
      ),
      params.area
        ? button("In the drawn area ×", () => refilter({ area: null }), {
            class: "change",
            "aria-label": "Undo the area",
          })
        : session.maplibre && button("Draw an area", drawArea, { class: "small" }),
    ),
    mayWrite() && listFigures(screen, map),
  );
}

/** A row of adjoining lots is named by their ids, joined. */
const lotsOf = (row) => (row.lots > 1 ? row.parcel_id.split(" + ") : [row.parcel_id]);

function heading({ text, is_number }, { sort, ascending }) {
  const column = SORTS[text];
  const sorted = column === sort;
  const resort = () =>
    change({
      sort: column,
      ascending: (sorted ? !ascending : !is_number) || null,
      from: null,
    });
  return h(
    "th",
    { class: is_number && "number", "aria-sort": sorted && (ascending ? "ascending" : "descending") },
    column ? button(text, resort, { class: "link", "data-key": `sort.${column}` }) : text,
  );
}

/** The scheme and the doubts go under each row, where they have room. */
function lotsTable({ rows, table }, screen, ranking, map) {
  const headings = table.headings.filter(({ text }) => !BENEATH.includes(text));
  function lot(row, number) {
    const cells = Object.fromEntries(table.headings.map(({ text }, index) => [text, row[index]]));
    const beneath = BENEATH.filter((text) => cells[text]).map((text) =>
      h("small", `${text}: ${cells[text].replace("\n", ", ")}`),
    );
    const [parcel, ...others] = lotsOf(rows[number]);
    const site = anotherSite({ ...paramsOfScreen(screen), parcel, with_parcels: toJson(others) });
    const cell = ({ text, is_number }, index) => {
      const [main, lesser] = cells[text].split("\n");
      const shown = index ? main : changeLink(main, site);
      return h("td", { class: is_number && "number", "data-heading": text }, shown, lesser && h("small", lesser));
    };
    return h(
      "tbody",
      { onmouseenter: () => map.point([parcel, ...others]), onmouseleave: () => map.point([]) },
      h("tr", headings.map(cell)),
      beneath.length > 0 && h("tr.doubts", h("td", { colspan: headings.length }, beneath)),
    );
  }
  return h(
    "div.scroll",
    { role: "group", "aria-label": "Lots", tabindex: 0 },
    h(
      "table.blocks.buy-list",
      h(
        "thead",
        h(
          "tr",
          headings.map((each) => heading(each, ranking)),
        ),
      ),
      table.rows.map(lot),
    ),
  );
}

function togetherButton(screen, params) {
  if (params.together) return button("Back to single lots", () => refilter({}), { class: "small" });
  const findThem = async (status) => {
    const planned = await post(path`/v1/screens/${screen}/assemblages`, filterOf(current().params));
    const { request_id, client, ...request } = planned;
    const { sha256 } = await runJob("/v1/screens", request, (job) => fill(status, progress(job)));
    change({ together: sha256, from: null });
  };
  return mayWrite() && action("Find lots worth joining", findThem, { class: "small" });
}

export async function buyList(screen, layout, params, map) {
  const url = (now) => path`/v1/screens/${now.together ?? screen.sha256}/buy-list`;
  const ranking = rankingOf(params);
  const offset = Math.max(Math.trunc(Number(params.from)) || 0, 0);
  const found = await post(url(params), { ...ranking, limit: ROWS, offset, written: true }).catch((error) => error);
  if (found instanceof Error) return [filters(screen, layout, params, map), failure(found)];
  map.mark(found.rows.flatMap(lotsOf));
  const save = (extension) => () => download(`${url(current().params)}/${extension}`, rankingOf(current().params));
  const turn = (label, to, disabled) =>
    button(label, () => change({ from: to || null }), { class: "small", disabled, "data-key": label });
  return [
    filters(screen, layout, params, map),
    h(
      "section.card",
      h(
        "div.row.spread",
        h("h2", params.together ? "Lots worth more together" : "The buy list"),
        h(
          "div.row",
          togetherButton(screen.sha256, params),
          action("PDF", save("pdf"), { class: "small" }),
          action("CSV", save("csv"), { class: "small" }),
          action("Excel", save("xlsx"), { class: "small" }),
        ),
      ),
      found.rows.length > 0 && lotsTable(found, screen, ranking, map),
      found.matched > ROWS &&
        h(
          "div.row.spread",
          h("p.muted", `${count(offset + 1)} to ${count(offset + found.rows.length)} of ${count(found.matched)}`),
          h(
            "div.row",
            turn("Previous", Math.max(offset - ROWS, 0), offset === 0),
            turn("Next", offset + ROWS, offset + ROWS >= found.matched),
          ),
        ),
      notes(found.notes),
    ),
  ];
}
