"""The subjects that each service uses, from which its NATS permissions follow.

A new handler, or a new step or event that one returns, is declared here. A test holds the table to the handlers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from groundline_contracts import subjects
from groundline_contracts.commands import command_types
from groundline_contracts.jobs import Command, Event, Query, Step


@dataclass(frozen=True)
class Routes:
    # The commands and steps of its `@stage` handlers.
    consumes: frozenset[str] = frozenset()
    # The queries of its `@answer` handlers.
    answers: frozenset[str] = frozenset()
    # The steps and events that its stages return.
    makes: frozenset[str] = frozenset()


def _named(subject_of: Callable[[str], str], *names: str) -> frozenset[str]:
    return frozenset(subject_of(name) for name in names)


def _work(*names: str) -> frozenset[str]:
    return _named(subjects.work, *names)


def _queries(service: str, *names: str) -> frozenset[str]:
    return _named(lambda name: subjects.query(f"{service}.{name}"), *names)


_ROUTES = {
    "ingest": Routes(
        consumes=frozenset({subjects.CMD_INGEST}),
        answers=_queries("ingest", "columns", "editions", "revert", "review"),
        makes=frozenset({subjects.DATASET_PUBLISHED}),
    ),
    "geometry": Routes(
        consumes=_work("market.parcel", "screen.planned", "study.heavy") | {subjects.CMD_STUDY, subjects.CMD_SCREEN},
        answers=_queries(
            "geometry",
            "audit",
            "building_types",
            "gate",
            "jurisdictions",
            "lot_lines",
            "parcels",
            "plan_catalogue",
            "plans",
            "use_statuses",
            "versions",
        ),
        makes=_work("market.zoned", "screen.planned", "screen.analysed", "study.heavy") | {subjects.SITE_ANALYSED},
    ),
    "finance": Routes(
        consumes=_work("screen.analysed", "study.decisions") | {subjects.SITE_ANALYSED},
        answers=_queries("finance", "backtest", "value", "versions"),
        makes=_work("screen.valued", "study.decisions") | {subjects.FINANCE_ANALYSED},
    ),
    "analytics": Routes(
        consumes=_work("market.zoned") | {subjects.CMD_MARKET},
        answers=_queries(
            "analytics", "bundles", "facets", "locations", "market", "requirement_places", "requirements", "versions"
        ),
        makes=_work("market.parcel") | {subjects.MARKET_ANALYSED},
    ),
    "copilot": Routes(answers=_queries("copilot", "ask", "check_answer", "versions")),
    "report": Routes(
        consumes=_work("screen.valued", "screen.joined") | {subjects.FINANCE_ANALYSED, subjects.MARKET_ANALYSED},
        answers=_queries(
            "report",
            "checklist",
            "checklists",
            "diff",
            "draw_site",
            "export_lots",
            "plan_assemblages",
            "rank_lots",
            "record",
            "render",
            "reports",
            "screen_cancel",
            "screen_progress",
            "screen_request",
            "screen_results",
            "screens",
            "versions",
            "view",
        ),
        makes=_work("screen.joined") | {subjects.REPORT_PUBLISHED},
    ),
    "gateway": Routes(),
}

SERVICES = tuple(_ROUTES)


def routes_of(service: str) -> Routes:
    return _ROUTES[service]


@cache
def message_types() -> list[Any]:
    """Every contract that has a subject."""
    command_types()  # imports every module of contracts
    found: list[Any] = [Command, Step, Event, Query]
    for kind in found:
        found += kind.__subclasses__()
    return [kind for kind in found if hasattr(kind, "subject") and kind.__module__.startswith("groundline_contracts.")]
