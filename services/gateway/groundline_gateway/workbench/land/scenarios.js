// This scenario beside the defaults or a project's scenarios, and keeping it.

import { under } from "../address.js";
import { get, path, readReport } from "../api.js";
import { h, section } from "../dom.js";
import { comparison, scenarioColumns } from "../projects/comparison.js";
import { saveScenario } from "../projects/saving.js";

async function others({ params, request, run }) {
  // A project that has been removed is no reason not to compare.
  const project = params.project && (await get(path`/v1/projects/${params.project}`).catch(() => null));
  if (project?.kind === "site" && project.scenarios.length) return scenarioColumns(project);
  // Links that were made before there were projects name their scenarios by hash.
  if (params.kept)
    return Promise.all(
      params.kept.split(",").map(async (hash, index) => [`Kept ${index + 1}`, await readReport(hash)]),
    );
  const changed = params.sides || params.use || Object.keys(under("set", params)).length > 0;
  return changed ? [["Defaults", await run({ ...request, assumptions: {}, sides: undefined, use: undefined })]] : [];
}

export async function scenariosTab(study, context) {
  const name = study.site.address ?? study.site.parcel_id;
  const [columns, saving] = await Promise.all([
    others(context),
    saveScenario("site", name, async () => (await context.run.current()).sha256),
  ]);
  return [
    saving,
    section(
      "Scenarios",
      h(
        "p.muted",
        "Save this scenario, then change an assumption or choose another parcel. Rows that differ are in bold.",
      ),
      comparison([...columns, ["Now", study]]),
    ),
  ];
}
