"""A table of rents."""

from groundline_contracts.rents import KIND
from groundline_ingest.loading.columnar import store_columns
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.rents.dataset import read_rents
from groundline_ingest.rents.fields import FIELDS
from groundline_runtime.stores import Stores

__all__ = ["FIELDS", "ingest"]


def ingest(source: Source, stores: Stores) -> Ingested:
    rents, warnings, details = read_rents(source.file("rents"), source.options)
    rows = details.get("comparables") or details["zips"]
    return Ingested(KIND, store_columns(source, stores, KIND, rents, rows), rows, warnings, details)
