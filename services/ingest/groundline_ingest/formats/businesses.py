"""A table of business records, under the role `businesses`."""

import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from groundline_contracts.base import encode
from groundline_contracts.businesses import BusinessContent
from groundline_ingest.businesses.fields import FIELDS as FIELDS
from groundline_ingest.businesses.reading import KIND, read_businesses
from groundline_ingest.loading.source import Bounds, Ingested, Source
from groundline_ingest.loading.storing import store
from groundline_runtime.stores import Stores


def ingest(source: Source, stores: Stores) -> Ingested:
    """Analytics reads whole columns, so the locations are stored as one Parquet object and not as rows."""
    read = read_businesses(source.file(KIND), source.options)
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        pq.write_table(
            read.locations, path := Path(folder, "locations.parquet"), compression="zstd", row_group_size=100_000
        )
        table = stores.objects.put_file(path)
    content = BusinessContent(
        table=table, rating_scale=read.rating_scale, caveats=read.caveats, unread_statuses=read.unread_statuses
    )
    store(stores.pool, read.dataset, encode(content), len(read.locations))
    bounds = Bounds.of(read.locations["longitude"].to_numpy(), read.locations["latitude"].to_numpy())
    ingested = Ingested(KIND, read.dataset.sha256, len(read.locations), read.warnings, read.details, bounds)
    del read
    pa.default_memory_pool().release_unused()
    return ingested
