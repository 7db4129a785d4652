"""The copilot's calls to the other services, all under one deadline."""

import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from groundline_contracts import subjects
from groundline_contracts.base import Scalar, decode
from groundline_contracts.copilot import AskQuery, Missing
from groundline_contracts.errors import GroundlineError
from groundline_contracts.jobs import Query, ReportPublished
from groundline_contracts.reports import StudyReport
from groundline_contracts.study import FinanceAnalysed, SiteAnalysed, StudyRequest
from groundline_contracts.versions import VERSION_QUERIES
from groundline_copilot.study_result import StudyResult
from groundline_runtime.ledger.jobs import job_id_of
from groundline_runtime.stores import Stores

T = TypeVar("T")

_PARTS = {
    "geometry": "zoning and what can be built",
    "finance": "cost, value and returns",
    "report": "the stored report",
    "analytics": "the market figures",
}
_WAITS_FOR = {subjects.CMD_STUDY: "geometry", subjects.SITE_ANALYSED: "finance", subjects.FINANCE_ANALYSED: "report"}
# A worker that dies is usually back within this time. One that stays away is not waited for until the deadline.
_RESTART_SECONDS = 8


class ServiceClient:
    def __init__(self, stores: Stores, query: AskQuery) -> None:
        self.stores, self.query = stores, query
        self.deadline = time.monotonic() + query.seconds
        self.missing: list[Missing] = []
        self.reports: list[str] = []

    @property
    def seconds_left(self) -> float:
        return max(0.05, self.deadline - time.monotonic())

    def datasets(self, kind: str) -> list[str]:
        return [name.partition("/")[2] for name in self.stores.datasets.names() if name.startswith(f"{kind}/")]

    def ask(self, service: str, query: Query, result: type[T]) -> T | None:
        """None where the service does not answer, which is then listed as missing."""
        try:
            return self.stores.peers.ask(query, result, self.seconds_left)
        except GroundlineError as error:
            if error.code != "service_unavailable":
                raise
        self._lacks(service)
        return None

    def study(
        self,
        jurisdiction: str,
        parcel_id: str,
        assumptions: Mapping[str, Scalar],
        use: str | None = None,
        with_decisions: bool = False,
    ) -> StudyResult | None:
        """The study, or what the services that are running made of it."""
        request = StudyRequest(
            request_id=uuid.uuid4().hex,
            jurisdiction=jurisdiction,
            parcel_id=parcel_id,
            assumptions={**self.query.assumptions, **assumptions},
            use=use or self.query.use,
            extras=("decisions",) if with_decisions else (),
            with_parcels=self.query.with_parcels,
            boundary=self.query.boundary,
            typed=self.query.typed,
            sales=self.query.sales,
            rents=self.query.rents,
            sides=self.query.sides,
        )
        self._answered = time.monotonic()
        try:
            published = self.stores.peers.run(request, ReportPublished, self.seconds_left, self._check_on)
        except GroundlineError as error:
            if error.code != "service_unavailable":
                raise
            return self._unfinished(job_id_of(request))
        report = decode(self.stores.objects.get(published.sha256), StudyReport)
        self.reports.append(published.sha256)
        return StudyResult(report.site, report.values, report.finance, published.sha256)

    def _lacks(self, *services: str) -> None:
        listed = {missing.service for missing in self.missing}
        self.missing += [Missing(service=name, part=_PARTS[name]) for name in services if name not in listed]

    def _pending(self, job_id: str) -> tuple[str, bytes]:
        """The subject and body of the message that a job waits on."""
        with self.stores.pool.connection() as connection:
            query = "SELECT subject, payload FROM job_messages WHERE job_id = %s AND pending AND subject = ANY(%s)"
            row = connection.execute(query, [job_id, list(_WAITS_FOR)], binary=True).fetchone()
        return (row[0], row[1]) if row else ("", b"")

    def _check_on(self, job_id: str) -> None:
        service = _WAITS_FOR.get(self._pending(job_id)[0])
        with suppress(GroundlineError):
            if service:
                self.stores.peers.ask(VERSION_QUERIES[service], dict[str, str], min(2, self.seconds_left))
            self._answered = time.monotonic()
        if time.monotonic() > self._answered + _RESTART_SECONDS:
            raise GroundlineError("service_unavailable", f"The {service} service does not answer.")

    def _unfinished(self, job_id: str) -> StudyResult | None:
        """The last stage's result is in the ledger, waiting for the next stage."""
        subject, payload = self._pending(job_id)
        self._lacks(_WAITS_FOR.get(subject, "report"))
        if subject == subjects.SITE_ANALYSED:
            site = decode(payload, SiteAnalysed)
            return StudyResult(site.site, site.findings.values, None, None)
        if subject == subjects.FINANCE_ANALYSED:
            priced = decode(payload, FinanceAnalysed)
            return StudyResult(priced.site, priced.findings.values, priced.finance, None)
        return None
