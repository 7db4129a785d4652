// The Projects page: the sites and markets that users keep, and any one of them.

import { linkTo } from "../address.js";
import { download, get, mayWrite, path, post, remove } from "../api.js";
import { action, empty, failure, field, fill, h, load, section, table } from "../dom.js";
import { downloads } from "../downloads.js";
import { count, moment, sentence } from "../format.js";
import { checklist } from "../market/checklist.js";
import { livePage } from "../reports/reopening.js";
import { comparison, scenarioColumns } from "./comparison.js";

async function list() {
  const projects = await get("/v1/projects");
  if (!projects.length) {
    const advice = mayWrite()
      ? "Save a site from its “Compare and save” tab on the Land page, or a market from the Market page."
      : "A project shows here once its owner shares it.";
    return empty("There are no projects yet", advice);
  }
  const row = ({ project_id, name, kind, scenarios, shared, editable, updated_at }) => [
    [h("a", { href: linkTo("projects", { project: project_id }) }, name), h("small", scenarios.at(-1)?.title)],
    sentence(kind),
    count(scenarios.length),
    shared ? (editable ? "Shared" : "Shared with you") : "Private",
    moment(updated_at),
  ];
  return [
    h("header", h("h1", "Projects"), h("p.muted", "The sites and markets that you keep, and those that others share.")),
    h("div.card", table("Projects", ["Project", "Kind", "#Scenarios", "Access", "Changed"], projects.map(row))),
  ];
}

/** A field is saved as it is left. `saved()` resolves once all that was typed has been. */
function details(project, url) {
  const status = h("div", { role: "status" });
  let saving = Promise.resolve();
  function save(changes) {
    saving = saving
      .then(() => post(url, changes))
      .then(
        () => fill(status, h("small", "Saved.")),
        (error) => fill(status, failure(error)),
      );
  }
  const onchange = ({ target }) => save({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
  const element = project.editable
    ? section(
        "Details",
        field("Name", h("input", { type: "text", name: "name", value: project.name, maxlength: 256, onchange })),
        field("Notes", h("textarea", { name: "notes", rows: 5, maxlength: 100_000, onchange }, project.notes)),
        h(
          "label.row",
          h("input", { type: "checkbox", name: "shared", checked: project.shared, onchange }),
          "Share it: anyone with a key, even a read key, can open this page's address",
        ),
        status,
      )
    : project.notes && section("Notes", h("p.answer", project.notes));
  return { element, saved: () => saving };
}

async function one({ project: id, only }, redraw) {
  const url = path`/v1/projects/${id}`;
  const project = await get(url);
  const columns = await scenarioColumns(project);
  const { element, saved } = details(project, url);
  const drop = async ({ scenario_id, name }) => {
    if (!confirm(`Drop the scenario “${name}”? Its report stays.`)) return;
    await saved().then(() => remove(`${url}/scenarios/${scenario_id}`));
    redraw();
  };
  const removeProject = async () => {
    if (!confirm(`Remove “${project.name}” with its notes? Its reports stay.`)) return;
    await remove(url);
    location.hash = linkTo("projects");
  };
  const row = (scenario, index) => {
    const [, report] = columns[index];
    return [
      [h("a", { href: linkTo("reports", { report: scenario.report }) }, scenario.name), h("small", scenario.title)],
      moment(scenario.saved_at),
      h(
        "div.row.title",
        mayWrite() && h("a.button", { href: livePage(report, { project: id }) }, "Reopen"),
        downloads(report, ["pdf", "xlsx"]),
        project.editable && action("Drop", () => drop(scenario)),
      ),
    ];
  };
  const withChecklist = columns.findLast(([, report]) => report.requirements)?.[1];
  return [
    h(
      "header",
      h("p.kicker", `${project.kind} project`),
      h(
        "div.row.spread.title",
        h("h1", project.name),
        h(
          "div.row",
          action("Download", () => saved().then(() => download(`${url}/zip`))),
          project.editable && action("Remove", removeProject),
        ),
      ),
    ),
    columns.length > 0 &&
      section("Scenarios", table("Saved", ["Scenario", "Saved", "Actions"], project.scenarios.map(row))),
    element,
    columns.length > 0 && section("Side by side", comparison(columns)),
    withChecklist && (await checklist(withChecklist.sha256, only, project)),
  ];
}

export function open(root) {
  const sheet = h("div.sheet.stack");
  fill(root, sheet);
  const update = (params) => load(sheet, () => (params.project ? one(params, () => update(params)) : list()));
  return { update };
}
