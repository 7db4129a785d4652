// Loading a file: upload it, confirm the guessed columns, watch the ingest, and read its report.

import { linkTo, prefixed } from "../address.js";
import { post, runJob, upload } from "../api.js";
import { facts, failure, field, fill, h, loading, notes, progress, section, select } from "../dom.js";
import { count, echoed, sentence, words } from "../format.js";

// The page that shows each kind of dataset.
export const PAGES = { jurisdiction: "land", businesses: "market" };

// The label of each file that a format takes, by role.
const FORMATS = {
  businesses: {
    label: "Businesses",
    table: true,
    files: { businesses: "File (CSV, Excel, Parquet or GeoJSON)" },
    hint: "A row for each location. You confirm its columns before anything is loaded.",
  },
  sales: {
    label: "Sales",
    table: true,
    files: { sales: "File (CSV, Excel, Parquet or GeoJSON)" },
    hint: "Give it a jurisdiction's name, and that jurisdiction's lots are valued from it.",
  },
  ozfs: {
    label: "Zoning and parcels (OZFS)",
    files: { zoning: "The .zoning file", parcels: "The .parcel file" },
    hint: "A feed in the Open Zoning Feed Specification.",
  },
  folder: {
    label: "Zoning and parcels (a bundle)",
    files: { folder: "Folder" },
    hint: "The folder with jurisdiction.yaml and the map's layers. Under a shipped bundle's name, the layers alone will do.",
  },
};

const submitting = (work) => ({
  onsubmit: (event) => {
    event.preventDefault();
    work();
  },
});

/** A folder's files by their paths within it. Hidden ones, such as a version control system's, stay behind. */
const byPath = (files) =>
  [...files]
    .map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file])
    .filter(([path]) => !/(^|\/)\./.test(path));

const isEmpty = (detail) => detail === null || (typeof detail === "object" && Object.keys(detail).length === 0);

/** The ingest report's fields depend on the format, so they are shown as they come, with a line for each thing in a list. */
function described(detail, nested = false) {
  if (isEmpty(detail)) return null;
  if (typeof detail !== "object") return typeof detail === "number" ? count(detail) : echoed(detail);
  if (Array.isArray(detail))
    return detail.map((item, index) =>
      typeof item === "object" ? h("p", described(item)) : [index > 0 && "; ", described(item)],
    );
  const entries = Object.entries(detail).filter(([, item]) => !isEmpty(item));
  if (nested)
    return entries.map(([name, item], index) => [index > 0 && ", ", `${words(name)} = `, described(item, true)]);
  return h(
    "span.dotted",
    entries
      .toSorted(([a], [b]) => (b === "name") - (a === "name"))
      .map(([name, item]) =>
        h(
          "span",
          h("span.muted", `${sentence(name)}: `),
          name === "name" ? h("b", described(item, true)) : described(item, true),
        ),
      ),
  );
}

const ingestReport = ({ name, kind, rows, sha256, warnings, details }) => [
  h(
    "p.verdict",
    { role: "status" },
    `Loaded ${count(rows)} ${rows === 1 ? "row" : "rows"} as the ${kind} dataset ${name}. `,
    kind in PAGES && h("a", { href: linkTo(PAGES[kind], { in: name }) }, "Open it"),
  ),
  notes(warnings),
  facts([
    ...Object.entries(details).map(([key, detail]) => [sentence(key), described(detail)]),
    ["SHA-256", h("code", sha256)],
  ]),
];

function columnForm(preview, confirm) {
  const examples = new Map(preview.columns);
  const chosen = {};
  const options = [["", "Not in the file"], ...preview.columns.map(([heading]) => [heading, heading])];
  const control = ({ field: name, required, column }) => {
    const sample = h("small", examples.get(column)?.join(" · "));
    const choose = (heading) => {
      chosen[name] = heading;
      fill(sample, examples.get(heading)?.join(" · "));
    };
    return h(
      "div",
      field(sentence(name) + (required ? " (required)" : ""), select(options, column, choose, { required, name })),
      sample,
    );
  };
  const { found = [], absent = [] } = Object.groupBy(preview.fields, ({ column, required }) =>
    column || required ? "found" : "absent",
  );
  return h(
    "form.stack",
    submitting(() => confirm(prefixed("map", chosen))),
    h("h3", "Confirm the columns"),
    h("div.fields.columns", found.map(control)),
    absent.length > 0 &&
      h(
        "details",
        h("summary", `${absent.length} fields were not found`),
        h("div.fields.columns", absent.map(control)),
      ),
    h("div.row", h("button.primary", "Load these columns")),
  );
}

export function uploader(onLoaded) {
  const form = h("div");
  const step = h("div.stack.next");
  const status = h("div.stack");
  const attempt = (work) => work().catch((error) => fill(status, failure(error)));

  async function ingest(request) {
    fill(status, loading("Starting"));
    const outcome = await runJob("/v1/ingests", request, (job) => fill(status, progress(job)));
    fill(status);
    fill(step, h("h3", "Ingest report"), ingestReport(outcome));
    onLoaded();
  }

  async function begin(format, name, inputs, options) {
    fill(step);
    const chosen = inputs.flatMap(([role, input]) =>
      input.webkitdirectory ? byPath(input.files) : [[role, input.files[0]]],
    );
    const files = {};
    for (const [done, [role, file]] of chosen.entries()) {
      fill(
        status,
        progress({
          stages: [],
          progress: { phase: `Uploading ${file.name}`, done, total: chosen.length > 1 && chosen.length },
        }),
      );
      files[role] = await upload(file);
    }
    if (!FORMATS[format].table) return ingest({ format, name, files });
    const preview = await post("/v1/columns", { format, file: Object.values(files)[0] });
    fill(status);
    fill(
      step,
      columnForm(preview, (columns) =>
        attempt(() => ingest({ format, name, files, options: { ...options, ...columns } })),
      ),
    );
  }

  function choose(format) {
    fill(step);
    fill(status);
    const name = h("input", {
      type: "text",
      required: true,
      pattern: "[A-Za-z0-9][A-Za-z0-9._\\-]{0,63}",
      title: "Letters, digits, dots and hyphens",
    });
    const collected = h("input", { type: "date" });
    const inputs = Object.keys(FORMATS[format].files).map((role) => [
      role,
      h("input", { type: "file", required: true, webkitdirectory: role === "folder" }),
    ]);
    const options = Object.entries(FORMATS).map(([value, { label }]) => [value, label]);
    const start = () => begin(format, name.value, inputs, collected.value ? { collected: collected.value } : {});
    fill(
      form,
      h(
        "form.stack",
        submitting(() => attempt(start)),
        h(
          "div.pair",
          field("Kind", select(options, format, choose, { "data-key": "kind" })),
          field("Name", name),
          FORMATS[format].table && field("Collected on (optional)", collected),
        ),
        h(
          "div.pair",
          inputs.map(([role, input]) => field(FORMATS[format].files[role], input)),
        ),
        h("p.muted", FORMATS[format].hint),
        h("div.row", h("button.primary", "Upload")),
      ),
    );
  }

  choose("businesses");
  return section("Load a file", form, step, status);
}
