"""Projects, and their scenarios."""

import re
import zipfile
from io import BytesIO

import msgspec
from fastapi import Response

from groundline_contracts.base import encode
from groundline_contracts.projects import NewProject, NewScenario, Project, ProjectChange, ProjectId, ScenarioId
from groundline_contracts.renderings import Rendering, RenderReport
from groundline_gateway.projects.store import Projects
from groundline_gateway.serving.routing import Call, Parameters, Route

_ONE = "/v1/projects/{project_id}"
_RENDER_SECONDS = 120


def _projects(call: Call) -> Projects:
    return Projects(call.gateway.stores.pool, call.key)


def _list(call: Call, _: Parameters) -> list[Project]:
    return _projects(call).visible()


def _read(call: Call, given: ProjectId) -> Project:
    return _projects(call).read(given.project_id)


def _create(call: Call, given: NewProject) -> Project:
    return _projects(call).create(given)


def _change(call: Call, given: ProjectChange) -> Project:
    return _projects(call).change(given)


def _remove(call: Call, given: ProjectId) -> Project:
    return _projects(call).remove(given.project_id)


def _save_scenario(call: Call, given: NewScenario) -> Project:
    return _projects(call).save_scenario(given)


def _remove_scenario(call: Call, given: ScenarioId) -> Project:
    return _projects(call).remove_scenario(given)


def _file_name(text: str) -> str:
    return re.sub("[^A-Za-z0-9]+", "-", text).strip("-")[:60] or "untitled"


def _download(call: Call, given: ProjectId) -> Response:
    project, stores = _read(call, given), call.gateway.stores
    with zipfile.ZipFile(body := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("project.json", msgspec.json.format(encode(project)))
        archive.writestr("notes.txt", project.notes)
        for number, scenario in enumerate(project.scenarios, 1):
            stem = f"{number}-{_file_name(scenario.name)}"
            archive.writestr(f"{stem}.json", stores.objects.get(scenario.report))
            for wanted in (RenderReport(sha256=scenario.report, extension=extension) for extension in ("pdf", "xlsx")):
                rendering = stores.peers.ask(wanted, Rendering, _RENDER_SECONDS)
                archive.writestr(f"{stem}.{wanted.extension}", stores.objects.get(rendering.sha256))
    headers = {"Content-Disposition": f'attachment; filename="{_file_name(project.name)}.zip"'}
    return Response(body.getvalue(), 200, headers, "application/zip")


ROUTES = (
    Route(
        "GET", "/v1/projects", "List the caller's projects, and those that are shared", Parameters, list[Project], _list
    ),
    Route("POST", "/v1/projects", "Start a project", NewProject, Project, _create, "write", 201),
    Route("GET", _ONE, "Read a project", ProjectId, Project, _read),
    Route("POST", _ONE, "Rename, annotate or share a project", ProjectChange, Project, _change, "write"),
    Route("DELETE", _ONE, "Remove a project, leaving its reports", ProjectId, Project, _remove, "write"),
    Route("GET", f"{_ONE}/zip", "Download a project with its reports", ProjectId, ("application/zip",), _download),
    Route(
        "POST", f"{_ONE}/scenarios", "Keep a report as a named scenario", NewScenario, Project, _save_scenario, "write"
    ),
    Route(
        "DELETE", f"{_ONE}/scenarios/{{scenario_id}}", "Drop a scenario", ScenarioId, Project, _remove_scenario, "write"
    ),
)
