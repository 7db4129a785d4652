"""Uploading files, ingesting them, and listing the datasets that they became."""

import asyncio
import tempfile
from pathlib import Path

import msgspec

from groundline_contracts.api import DatasetEntry, Page
from groundline_contracts.base import Line, Name, decode
from groundline_contracts.datasets import Dataset, SourceFile
from groundline_contracts.editions import EditionList, EditionsQuery, Reverted, RevertQuery
from groundline_contracts.ingest import IngestRequest
from groundline_contracts.previews import ColumnsQuery, TablePreview
from groundline_gateway.serving.bodies import blocks
from groundline_gateway.serving.routing import Call, Paging, Parameters, Route, page_of, query_route
from groundline_gateway.serving.submitting import command_route

_NAMED = """
SELECT name, row_count, to_json(updated_at), description FROM dataset_names JOIN datasets USING (sha256)
WHERE (%(kind)s::text IS NULL OR kind = %(kind)s) AND name > coalesce(%(after)s, '')
ORDER BY name LIMIT %(limit)s + 1"""


class DatasetFilter(Paging, frozen=True, kw_only=True):
    kind: Name | None = None


class FileName(Parameters, frozen=True, kw_only=True):
    name: Line


def _list(call: Call, given: DatasetFilter) -> Page[DatasetEntry]:
    entries = [
        DatasetEntry(name=name.partition("/")[2], rows=rows, updated_at=at, dataset=decode(description, Dataset))
        for name, rows, at, description in call.rows(_NAMED, msgspec.structs.asdict(given))
    ]
    return page_of(entries, given.limit, lambda entry: f"{entry.dataset.kind}/{entry.name}")


def _jurisdictions(call: Call, given: Paging) -> Page[DatasetEntry]:
    return _list(call, DatasetFilter(kind="jurisdiction", after=given.after, limit=given.limit))


async def _upload(call: Call, given: FileName) -> SourceFile:
    with tempfile.NamedTemporaryFile(prefix="groundline-") as file:
        async for block in blocks(call.request, call.gateway.settings.max_upload_bytes):
            file.write(block)
        file.flush()
        digest = await asyncio.to_thread(call.gateway.stores.objects.put_file, Path(file.name))
    return SourceFile(name=given.name, sha256=digest)


ROUTES = (
    Route("GET", "/v1/jurisdictions", "List the loaded jurisdictions", Paging, Page[DatasetEntry], _jurisdictions),
    Route("GET", "/v1/datasets", "List the newest dataset of each name", DatasetFilter, Page[DatasetEntry], _list),
    Route(
        "POST",
        "/v1/uploads",
        "Store a file, to name in an ingest",
        FileName,
        SourceFile,
        _upload,
        "write",
        201,
        upload=True,
    ),
    query_route("POST", "/v1/columns", "Guess a table's columns, loading nothing", ColumnsQuery, TablePreview, "write"),
    query_route("GET", "/v1/editions", "List the editions of each dataset", EditionsQuery, EditionList),
    query_route(
        "POST", "/v1/datasets/{kind}/{name}/revert", "Put back an earlier edition", RevertQuery, Reverted, "write"
    ),
    command_route("/v1/ingests", "Load files as an immutable dataset", IngestRequest),
)
