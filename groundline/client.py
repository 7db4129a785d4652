"""A typed client for the HTTP API. It needs only httpx and the contracts, and works against any gateway."""

import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Self, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from groundline_contracts.api import Accepted, DatasetEntry, JobStatus, Page, Problem, ReportEntry
from groundline_contracts.base import Scalar, decode, encode, sha256
from groundline_contracts.buy_list import BuyList, RankLots
from groundline_contracts.copilot import GRACE_SECONDS, Answer, Verdict
from groundline_contracts.datasets import SourceFile
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.jobs import Command, ReportPublished
from groundline_contracts.market import Location, MarketAnalysis, MarketFilters
from groundline_contracts.parcels import ParcelMatch, ParcelMatches
from groundline_contracts.reports import Report, StudyReport, request_of
from groundline_contracts.requirements import Requirements
from groundline_contracts.research import Checklist, ChecklistEntry, MarketRequest, Tick
from groundline_contracts.screen import Rows, ScreenRequest
from groundline_contracts.study import StudyRequest
from groundline_contracts.versions import Versions
from groundline_contracts.zoning import GateResult

T = TypeVar("T")
AnyReport = TypeVar("AnyReport", bound=Report)

_PATHS = {StudyRequest: "studies", ScreenRequest: "screens", MarketRequest: "research", IngestRequest: "ingests"}
_BAD_INPUT = (400, 401, 403, 404, 413, 422)
_WAIT_SECONDS = 30


def _path(*segments: str) -> str:
    return "/v1/" + "/".join(quote(segment, safe="") for segment in segments)


class Client:
    """Failures raise `GroundlineError`, or `InputError` where the request is at fault.

    A request that is refused with 429 or 503, or whose connection fails, is sent again up to `retries` times.
    """

    def __init__(self, url: str, token: str, *, timeout: float = 120, retries: int = 5) -> None:
        local = httpx.URL(url).host in ("127.0.0.1", "localhost", "::1")
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=url, headers=headers, timeout=timeout, trust_env=not local)
        self.retries = retries

    @classmethod
    def local(cls, home: Path | None = None) -> Self:
        """A client of the stack that `groundline up` is running for a home; by default, `GROUNDLINE_HOME`."""
        from groundline_runtime.settings import load_settings

        try:
            endpoints = msgspec.json.decode(((home or load_settings().home) / "endpoints.json").read_bytes())
        except FileNotFoundError:
            raise GroundlineError("service_unavailable", "No stack is running: start `groundline up`.") from None
        return cls(endpoints["http"], endpoints["token"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    def submit(self, command: Command) -> str:
        """Start a job and return its id. The command's `request_id` makes this safe to repeat."""
        body = request_of(command) | {"request_id": command.request_id, "pins": command.pins}
        return self._post(Accepted, _path(_PATHS[type(command)]), body).job_id

    def job(self, job_id: str, wait: float = 0) -> JobStatus:
        return self._get(JobStatus, _path("jobs", job_id), wait=wait)

    def cancel(self, job_id: str) -> JobStatus:
        return decode(self._send("DELETE", _path("jobs", job_id)), JobStatus)

    def follow(self, job_id: str) -> Iterator[JobStatus]:
        """Each change in a job's state, from its server-sent events. The last has the outcome."""
        with self.http.stream("GET", _path("jobs", job_id, "events")) as response:
            if response.is_error:
                response.read()
                raise _error(response)
            for line in response.iter_lines():
                if line.startswith("data: "):
                    yield decode(line.removeprefix("data: ").encode(), JobStatus)

    def run(self, command: Command, outcome: type[T]) -> T:
        """Start a job and wait for its outcome, a `ReportPublished` or a `DatasetPublished`."""
        job_id = self.submit(command)
        while (job := self.job(job_id, _WAIT_SECONDS)).outcome is None:
            pass
        if job.error:
            raise job.error.exception()
        return msgspec.convert(job.outcome, outcome)

    def study(
        self,
        jurisdiction: str,
        parcel_id: str,
        assumptions: Mapping[str, Scalar] | None = None,
        extras: tuple[Literal["decisions", "plans"], ...] = (),
        use: str | None = None,
    ) -> tuple[str, StudyReport]:
        """The report's hash, and the report."""
        request = StudyRequest(
            request_id=uuid.uuid4().hex,
            jurisdiction=jurisdiction,
            parcel_id=parcel_id,
            assumptions=dict(assumptions or {}),
            extras=extras,
            use=use,
        )
        digest = self.run(request, ReportPublished).sha256
        return digest, self.report(digest, StudyReport)

    def ingest(
        self, format: str, name: str, files: Mapping[str, Path], options: Mapping[str, Scalar] | None = None
    ) -> DatasetPublished:
        uploads = {role: self.upload(path) for role, path in files.items()}
        request = IngestRequest(
            request_id=uuid.uuid4().hex, format=format, name=name, files=uploads, options=dict(options or {})
        )
        return self.run(request, DatasetPublished)

    def upload(self, path: Path) -> SourceFile:
        def blocks() -> Iterator[bytes]:
            with path.open("rb") as file:
                yield from iter(lambda: file.read(1 << 20), b"")

        return decode(self._send("POST", _path("uploads"), blocks, params={"name": path.name}), SourceFile)

    def report(self, digest: str, kind: type[AnyReport]) -> AnyReport:
        """The bytes are checked against their hash here, so the gateway need not be trusted."""
        data = self._send("GET", _path("reports", digest))
        if sha256(data) != digest:
            raise GroundlineError("altered_object", f"What came back for report {digest} has another hash.")
        return decode(data, kind)

    def file(self, digest: str, extension: str) -> bytes:
        """A report as "pdf", "xlsx", "html", "csv", "geojson" or "dxf"."""
        return self._send("GET", _path("reports", digest, extension))

    def reports(self, kind: str | None = None) -> Iterator[ReportEntry]:
        return self._pages(Page[ReportEntry], _path("reports"), kind)

    def datasets(self, kind: str | None = None) -> Iterator[DatasetEntry]:
        return self._pages(Page[DatasetEntry], _path("datasets"), kind)

    def parcels(self, jurisdiction: str, text: str, limit: int = 10) -> tuple[ParcelMatch, ...]:
        return self._get(ParcelMatches, _path("jurisdictions", jurisdiction, "parcels"), text=text, limit=limit).matches

    def gate(self, jurisdiction: str) -> GateResult:
        return self._get(GateResult, _path("jurisdictions", jurisdiction, "gate"))

    def screen_rows(self, screen: str, where: str | None = None, limit: int = 100, offset: int = 0) -> Rows:
        return self._post(Rows, _path("screens", screen, "rows"), {"where": where, "limit": limit, "offset": offset})

    def buy_list(self, query: RankLots) -> BuyList:
        return self._post(BuyList, _path("screens", query.screen, "buy-list"), query)

    def market(self, dataset: str, filters: MarketFilters | None = None) -> MarketAnalysis:
        return self._post(MarketAnalysis, _path("markets", dataset, "metrics"), {"filters": filters or {}})

    def locations(self, dataset: str, filters: MarketFilters | None = None, limit: int = 100) -> list[Location]:
        body = {"filters": filters or MarketFilters(), "limit": limit}
        return self._post(list[Location], _path("markets", dataset, "locations"), body)

    def requirements(self, bundle: str, answers: Mapping[str, Scalar]) -> Requirements:
        return self._post(Requirements, _path("requirements", bundle), {"answers": dict(answers)})

    def checklist(self, report: str, *ticks: Tick, name: str | None = None) -> Checklist:
        """This key's checklist of that research. With a `name`, one of several."""
        path = _path("checklists", report)
        if ticks:
            return self._post(Checklist, path, {"ticks": ticks, "name": name})
        return self._get(Checklist, path, name=name)

    def checklists(self) -> list[ChecklistEntry]:
        return self._get(list[ChecklistEntry], _path("checklists"))

    def ask(
        self,
        text: str,
        *,
        jurisdiction: str | None = None,
        parcel_id: str | None = None,
        dataset: str | None = None,
        conversation_id: str | None = None,
        seconds: float = 60,
    ) -> Answer:
        about = {"jurisdiction": jurisdiction, "parcel_id": parcel_id, "dataset": dataset}
        body = encode(about | {"text": text, "conversation_id": conversation_id, "seconds": seconds})
        return decode(self._send("POST", _path("ask"), lambda: body, timeout=seconds + 2 * GRACE_SECONDS), Answer)

    def check_answer(self, text: str, report: str) -> Verdict:
        return self._post(Verdict, _path("check-answer"), {"text": text, "report": report})

    def engines(self) -> Versions:
        return self._get(Versions, _path("engines"))

    def _pages(self, page_type: type[Page[T]], path: str, kind: str | None) -> Iterator[T]:
        page = self._get(page_type, path, kind=kind)
        yield from page.items
        while page.next:
            page = self._get(page_type, path, kind=kind, after=page.next)
            yield from page.items

    def _get(self, result: type[T], path: str, **parameters: object) -> T:
        given = {name: value for name, value in parameters.items() if value is not None}
        return decode(self._send("GET", path, params=given), result)

    def _post(self, result: type[T], path: str, body: object) -> T:
        return decode(self._send("POST", path, lambda: encode(body)), result)

    def _send(
        self, method: str, path: str, content: Callable[[], Iterator[bytes] | bytes] = bytes, **options: Any
    ) -> bytes:
        """`content` makes the body afresh for each attempt."""
        attempt = 0
        while True:
            pause = 0.25 * 2**attempt
            try:
                response = self.http.request(method, path, content=content(), **options)
                if response.is_success:
                    return response.content
                error = _error(response)
                if response.status_code not in (429, 503):
                    raise error
                asked = response.headers.get("retry-after", "")
                pause = int(asked) if asked.isdecimal() else pause
            except httpx.TransportError as cause:
                error = GroundlineError("service_unavailable", f"{self.http.base_url} does not answer: {cause}")
            if (attempt := attempt + 1) > self.retries:
                raise error
            time.sleep(pause)


def _error(response: httpx.Response) -> GroundlineError:
    try:
        problem = decode(response.content, Problem)
    except ValueError:
        return GroundlineError("bad_response", f"{response.url} answered {response.status_code}.")
    bad_input = response.status_code in _BAD_INPUT or problem.code == "request_id_reused"
    return (InputError if bad_input else GroundlineError)(problem.code, problem.detail, problem.question)
