"""Ask each running service which versions of its engines it has."""

from types import ModuleType
from typing import ClassVar

from groundline_contracts import subjects
from groundline_contracts.base import Contract
from groundline_contracts.evidence import Engine
from groundline_contracts.jobs import Query


class GeometryVersions(Query, frozen=True):
    subject: ClassVar[str] = subjects.query("geometry.versions")


class FinanceVersions(Query, frozen=True):
    subject: ClassVar[str] = subjects.query("finance.versions")


class AnalyticsVersions(Query, frozen=True):
    subject: ClassVar[str] = subjects.query("analytics.versions")


class CopilotVersions(Query, frozen=True):
    subject: ClassVar[str] = subjects.query("copilot.versions")


class ReportVersions(Query, frozen=True):
    subject: ClassVar[str] = subjects.query("report.versions")


VERSION_QUERIES: dict[str, Query] = {
    "geometry": GeometryVersions(),
    "finance": FinanceVersions(),
    "analytics": AnalyticsVersions(),
    "copilot": CopilotVersions(),
    "report": ReportVersions(),
}


class Versions(Contract, frozen=True, kw_only=True):
    platform_version: str
    engines: dict[str, str]
    # The services that did not answer, whose engines are therefore not listed.
    missing: tuple[str, ...] = ()


def versions_in(module: ModuleType) -> dict[str, str]:
    return {engine.name: engine.version for engine in vars(module).values() if isinstance(engine, Engine)}
