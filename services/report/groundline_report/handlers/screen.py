"""A screen's valued chunks in, `evt.report.published` out; and questions about screens.

Arrow and Shapely are imported on first use, since a worker that only publishes studies needs neither.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from groundline_contracts.jobs import Job, ReportPublished
from groundline_contracts.screen import (
    CancelScreen,
    ChunkValued,
    ListScreens,
    ScreenJoined,
    ScreenProgress,
    ScreenStatus,
)
from groundline_report.outline.screen import screen_outline
from groundline_report.publishing import publish_report
from groundline_report.screens.report import screen_report, screen_title
from groundline_report.screens.results import status_of, statuses
from groundline_report.screens.totals import totals_of
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer, stage


@stage(ChunkValued)
def join_chunk(step: ChunkValued, job: Job, stores: Stores) -> list[ScreenJoined]:
    from groundline_report.screens import store
    from groundline_runtime.storage.screen_tables import get_table

    stored = stores.datasets.pinned(job, step.request.dataset)
    screen_id = store.open_screen(stores.pool, step, stored.id)
    chunks, parcels = store.record_chunk(stores.pool, screen_id, step, step.rows, get_table(stores.objects, step.rows))
    stores.ledger.report_progress(job.job_id, "Screening parcels", parcels, step.request.rows_among(stored.rows))
    return [step.onward(ScreenJoined, chunk=0, datasets=step.datasets)] if chunks == step.chunks else []


@stage(ScreenJoined)
def publish_screen(step: ScreenJoined, job: Job, stores: Stores) -> ReportPublished:
    import pyarrow as pa

    from groundline_report.drawings.city_map import city_map
    from groundline_report.screens import files, store
    from groundline_runtime.storage.screen_tables import get_table, read_shapes

    request, stored = step.request, stores.datasets.pinned(job, step.request.dataset)
    screen_id = store.open_screen(stores.pool, step, stored.id)

    def chunks(extension: str) -> Iterator[Any]:
        for number, sha256 in enumerate(store.chunk_hashes(stores.pool, screen_id)):
            rows, start = get_table(stores.objects, sha256), number * request.chunk_size
            if extension != "csv":
                shapes = read_shapes(stores.pool, stored.id, start, len(rows))
                rows = rows.append_column("geometry", pa.array(shapes, pa.binary()))
            stores.ledger.report_progress(
                job.job_id, f"Writing the {extension} file", start, request.rows_among(stored.rows)
            )
            yield rows

    artifacts = {}
    for extension in dict.fromkeys(("csv", *request.formats)):
        with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
            files.WRITERS[extension](path := Path(folder, f"screen.{extension}"), chunks(extension))
            artifacts[extension] = stores.objects.put_file(path)
    report = screen_report(step, *totals_of(stores.pool, screen_id, bool(request.reform)), artifacts["csv"])
    title = screen_title(step)
    drawn = None if request.assemblages else city_map(stores.pool, screen_id, stored.id, stored.rows, request)
    published = publish_report(
        stores,
        job,
        report,
        title,
        report.headline,
        lambda sha: screen_outline(report, sha, title, drawn),
        artifacts,
    )
    store.close_screen(stores.pool, screen_id, published.sha256)
    store.discard_spare_rows(stores.pool)
    return published


@answer(ScreenProgress)
def screen_progress(query: ScreenProgress, stores: Stores) -> ScreenStatus:
    return status_of(stores, query.job_id)


@answer(CancelScreen)
def cancel_screen(query: CancelScreen, stores: Stores) -> ScreenStatus:
    status_of(stores, query.job_id)
    stores.peers.cancel(query.job_id)
    return status_of(stores, query.job_id)


@answer(ListScreens)
def list_screens(query: ListScreens, stores: Stores) -> tuple[ScreenStatus, ...]:
    return statuses(stores, None, query.jurisdiction, query.limit, query.offset)
