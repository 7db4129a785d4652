"""Every option that is open on each lot, laid out: building anew, and making more of the building that stands."""

from collections.abc import Iterable, Iterator

import numpy as np

from groundline_contracts.schemes import Option
from groundline_geometry.capacity.sizing import PERMITTED, Sizing
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.fitting import Fit, fit
from groundline_geometry.layout.limits import Limits, needs_shops
from groundline_geometry.layout.request import Request
from groundline_geometry.layout.standing import Standing
from groundline_jurisdictions.intervals import Numbers

# A conversion is not offered where its dwellings would be more than this many times the typical size.
ROOMIEST_CONVERSION = 1.6


def requests_for(
    sizing: Sizing, offered: Numbers, standing: Standing, brief: Brief, new: Option = Option.REBUILD
) -> Iterator[Request]:
    """One for each option that is open on any lot of the sizing's group.

    `offered` says of each lot of the batch whether the use is permitted there and has a capacity. `new` is the
    option that a new building stands for: SPLIT where the lots are the new pieces of others.
    """
    use, lots, capacity = sizing.use, sizing.group.lots, sizing.strict.units.value
    is_open = offered[lots] & sizing.tried & (sizing.ranks == PERMITTED) & (capacity > 0)
    shops = needs_shops(sizing, brief)
    wanted = [
        (new, is_open & ~shops, capacity, False),
        (new, is_open & shops, capacity, True),
    ]
    kept = is_open & standing.can_be_kept[lots] & ~shops
    if use.product.residential and kept.any():
        units, is_home = standing.units[lots], kept & standing.is_home[lots]
        is_this_use = is_home & (use.min_units <= units) & (units <= (use.max_units or np.inf))
        wanted.append((Option.ACCESSORY, is_this_use & (sizing.accessory_units >= 1), units, False))
        wanted.append((Option.ADD, is_home & (capacity > units), capacity, False))
        typical = np.ravel(sizing.trial.gross_sizes[0])
        holds = standing.convertible_area[lots] / typical
        divided = np.minimum(np.floor(holds / (1 - brief.number("layout.size_tolerance"))), capacity)
        divided = np.minimum(divided, np.ceil(holds))
        gains = kept & (divided > units) & (divided >= use.min_units) & (holds <= ROOMIEST_CONVERSION * divided)
        # A building that is larger than the use's capacity is not divided further.
        gains &= standing.convertible_area[lots] <= sizing.strict.floor_area
        wanted.append((Option.CONVERT, gains, np.where(gains, divided, capacity), False))
    rules = {over_shops: Limits(sizing, brief, over_shops) for over_shops in (False, True)}
    for option, where, most_units, over_shops in wanted:
        if where.any() and brief.wants(option):
            yield Request(rules[over_shops], standing, option, np.flatnonzero(where), np.fmax(most_units, 1))


def fits_of(requests: Iterable[Request]) -> list[Fit]:
    with np.errstate(divide="ignore", invalid="ignore"):
        fits = [fit(request) for request in requests if request.designs.wanted.any()]
    return [each for each in fits if len(each.plans)]
