"""A building that stands in several districts. It must meet the rules of each, as if the whole lot were in that one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from groundline_contracts.schemes import Option
from groundline_geometry.capacity.sizing import PERMITTED, Sizing, size_use
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.limits import Limits, needs_shops
from groundline_geometry.layout.request import Request
from groundline_geometry.layout.standing import Standing
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.parts import Part, excluded_land
from groundline_jurisdictions.intervals import Numbers


def straddling_requests(
    sizings: Sequence[Sizing], offered: Numbers, batch: Batch, terms: Terms, standing: Standing, brief: Brief
) -> Iterator[Request]:
    """For the lots that permit one use in all their districts. `sizings` are its sizings on the lots' parts."""
    if len(sizings) < 2 or not brief.wants(Option.REBUILD):
        return
    use, districts = sizings[0].use, defaultdict[int, list[str]](list)
    parts = np.bincount([lot for lot, _ in batch.parts], minlength=len(offered))
    units, floor_area = np.zeros((2, len(offered)))
    for sizing in sizings:
        rows = np.flatnonzero((offered & (parts > 1))[sizing.group.lots] & (sizing.ranks == PERMITTED))
        for row, lot in zip(rows.tolist(), sizing.group.lots[rows].tolist(), strict=True):
            districts[lot].append(sizing.group.district.code)
            most_units, most_area = sizing.strict.units.value[row], sizing.strict.floor_area[row]
            # The capacity adds the parts together, unless the use is one building of a set size.
            if not use.max_units:
                units[lot], floor_area[lot] = units[lot] + most_units, floor_area[lot] + most_area
            else:
                units[lot], floor_area[lot] = max((units[lot], floor_area[lot]), (most_units, most_area))
    by_districts = defaultdict[tuple[str, ...], list[int]](list)
    for lot, codes in sorted(districts.items()):
        if len(codes) == parts[lot]:
            by_districts[tuple(sorted(codes))].append(lot)
    for own_codes, lots in by_districts.items():
        groups = (batch.groups(_whole(batch, lots, code), terms.rules, terms.stated) for code in own_codes)
        for same_lots in zip(*groups, strict=True):
            rulings = [size_use(group, use, terms, PERMITTED) for group in same_lots]
            under = [each for each in rulings if isinstance(each, Sizing)]
            if len(under) < len(rulings):
                continue
            own = same_lots[0].lots
            most = np.min([units[own], *(each.strict.units.value * each.tried for each in under)], axis=0)
            shops = np.any([needs_shops(each, brief) for each in under], axis=0)
            for over_shops in (False, True):
                if len(rows := np.flatnonzero((most > 0) & (shops == over_shops))):
                    rules = Limits(under[0], brief, over_shops, under[1:], floor_area[own])
                    yield Request(rules, standing, Option.REBUILD, rows, np.fmax(most, 1))


def _whole(batch: Batch, lots: Sequence[int], district: str) -> list[tuple[int, Part]]:
    def part(lot: int) -> Part:
        placement = batch.placements[lot]
        barred = excluded_land(batch.lots.lot(lot), placement) if placement.exclusions else None
        return Part(district, float(batch.lots.area[lot]), barred)

    return [(lot, part(lot)) for lot in lots]
