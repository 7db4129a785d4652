"""`cmd.ingest`: fetch the request's files and hand them to its format's reader."""

import pkgutil
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

from groundline_contracts.datasets import SourceFile
from groundline_contracts.errors import InputError
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.jobs import Job
from groundline_ingest import formats
from groundline_ingest.loading.source import Ingested, Source
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage

_MAX_WARNINGS = 100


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
    warnings = [warning[:1000] for warning in result.warnings[:_MAX_WARNINGS]]
    if more := len(result.warnings) - len(warnings):
        warnings.append(f"There are {more:,} more warnings.")
    return DatasetPublished(
        job_id=job.job_id,
        request_id=job.request_id,
        client=job.client,
        name=request.name,
        kind=result.kind,
        sha256=result.sha256,
        rows=result.rows,
        warnings=tuple(warnings),
        details=result.details,
    )


def fetch(file: SourceFile, folder: Path, stores: Stores) -> Path:
    folder.mkdir()
    leaf = Path(file.name.replace("\\", "/")).name.lstrip(".") or "file"
    path = folder / leaf.encode()[-200:].decode(errors="ignore")
    if file.sha256:
        stores.objects.get_file(file.sha256, path)
    else:
        path.write_text(file.text or "", encoding="utf-8")
    return path
