"""`query.ingest.columns`: what an ingest would take each of a table's columns for."""

import tempfile
from pathlib import Path

from groundline_contracts.previews import ColumnsQuery, TablePreview
from groundline_ingest.handlers.ingest import fetch
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(ColumnsQuery)
def columns(query: ColumnsQuery, stores: Stores) -> TablePreview:
    # The table libraries are slow to import, and a worker may never read a table.
    from groundline_ingest.previews import preview

    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        return preview(query.format, fetch(query.file, Path(folder, "file"), stores), query.options)
