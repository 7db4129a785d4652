"""Checklists of research reports. Each key has its own."""

from groundline_contracts.base import Line, Sha256
from groundline_contracts.research import Checklist, ChecklistEntry, ChecklistQuery, ChecklistsQuery, Tick
from groundline_gateway.serving.routing import Call, Parameters, Route
from groundline_gateway.serving.submitting import client_of

# The local token and the sign-in link are the user of the command line.
_LOCAL_KEYS = ("local", "workbench")


class ChecklistOf(Parameters, frozen=True, kw_only=True):
    report: Sha256
    name: Line | None = None


class Ticks(ChecklistOf, frozen=True, kw_only=True):
    """With no ticks, the checklist is only saved on this report."""

    ticks: tuple[Tick, ...] = ()


def owner_of(call: Call) -> str | None:
    return None if call.key.key_id in _LOCAL_KEYS else client_of(call)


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
)
