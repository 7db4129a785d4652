// Loading a file: upload it, confirm the guessed columns, and watch the ingest.
// It is all one form, read afresh at each press, so what is loaded is what is on the screen.

import { datasets, followJob, get, post, upload } from "../api.js";
import { button, failure, field, fill, form, h, loading, progress, section, select } from "../dom.js";
import { count, sentence } from "../format.js";
import { columnFields } from "./columns.js";
import { FORMATS, optionFields } from "./formats.js";
import { ingestReport } from "./ingest_report.js";

// The last load, so that its progress and its report are still here after a visit to another page.
const LAST_JOB = "groundline.load";

/** A folder's files by their paths within it. Hidden ones, such as a version control system's, stay behind. */
const byPath = (files) =>
  [...files]
    .map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file])
    .filter(([path]) => !/(^|\/)\./.test(path));

async function uploaded(inputs, status) {
  const chosen = inputs.flatMap(([role, input]) =>
    input.webkitdirectory ? byPath(input.files) : [[role, input.files[0]]],
  );
  const files = {};
  for (const [done, [role, file]] of chosen.entries()) {
    const total = chosen.length > 1 && chosen.length;
    fill(status, progress({ stages: [], progress: { phase: `Uploading ${file.name}`, done, total } }));
    files[role] = await upload(file);
  }
  return files;
}

async function mayReplace(kind, name) {
  const existing = (await datasets(kind)).find((entry) => entry.name === name);
  const about = existing && `${existing.dataset.source}, ${count(existing.rows)} rows`;
  return !existing || confirm(`Replace the ${kind} dataset “${name}” (${about})? It can be put back afterwards.`);
}

/** A control for what the file left open. It is part of the form, so the next press sends its answer. */
function questionField({ option, choices = [] }) {
  const options = choices.map(({ value, label }) => [value, label || (value === "true" ? "Yes" : value)]);
  const label = option === "force" ? "Load it all the same" : sentence(option.replace("map.", "column for "));
  if (choices.length === 0) return field(label, h("input", { type: "text", name: option, required: true }));
  return field(label, select([["", "Choose"], ...options], "", null, { name: option, required: true }));
}

export function uploader(onLoaded) {
  const place = h("div");
  const result = h("div.stack.next");

  async function watch(jobId) {
    fill(result, loading("Starting"));
    const outcome = await followJob(jobId, (job) => fill(result, progress(job)));
    fill(result, h("h3", "Ingest report"), ingestReport(outcome, onLoaded));
    onLoaded();
  }

  async function draw(format) {
    const { kind, table, files: roles, hint } = FORMATS[format];
    const columns = h("div.stack");
    const questions = h("div.fields");
    const send = h("button.primary", "Upload");
    // What has been uploaded, until another file is chosen.
    let files;

    function forgetColumns() {
      fill(columns);
      send.textContent = "Upload";
    }

    function forgetFiles() {
      files = null;
      fill(questions);
      forgetColumns();
    }

    const inputs = Object.keys(roles).map((role) => [
      role,
      h("input", { type: "file", required: true, webkitdirectory: role === "folder", onchange: forgetFiles }),
    ]);

    async function next({ name, ...fields }, status) {
      const options = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ""));
      // The last load's report would otherwise seem to be of this file.
      fill(result);
      files ??= await uploaded(inputs, status);
      if (table && !columns.hasChildNodes()) {
        fill(columns, columnFields(await post("/v1/columns", { format, file: Object.values(files)[0], options })));
        send.textContent = "Load these columns";
        return;
      }
      if (!(await mayReplace(kind, name))) return;
      const changed = [...columns.querySelectorAll("select[data-changed]")].map((menu) => [
        `map.${menu.dataset.field}`,
        menu.value,
      ]);
      const request = { format, name, files, options: { ...Object.fromEntries(changed), ...options } };
      const { job_id } = await post("/v1/ingests", request);
      sessionStorage.setItem(LAST_JOB, job_id);
      await watch(job_id).finally(() => result.querySelector("progress, .loading") && fill(result));
      place.querySelector("form")?.reset();
      forgetFiles();
    }

    const asking = (fields, status) =>
      next(fields, status).catch((error) => {
        if (error.question) {
          questions.querySelector(`[name="${CSS.escape(error.question.option)}"]`)?.parentElement.remove();
          questions.append(questionField(error.question));
        }
        throw error;
      });

    const name = h("input", {
      type: "text",
      name: "name",
      required: true,
      pattern: "\\s*[A-Za-z0-9][A-Za-z0-9._\\-]{0,63}\\s*",
      title: "Letters, digits, dots and hyphens, with no spaces",
    });
    const kinds = Object.entries(FORMATS).map(([value, { label }]) => [value, label]);
    const options = h("div.fields.tight", { onchange: forgetColumns });
    fill(
      place,
      form(
        asking,
        h(
          "div.pair",
          field("Kind", select(kinds, format, draw, { "data-key": "kind" })),
          field("Name", name),
          table &&
            format !== "rents" &&
            field("Collected on (optional)", h("input", { type: "date", name: "collected" })),
        ),
        h(
          "div.pair",
          inputs.map(([role, input]) => field(roles[role], input)),
        ),
        h("p.muted", hint),
        table && h("details", h("summary", "How to read it"), options),
        columns,
        questions,
        h("div.row", send),
      ),
    );
    if (table)
      fill(options, optionFields(format, ...(await Promise.all([datasets("jurisdiction"), get("/v1/categories")]))));
  }

  draw("businesses");
  const last = sessionStorage.getItem(LAST_JOB);
  const dismiss = () => fill(result, sessionStorage.removeItem(LAST_JOB));
  if (last)
    watch(last).catch((error) =>
      fill(result, h("h3", "The last load"), failure(error), h("div.row", button("Dismiss", dismiss))),
    );
  return section("Load a file", place, result);
}
