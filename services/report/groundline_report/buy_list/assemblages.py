"""Which adjoining lots are worth testing together.

A city has too many pairs and triples to lay out every one. So each lot is given a promise: what its area would be worth
at the rate that the better lots of its district reach, less what it would cost. The groups with most promise are tested.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from psycopg import sql

from groundline_contracts.screen import Assemblage
from groundline_parcels.plane import TangentPlane
from groundline_report.buy_list.selection import Selection

# Of land value a square foot, among the district's lots on which something can be built.
_BETTER_LOTS = 0.9
# The most promising lots are the ones whose neighbours are looked for.
_LOTS_FOR_EACH_TRY = 8
# Drawn lines may be this far apart and still be one; lots that share less of a line than that only touch at a corner.
_GAP_FEET, _LEAST_SHARED_FEET = 0.5, 10
# From the least sure.
_BASES = ("assessment", "as_is", "given")
_LOTS = """
WITH rates AS (
    SELECT district, percentile_cont({better}) WITHIN GROUP (ORDER BY best_land_value / lot_sqft) AS rate
    FROM screen_rows WHERE screen_id = {screen} AND best_land_value IS NOT NULL AND lot_sqft > 0 GROUP BY district
), promising AS MATERIALIZED (
    SELECT position, parcel_id, coalesce(max_units, 0) AS units, greatest(best_land_value, price, 0) AS value,
        price, price_basis,
        lot_sqft * greatest(rate, 0) - greatest(best_land_value, price, 0) AS promise
    FROM screen_rows JOIN rates USING (district) WHERE {chosen} AND error IS NULL AND max_units IS NOT NULL
    ORDER BY promise DESC, position LIMIT {most}
)
SELECT parcel_id, units, value, price, price_basis, promise,
    (SELECT ST_AsBinary(shape) FROM parcels p WHERE dataset_id = {dataset} AND p.position = promising.position)
FROM promising ORDER BY position"""


class _Lot(NamedTuple):
    parcel_id: str
    units: int
    value: float
    price: float | None
    price_basis: str | None
    promise: float
    wkb: bytes


def likeliest(selection: Selection, tries: int) -> list[Assemblage]:
    """Two in three are pairs, since each further owner makes a purchase less likely."""
    screen = selection.screen
    query = sql.SQL(_LOTS).format(
        better=_BETTER_LOTS,
        screen=screen.id,
        dataset=screen.dataset_id,
        chosen=selection.chosen,
        most=_LOTS_FOR_EACH_TRY * max(tries, 500),
    )
    with selection.connection() as connection:
        lots = [_Lot(*row) for row in connection.execute(query, binary=True)]
    pairs = adjoining([lot.wkb for lot in lots]) if lots else []

    def best(groups: Iterable[tuple[int, ...]], count: int) -> list[tuple[int, ...]]:
        return heapq.nlargest(count, sorted(set(groups)), key=lambda group: sum(lots[n].promise for n in group))

    threes = best(triples(pairs), tries // 3)
    return [_together([lots[n] for n in group]) for group in sorted([*best(pairs, tries - len(threes)), *threes])]


def _together(lots: list[_Lot]) -> Assemblage:
    prices = [lot.price for lot in lots if lot.price is not None]
    is_priced = len(prices) == len(lots)
    return Assemblage(
        parcel_ids=tuple(lot.parcel_id for lot in lots),
        units_apart=sum(lot.units for lot in lots),
        value_apart=round(sum(lot.value for lot in lots), 2),
        price=round(sum(prices), 2) if is_priced else None,
        price_basis=min((str(lot.price_basis) for lot in lots), key=_BASES.index) if is_priced else None,
    )


def adjoining(wkb: list[bytes]) -> list[tuple[int, int]]:
    """The pairs that share a lot line, by their places in the list."""
    degrees = shapely.from_wkb(wkb)
    feet = TangentPlane.at_centroid(degrees[0]).to_feet(degrees)
    one, other = shapely.STRtree(feet).query(feet, "dwithin", _GAP_FEET)
    one, other = one[one < other], other[one < other]
    reach = shapely.buffer(feet, _GAP_FEET, join_style="mitre")
    shared = shapely.length(shapely.intersection(shapely.boundary(feet)[one], reach[other]))
    return [(a, b) for a, b in np.column_stack([one, other])[shared >= _LEAST_SHARED_FEET].tolist()]


def triples(pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, ...]]:
    """Each lot with two of its neighbours."""
    neighbours: Mapping[int, list[int]] = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    for middle, around in neighbours.items():
        for ends in combinations(around, 2):
            yield tuple(sorted((middle, *ends)))
