"""A table of property sales."""

from collections.abc import Iterable

from groundline_contracts.hints import Hinted, to_give
from groundline_contracts.sales import KIND
from groundline_ingest.loading.columnar import store_columns
from groundline_ingest.loading.source import Bounds, Ingested, Source
from groundline_ingest.sales.dataset import read_sales
from groundline_ingest.sales.fields import FIELDS
from groundline_ingest.sales.places import Centres
from groundline_parcels.places import normal_zip
from groundline_runtime.stores import Stores

__all__ = ["FIELDS", "ingest"]

_UNMATCHED = (
    "The sales were not matched to the jurisdiction's parcels. "
    "If the two measure floor area or assessments differently, every as-is value will be off."
)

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
    could_match = "parcel_id" in details["columns"] and f"jurisdiction/{source.name}" in stores.datasets.names()
    if lots is None and could_match:
        warnings.append(Hinted(_UNMATCHED, to_give("locate", source.name)))
    digest = store_columns(source, stores, KIND, sales, len(sales.days))
    bounds = Bounds.of(sales.numbers.get("longitude", ()), sales.numbers.get("latitude", ()))
    if bounds is None and "zip" in sales.labels:
        bounds = _bounds_of_zips(sales.labels["zip"])
    return Ingested(KIND, digest, len(sales.days), warnings, details, bounds)


def _bounds_of_zips(cells: Iterable[str | None]) -> Bounds | None:
    """Sales with no coordinates can still be those of another town."""
    # Imported here, since it takes a second to read its table.
    from groundline_ingest.rents.zip_codes import delivery_zips

    known = delivery_zips()
    zips = [known[code] for cell in cells if cell and (code := normal_zip(cell)) and code in known]
    return Bounds.of([each.longitude for each in zips], [each.latitude for each in zips])


def _lots(jurisdiction: str, stores: Stores) -> Centres:
    parcels = stores.datasets.newest(f"jurisdiction/{jurisdiction}")
    with stores.pool.connection() as connection:
        return connection.execute(_LOTS, {"id": parcels.id}).fetchall()
