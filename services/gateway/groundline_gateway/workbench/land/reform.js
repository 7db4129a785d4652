// Trying a change to the rules on every lot.

import { change } from "../address.js";
import { path, post, readReport, runJob } from "../api.js";
import { shown } from "../document.js";
import { field, fill, form, h, progress, section, select, table } from "../dom.js";
import { downloads } from "../downloads.js";
import { count, words } from "../format.js";
import { changeLink } from "../links.js";
import { anotherSite } from "./choosing.js";

const LOTS_SHOWN = 10;
const STANDARDS = {
  max_height: "Height limit (ft)",
  max_stories: "Most storeys",
  max_far: "Floor area ratio",
  max_unit_density: "Dwellings an acre",
  max_lot_cov_bldg: "Lot coverage (%)",
  min_lot_size: "Least lot area (sq ft)",
  min_lot_size_per_unit: "Lot area a dwelling (sq ft)",
  min_setback_front: "Front setback (ft)",
  min_setback_side_int: "Side setback (ft)",
  min_setback_rear: "Rear setback (ft)",
  min_parking: "Stalls a dwelling",
};
const REMOVED = "none";
const NUMBER_OR_NONE = { pattern: "\\s*([\\d.,]+%?|[Nn]one)\\s*", title: `A number, or “${REMOVED}”` };
// The rules count a lot's stalls, and a planner thinks of those for each dwelling.
const PER_DWELLING = " * total_units";

const asStandard = (name, text) => text.replace(/[,%]/g, "") + (name === "min_parking" ? PER_DWELLING : "");
const asTyped = (standard = "") => String(standard).replace(PER_DWELLING, "");

function reformOf({ district, permit, rezone_to, ...standards }) {
  const given = Object.entries(standards).filter(([, text]) => text);
  const isRemoved = ([, text]) => text.toLowerCase() === REMOVED;
  if (!given.length && !permit && !rezone_to) throw new Error("Change a standard, permit a use, or rezone.");
  const change = {
    districts: district ? [district] : [],
    set: Object.fromEntries(
      given.filter((pair) => !isRemoved(pair)).map(([name, text]) => [name, asStandard(name, text)]),
    ),
    remove: given.filter(isRemoved).map(([name]) => name),
    permit: permit ? [permit] : [],
    ...(rezone_to && { rezone_to }),
  };
  return { name: `A reform of ${district || "every district"}`, changes: [change] };
}

/** The uses that the rules name, which are the same for every parcel. */
async function usesOf(layout, place) {
  if (!layout.any_parcel) return [];
  const { uses } = await post(path`/v1/jurisdictions/${place}/uses`, { parcel_id: layout.any_parcel }).catch(() => ({
    uses: [],
  }));
  return uses.map(({ id, name }) => [id, name]);
}

async function result(report, map) {
  const { rows } = await post(path`/v1/screens/${report.sha256}/rows`, {
    where: "units_gained > 0",
    order_by: "-units_gained",
    columns: ["parcel_id", "address", "district", "base_units", "max_units", "binding_constraint"],
    limit: LOTS_SHOWN,
  });
  map.mark(rows.map((row) => row.parcel_id));
  const cells = (row) => [
    changeLink(row.address ?? row.parcel_id, anotherSite({ parcel: row.parcel_id })),
    row.district,
    count(row.base_units),
    count(row.max_units),
    words(row.binding_constraint ?? ""),
  ];
  return [
    shown(report, "summary"),
    section(
      "The lots that gain most",
      rows.length
        ? table("Lots that gain", ["Lot", "District", "#Today", "#After", "Then limited by"], rows.map(cells))
        : h("p.muted", "No lot gains a dwelling."),
      downloads(report),
    ),
    shown(report, "breakdown"),
  ];
}

export async function reformView(layout, params, map) {
  const [report, uses] = await Promise.all([params.reformed && readReport(params.reformed), usesOf(layout, params.in)]);
  const last = report?.request.reform?.changes?.[0] ?? {};
  const districts = layout.districts.map((code) => [code, code]);
  async function tryIt(fields, status) {
    const request = { jurisdiction: params.in, reform: reformOf(fields) };
    change({ reformed: (await runJob("/v1/screens", request, (job) => fill(status, progress(job)))).sha256 });
  }
  const standard = ([name, label]) =>
    field(
      label,
      h("input", {
        type: "text",
        name,
        ...NUMBER_OR_NONE,
        value: last.remove?.includes(name) ? REMOVED : asTyped(last.set?.[name]),
      }),
    );
  return [
    section(
      "Try a reform",
      form(
        tryIt,
        h(
          "div.fields.tight",
          field("In", select([["", "Every district"], ...districts], last.districts?.[0], null, { name: "district" })),
          field("Permit", select([["", "No new use"], ...uses], last.permit?.[0], null, { name: "permit" })),
          field(
            "Rezone to",
            select([["", "No other district"], ...districts], last.rezone_to, null, { name: "rezone_to" }),
          ),
          Object.entries(STANDARDS).map(standard),
        ),
        h("p.muted", `A blank standard stays as it is. Write “${REMOVED}” to remove one.`),
        h("div.row", h("button.primary", "Screen every lot")),
      ),
    ),
    report && (await result(report, map)),
  ];
}
