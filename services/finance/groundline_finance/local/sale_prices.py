"""What homes near a place have sold for, a square foot."""

from functools import lru_cache
from typing import Any

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.sales import AREA_AS_SOLD, PropertyKind
from groundline_contracts.units import FEET_PER_MILE
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.sales import DAY, DAYS_A_MONTH, EAST, NORTH, search_tree
from groundline_finance.irr.roots import Floats
from groundline_finance.local.rents import row_medians

NEAREST, RECENT_MONTHS, NEW_YEARS = 15, 24, 10

# The kinds of sale that show what each product would fetch.
KINDS = {
    Product.HOUSE: (PropertyKind.HOUSE, PropertyKind.BUILDING),
    Product.TOWNHOUSE: (PropertyKind.TOWNHOUSE, PropertyKind.HOUSE, PropertyKind.BUILDING),
    Product.APARTMENT: (PropertyKind.CONDO,),
}

_FEWEST = 5


def prices_near(book: SalesBook, product: Product, new: bool, points: Floats, radius_miles: float) -> Floats:
    """The median of the nearest recent sales. NaN where they are too few."""
    prices, placed = np.full(len(points), np.nan), np.isfinite(points[:, 0])
    if book.sales.origin and (found := _recent(book, product, new)):
        rates, tree = found
        reach = radius_miles * FEET_PER_MILE
        _, nearest = tree.query(book.sales.on_plane(points[placed]), k=NEAREST, distance_upper_bound=reach)
        prices[placed] = row_medians(rates[nearest], _FEWEST)
    return prices


@lru_cache(maxsize=24)
def _recent(book: SalesBook, product: Product, new: bool) -> tuple[Floats, Any] | None:
    """Their prices a sq ft, with NaN after the last for the places that a search leaves empty; and their tree."""
    sales = book.sales
    days = sales.table[:, DAY]
    areas = sales[AREA_AS_SOLD if AREA_AS_SOLD in sales.names else "building_area"]
    usable = np.isin(sales.kinds, KINDS[product]) & (areas > 0) & np.isfinite(sales.table[:, EAST])
    usable &= days >= book.last_day - RECENT_MONTHS * DAYS_A_MONTH
    if new:
        year_sold = 1970 + days // 365.25
        usable &= year_sold - sales["year_built"] <= NEW_YEARS
    if usable.sum() < _FEWEST:
        return None
    rates = np.append(sales.prices[usable] / areas[usable], np.nan)
    return rates, search_tree(sales.table[usable][:, [EAST, NORTH]])
