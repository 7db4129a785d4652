// Keeping what is on the page as a named scenario of a project.

import { change, current, linkTo } from "../address.js";
import { get, path, post } from "../api.js";
import { field, fill, form, h, section, select } from "../dom.js";

const NEW = "new";

/** `currentReport` resolves to the hash of the report for the page as it is when the user saves. */
export async function saveScenario(kind, suggestedName, currentReport) {
  const projects = (await get("/v1/projects")).filter((project) => project.kind === kind && project.editable);
  const open = projects.find(({ project_id }) => project_id === current().params.project);
  const text = (name, value) =>
    h("input", { type: "text", name, value, required: true, maxlength: 256, "data-key": name });
  const newName = field("Its name", text("project_name", suggestedName));
  const showName = (id) => (newName.hidden = newName.lastChild.disabled = id !== NEW);
  const options = [[NEW, "A new project"], ...projects.map(({ project_id, name }) => [project_id, name])];
  showName(open?.project_id ?? NEW);

  async function save({ project, project_name, scenario }, status) {
    const report = await currentReport();
    const id = project === NEW ? (await post("/v1/projects", { name: project_name, kind })).project_id : project;
    const keep = (replace) => post(path`/v1/projects/${id}/scenarios`, { name: scenario, report, replace });
    const saved = await keep(false).catch((error) => {
      if (error.code !== "scenario_exists") throw error;
      return confirm(`${error.message} Replace it?`) && keep(true);
    });
    if (!saved) return;
    fill(status, h("p", { role: "status" }, "Saved."));
    change({ project: id, saved: report.slice(0, 12) });
  }

  return section(
    "Save to a project",
    form(
      save,
      h(
        "div.fields.tight",
        field("Project", select(options, open?.project_id ?? NEW, showName, { name: "project" })),
        newName,
        field("Scenario", text("scenario", open ? `Scenario ${open.scenarios.length + 1}` : "Base case")),
      ),
      h(
        "div.row",
        h("button.primary", "Save this scenario"),
        open && h("a", { href: linkTo("projects", { project: open.project_id }) }, `Open ${open.name}`),
      ),
    ),
  );
}
