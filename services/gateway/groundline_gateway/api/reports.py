"""Stored reports and their files."""

import asyncio
from collections.abc import Iterable
from typing import Annotated, cast, get_args

import msgspec
from fastapi import Response

from groundline_contracts.api import Page, ReportEntry, Verified
from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Line, Name, Scalar, Sha256, decode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.renderings import Extension, Rendering, RenderReport
from groundline_contracts.reports import MEDIA_TYPES, Report, file_name
from groundline_contracts.research import DiffQuery, ReportDiff
from groundline_contracts.views import DrawSite, View, ViewReport, Written, written
from groundline_gateway.serving.routing import Call, Paging, Parameters, Route, page_of, query_route
from groundline_runtime.storage.reports import artifacts_of
from groundline_runtime.stores import Stores
from groundline_runtime.verification import verify

_RENDER_SECONDS, _RECOMPUTE_SECONDS = 120, 300

_HEADLINES = (
    *("yield.units", "scheme.units", "land.residual_value", "deal.surplus"),
    *("screen.parcels", "screen.units", "screen.units_gained"),
    "market.count",
)
_CHOICES = {"use": "Use", "sides": "Lot lines", "sales": "Sales", "rents": "Rents"}

_NEWEST = """
SELECT sha256, kind, title, confidence, to_json(published_at) FROM reports
WHERE (%(kind)s::text IS NULL OR kind = %(kind)s)
    AND NOT EXISTS (SELECT FROM unnest(%(words)s::text[]) word WHERE strpos(lower(title || ' ' || about), lower(word)) = 0)
    AND (%(after)s::text IS NULL
    OR (published_at, sha256) < (SELECT published_at, sha256 FROM reports WHERE sha256 = %(after)s))
ORDER BY published_at DESC, sha256 DESC LIMIT %(limit)s + 1"""
_TITLE = "SELECT title FROM reports WHERE sha256 = %(sha256)s"


class ReportFilter(Paging, frozen=True, kw_only=True):
    kind: Name | None = None
    # Words that must each be part of a report's address, a parcel's id or a dataset's name.
    search: Line | None = None
    # Also read each report, for its headline and what its request changed.
    detail: bool = False


class ReportId(Parameters, frozen=True, kw_only=True):
    sha256: Sha256


class ReportFile(ReportId, frozen=True, kw_only=True):
    extension: Annotated[Name, msgspec.Meta(description="Such as json, html, pdf, xlsx, csv, geojson or dxf")]


class Figure(Parameters, frozen=True, kw_only=True):
    value: Scalar | None
    unit: Annotated[str, msgspec.Meta(max_length=64)] = ""
    lenient: Scalar | None = None


class Figures(Parameters, frozen=True, kw_only=True):
    figures: dict[Line, Figure]


def _write(_: Call, given: Figures) -> dict[str, Written]:
    return {id: written(figure.value, figure.unit, figure.lenient) for id, figure in given.figures.items()}


def _list(call: Call, given: ReportFilter) -> Page[ReportEntry]:
    rows = call.rows(_NEWEST, msgspec.structs.asdict(given) | {"words": (given.search or "").split()})
    entries = [ReportEntry(sha256=s, kind=k, title=t, confidence=c, published_at=at) for s, k, t, c, at in rows]
    if given.detail:
        entries = [_detailed(call.gateway.stores, entry) for entry in entries]
    return page_of(entries, given.limit, lambda entry: entry.sha256)


def _detailed(stores: Stores, entry: ReportEntry) -> ReportEntry:
    try:
        report = decode(stores.objects.get(entry.sha256), Report)
    except GroundlineError:
        return entry  # one damaged report must not hide the others

    def described(chosen: Iterable[Value]) -> dict[str, str]:
        return {value.label: format_value(value) for value in chosen if value.value is not None}

    values, asked = report.values, report.request.get("assumptions", {})
    headline = described(values[id] for id in _HEADLINES if id in values)
    changed = described(value for value in values.values() if value.chosen_by == "user")
    unread = {id: str(given) for id, given in asked.items() if id not in values}
    changed |= {CATALOGUE[id].label if id in CATALOGUE else id: given for id, given in unread.items()}
    changed |= {label: str(report.request[name]) for name, label in _CHOICES.items() if report.request.get(name)}
    if extras := report.request.get("extras"):
        changed["Also worked out"] = ", ".join(extras)
    return msgspec.structs.replace(entry, headline=headline, changed=changed)


def _read(call: Call, given: ReportId) -> Response:
    return Response(call.gateway.stores.report_document(given.sha256), media_type="application/json")


async def _file(call: Call, given: ReportFile) -> Response:
    stores = call.gateway.stores
    stored = await asyncio.to_thread(artifacts_of, stores.pool, given.sha256)
    if given.extension in get_args(Extension):
        wanted = RenderReport(sha256=given.sha256, extension=cast(Extension, given.extension))
        digest = (await call.gateway.bus.ask(wanted, Rendering, _RENDER_SECONDS)).sha256
    elif given.extension in stored:
        digest = stored[given.extension]
    else:
        raise InputError("unknown_file", f"This report has no {given.extension} file. It has: {', '.join(stored)}.")
    ((title,),) = await asyncio.to_thread(call.rows, _TITLE, {"sha256": given.sha256})
    headers = {
        "Content-Disposition": f'attachment; filename="{file_name(title, given.extension)}"',
        "ETag": f'"{digest}"',
    }
    return Response(await asyncio.to_thread(stores.objects.get, digest), 200, headers, MEDIA_TYPES[given.extension])


def _verify(call: Call, given: ReportId) -> Verified:
    stores = call.gateway.stores
    found = verify(stores, given.sha256, lambda command: stores.peers.run(command, ReportPublished, _RECOMPUTE_SECONDS))
    return Verified(**found._asdict())


ROUTES = (
    Route(
        "POST",
        "/v1/reports/{sha256}/verification",
        "Rehash and recompute a report",
        ReportId,
        Verified,
        _verify,
        "write",
    ),
    query_route("GET", "/v1/diffs/{before}/{after}", "Compare two reports, with the causes", DiffQuery, ReportDiff),
    query_route("GET", "/v1/views/{sha256}", "Lay a report out for a browser", ViewReport, View),
    query_route("POST", "/v1/views/{sha256}/drawings", "Draw a study's lot lines and massing", DrawSite, View),
    Route("POST", "/v1/figures", "Write figures as the reports do", Figures, dict[str, Written], _write),
    Route("GET", "/v1/reports", "List reports, newest first", ReportFilter, Page[ReportEntry], _list),
    Route("GET", "/v1/reports/{sha256}", "Read a report: the very bytes that its hash names", ReportId, Report, _read),
    Route(
        "GET",
        "/v1/reports/{sha256}/{extension}",
        "Download a report in another form",
        ReportFile,
        tuple(MEDIA_TYPES.values()),
        _file,
    ),
)
