"""`cmd.screen` in, a step for each chunk out; and each chunk's zoning, envelope, yield and plan match."""

import math

import numpy
import shapely
from msgspec.structs import replace

from groundline_contracts.base import encode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import Job
from groundline_contracts.screen import ChunkAnalysed, ChunkPlanned, ScreenRequest
from groundline_geometry.engines import ENVELOPE, LAYOUT, PLAN_MATCH, YIELD, ZONING
from groundline_geometry.screening.screen import Screener
from groundline_geometry.screening.warm_up import run_plan_kernels, run_study_kernels
from groundline_geometry.store.jurisdictions import load_jurisdiction
from groundline_geometry.store.parcels import read_named_parcels
from groundline_geometry.study.assembled_screen import screen_together
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import optional_warm_up, stage, warm_up

_MOST_CHUNKS = 20_000


@warm_up
def compile_kernels() -> None:
    run_study_kernels()


@optional_warm_up
def compile_plan_kernels() -> None:
    run_plan_kernels()


@stage(ScreenRequest)
def plan_screen(request: ScreenRequest, job: Job, stores: Stores) -> list[ChunkPlanned]:
    stored = stores.datasets.pinned(job, request.dataset)
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    Screener(jurisdiction, request)
    if (chunks := request.chunks_for(stored.rows)) > _MOST_CHUNKS:
        least = math.ceil(stored.rows / _MOST_CHUNKS)
        raise InputError("bad_chunk_size", f"That makes {chunks:,} chunks: give a chunk size of {least:,} or more.")
    stores.ledger.report_progress(job.job_id, "Screening parcels", 0, request.rows_among(stored.rows))
    first = ChunkPlanned(
        job=job,
        request=request,
        chunks=chunks,
        dataset=stored.dataset,
        jurisdiction_name=jurisdiction.rules.name,
        flags=jurisdiction.flags,
    )
    return [replace(first, chunk=number) for number in range(chunks)]


# One chunk at a time, on a consumer of its own, so that a study never waits behind a screen.
@stage(ChunkPlanned)
def analyse_chunk(step: ChunkPlanned, job: Job, stores: Stores) -> ChunkAnalysed:
    import pyarrow

    from groundline_runtime.storage.screen_tables import put_table, read_parcels, rows_table

    request, stored = step.request, stores.datasets.pinned(job, step.request.dataset)
    screener = Screener(load_jurisdiction(stores, stored.dataset.sha256), request)
    if sites := request.assemblages_in(step.chunk):
        parts = read_named_parcels(stores.pool, stored.id, {id for site in sites for id in site.parcel_ids})
        rows, schemes, parcels = screen_together(screener, sites, parts)
    else:
        parcels = read_parcels(stores.pool, stored.id, step.chunk * request.chunk_size, request.chunk_size)
        rows, schemes = screener.screen(parcels)
    engines = (ZONING, ENVELOPE, *([PLAN_MATCH] if request.plan else [YIELD, LAYOUT]))
    return step.onward(
        ChunkAnalysed,
        engines={engine.name: engine.version for engine in engines},
        libraries={"numpy": numpy.__version__, "shapely": shapely.__version__, "geos": shapely.geos_version_string},
        assumptions=screener.assumptions(),
        rows=put_table(stores.objects, rows_table(rows)),
        schemes=put_table(stores.objects, pyarrow.table(schemes)),
        parcels=stores.objects.put(encode(parcels)) if sites else None,
    )
