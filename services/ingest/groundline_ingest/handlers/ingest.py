"""`cmd.ingest`: fetch the request's files, hand them to its format's reader, and point the name at the result."""

import pkgutil
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

from groundline_contracts.base import encode
from groundline_contracts.datasets import SourceFile
from groundline_contracts.errors import InputError
from groundline_contracts.hints import hints_of
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.jobs import Job
from groundline_ingest import formats
from groundline_ingest.loading.editions import move_name
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.loading.wrong_loads import check_place, check_size
from groundline_runtime.bus.connection import checked_size
from groundline_runtime.ledger.jobs import Key
from groundline_runtime.storage.database import Connection
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage

_MAX_WARNINGS = 100
_LONGEST_WARNING = 1000


@stage(IngestRequest)
def ingest(request: IngestRequest, job: Job, stores: Stores) -> DatasetPublished:
    known = [module.name for module in pkgutil.iter_modules(formats.__path__)]
    if request.format not in known:
        raise InputError("unknown_format", f"There is no format {request.format!r}. Use one of: {', '.join(known)}.")
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        files = {
            role: fetch(file, Path(folder, str(n)), stores) for n, (role, file) in enumerate(request.files.items())
        }
        source = Source(
            job.job_id, request.name, files, request.options, partial(stores.ledger.report_progress, job.job_id)
        )
        result: Ingested = import_module(f"{formats.__name__}.{request.format}").ingest(source, stores)
    with stores.pool.connection() as connection:
        misplaced = check_place(connection, request.name, result, force=request.options.get("force") in (True, "true"))

    def publish(connection: Connection) -> DatasetPublished:
        replaced = move_name(connection, result.kind, request.name, result.sha256, result.bounds)
        warnings = [*misplaced, *check_size(result.rows, replaced), *result.warnings]
        published = DatasetPublished(
            job_id=job.job_id,
            request_id=job.request_id,
            client=job.client,
            name=request.name,
            kind=result.kind,
            sha256=result.sha256,
            rows=result.rows,
            warnings=_shortened(warnings),
            hints={text[:_LONGEST_WARNING]: hints for text, hints in hints_of(warnings[:_MAX_WARNINGS]).items()},
            details=result.details,
            replaced=replaced,
        )
        checked_size(encode(published))
        return published

    return stores.ledger.finish(Key(job.job_id, request.subject, 0), publish)


def _shortened(warnings: list[str]) -> tuple[str, ...]:
    kept = [str(warning)[:_LONGEST_WARNING] for warning in warnings[:_MAX_WARNINGS]]
    more = len(warnings) - len(kept)
    return (*kept, f"There are {more:,} more warnings.") if more else tuple(kept)


def fetch(file: SourceFile, folder: Path, stores: Stores) -> Path:
    folder.mkdir()
    leaf = Path(file.name.replace("\\", "/")).name.lstrip(".") or "file"
    path = folder / leaf.encode()[-200:].decode(errors="ignore")
    if file.sha256:
        stores.objects.get_file(file.sha256, path)
    else:
        path.write_text(file.text or "", encoding="utf-8")
    return path
