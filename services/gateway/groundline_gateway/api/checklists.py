"""Checklists of research reports. Each key has its own."""

from groundline_contracts.base import Line, Name, Sha256
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import HTTP_CLIENT
from groundline_contracts.research import Checklist, ChecklistEntry, ChecklistQuery, ChecklistsQuery, Tick
from groundline_gateway.projects.store import Projects
from groundline_gateway.serving.routing import Call, Parameters, Route

# The local token and the sign-in link are the user of the command line.
_LOCAL_KEYS = ("local", "workbench")
_OF_PROJECT = "/v1/projects/{project_id}/checklists/{report}"


class ChecklistOf(Parameters, frozen=True, kw_only=True):
    report: Sha256
    name: Line | None = None


class Ticks(ChecklistOf, frozen=True, kw_only=True):
    """With no ticks, the checklist is only saved on this report."""

    ticks: tuple[Tick, ...] = ()


class ProjectChecklist(ChecklistOf, frozen=True, kw_only=True):
    project_id: Name


class ProjectTicks(Ticks, frozen=True, kw_only=True):
    project_id: Name


def _owner(key_id: str) -> str | None:
    return None if key_id in _LOCAL_KEYS else HTTP_CLIENT + key_id


def owner_of(call: Call) -> str | None:
    return _owner(call.key.key_id)


def _of_project(call: Call, given: ProjectChecklist | ProjectTicks) -> Checklist:
    """Its owner's checklist, for whoever may open the project. Nothing else of the owner's can be reached this way."""
    projects = Projects(call.gateway.stores.pool, call.key)
    ticks = given.ticks if isinstance(given, Ticks) else None
    project = projects.read(given.project_id) if ticks is None else projects.editable(given.project_id)
    if given.name or given.report not in {scenario.report for scenario in project.scenarios}:
        raise InputError("unknown_checklist", "A project shows only the checklists of its own scenarios.")
    query = ChecklistQuery(report=given.report, owner=_owner(project.owner), ticks=ticks or (), save=ticks is not None)
    return call.gateway.stores.peers.ask(query, Checklist)


async def _list(call: Call, _: Parameters) -> list[ChecklistEntry]:
    return await call.gateway.bus.ask(ChecklistsQuery(owner=owner_of(call)), list[ChecklistEntry])


async def _read(call: Call, given: ChecklistOf) -> Checklist:
    """Apart from the route that ticks, so that a key with the read scope can look but not tick."""
    query = ChecklistQuery(report=given.report, name=given.name, owner=owner_of(call))
    return await call.gateway.bus.ask(query, Checklist)


async def _tick(call: Call, given: Ticks) -> Checklist:
    query = ChecklistQuery(report=given.report, name=given.name, owner=owner_of(call), ticks=given.ticks, save=True)
    return await call.gateway.bus.ask(query, Checklist)


ROUTES = (
    Route("GET", "/v1/checklists", "List your checklists", Parameters, list[ChecklistEntry], _list),
    Route("GET", "/v1/checklists/{report}", "Read a research report's checklist", ChecklistOf, Checklist, _read),
    Route("POST", "/v1/checklists/{report}", "Tick or untick items", Ticks, Checklist, _tick, "write"),
    Route("GET", _OF_PROJECT, "Read a project's checklist", ProjectChecklist, Checklist, _of_project),
    Route("POST", _OF_PROJECT, "Tick or untick a project's items", ProjectTicks, Checklist, _of_project, "write"),
)
