"""Finding a parcel, and showing its lot lines."""

from groundline_contracts.parcels import LotLines, LotLinesQuery, ParcelMatches, ParcelSearch
from groundline_geometry.store.lots import resolve_lot
from groundline_geometry.store.parcel_search import search_parcels
from groundline_parcels.lot_lines.corrections import lines_of
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(ParcelSearch)
def search(query: ParcelSearch, stores: Stores) -> ParcelMatches:
    stored = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}")
    found = search_parcels(stores.pool, stored.id, query.text, query.offset + query.limit)
    return ParcelMatches(matches=tuple(found[query.offset :]))


@answer(LotLinesQuery)
def lot_lines(query: LotLinesQuery, stores: Stores) -> LotLines:
    stored = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}")
    parcel = resolve_lot(stores.pool, stored.id, query.parcel_id, query.boundary, query.sides)
    return LotLines(
        parcel_id=parcel.parcel_id, address=parcel.address, lines=tuple(lines_of(parcel)), facts=parcel.facts
    )
