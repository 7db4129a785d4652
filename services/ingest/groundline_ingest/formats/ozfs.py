"""An OZFS feed: a `.zoning` file and a `.parcel` file."""

from groundline_ingest.loading.jurisdiction import KIND, store_jurisdiction
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.ozfs import read_feed
from groundline_runtime.stores import Stores


def ingest(source: Source, stores: Stores) -> Ingested:
    warnings: list[str] = []
    feed, set_aside = read_feed(source.file("zoning"), source.file("parcels"), warnings)
    dataset = store_jurisdiction(stores.pool, feed)
    details = {
        "parcels": len(feed.parcels),
        "unlabelled": sum("U" in parcel.sides for parcel in feed.parcels),
        "set_aside": set_aside,
        "districts": len(feed.rules.districts),
    }
    return Ingested(KIND, dataset.sha256, len(feed.parcels), warnings, details)
