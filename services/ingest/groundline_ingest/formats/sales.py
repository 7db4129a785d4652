"""A table of property sales."""

import zlib
from datetime import date

from groundline_contracts.base import encode, sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.sales import KIND
from groundline_ingest.loading.publishing import publish
from groundline_ingest.loading.source import Bounds, Ingested, Source
from groundline_ingest.sales.dataset import read_sales
from groundline_ingest.sales.fields import FIELDS
from groundline_ingest.sales.places import Centres
from groundline_runtime.stores import Stores

__all__ = ["FIELDS", "ingest"]

_CENTRES = """
WITH centres AS (SELECT parcel_id, ST_Centroid(shape) AS centre FROM parcels WHERE dataset_id = %(id)s)
SELECT parcel_id, ST_X(centre), ST_Y(centre) FROM centres
UNION ALL
SELECT alias, ST_X(centre), ST_Y(centre) FROM parcel_aliases JOIN centres USING (parcel_id) WHERE dataset_id = %(id)s
ORDER BY 1, 2, 3"""


def ingest(source: Source, stores: Stores) -> Ingested:
    """The hash is of the sales and what the user said of them, and not of the file's name or spelling."""
    options = source.options
    credit, invented = str(options.get("source") or "Sales supplied by the user"), options.get("invented") is True
    try:
        collected = date.fromisoformat(str(options["collected"])).isoformat() if "collected" in options else None
    except ValueError:
        raise InputError(
            "bad_option", f"The collection date cannot be {options['collected']!r}: give YYYY-MM-DD."
        ) from None
    centres = _centres(str(options["locate"]), stores) if "locate" in options else None
    sales, warnings, details = read_sales(source.file("sales"), options, centres)
    content = encode(sales)
    digest = sha256(encode([KIND, credit, collected, invented]) + content)
    dataset = Dataset(kind=KIND, sha256=digest, source=credit, collected=collected, invented=invented)
    publish(stores.pool, source.name, dataset, zlib.compress(content, 1), len(sales.days), lambda *_: None)
    bounds = Bounds.of(sales.numbers.get("longitude", ()), sales.numbers.get("latitude", ()))
    return Ingested(KIND, digest, len(sales.days), warnings, details, bounds)


def _centres(jurisdiction: str, stores: Stores) -> Centres:
    parcels = stores.datasets.newest(f"jurisdiction/{jurisdiction}")
    with stores.pool.connection() as connection:
        return connection.execute(_CENTRES, {"id": parcels.id}).fetchall()
