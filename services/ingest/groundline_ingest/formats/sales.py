"""A table of property sales."""

from groundline_contracts.sales import KIND
from groundline_ingest.loading.columnar import store_columns
from groundline_ingest.loading.source import Bounds, Ingested, Source
from groundline_ingest.sales.dataset import read_sales
from groundline_ingest.sales.fields import FIELDS
from groundline_ingest.sales.places import Centres
from groundline_runtime.stores import Stores

__all__ = ["FIELDS", "ingest"]

# A unit's id finds its lot, but the lot's sizes are not the unit's.
_LOTS = """
WITH lots AS (
    SELECT parcel_id, ST_Centroid(shape) AS centre, ST_Area(shape::geography) / 0.09290304 AS sqft, facts
    FROM parcels WHERE dataset_id = %(id)s)
SELECT parcel_id, ST_X(centre), ST_Y(centre), facts || jsonb_build_object('lot_area', round(sqft)) FROM lots
UNION ALL
SELECT alias, ST_X(centre), ST_Y(centre), '{}' FROM parcel_aliases JOIN lots USING (parcel_id) WHERE dataset_id = %(id)s
ORDER BY 1, 2, 3"""


def ingest(source: Source, stores: Stores) -> Ingested:
    lots = _lots(str(source.options["locate"]), stores) if "locate" in source.options else None
    sales, warnings, details = read_sales(source.file("sales"), source.options, lots)
    digest = store_columns(source, stores, KIND, sales, len(sales.days))
    bounds = Bounds.of(sales.numbers.get("longitude", ()), sales.numbers.get("latitude", ()))
    return Ingested(KIND, digest, len(sales.days), warnings, details, bounds)


def _lots(jurisdiction: str, stores: Stores) -> Centres:
    parcels = stores.datasets.newest(f"jurisdiction/{jurisdiction}")
    with stores.pool.connection() as connection:
        return connection.execute(_LOTS, {"id": parcels.id}).fetchall()
