"""Rows that are one transfer: a deed listed twice, and a deed of several parcels."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from groundline_ingest.sales.reading import Records
from groundline_ingest.sales.validity import Terms, says_several
from groundline_parcels.sphere import feet_from

Mask = NDArray[np.bool_]

_ADJOINING_FEET = 146
_NEAR_HOUSE_NUMBERS = 30
# A deed may be recorded again to correct it, or its parcels posted one by one.
_RECORDING_DAYS = np.timedelta64(45, "D")
# Without a deed's number, rows must be closer in time than that to be taken for one.
_POSTING_DAYS = np.timedelta64(7, "D")
# Rows are one deed where chance would bring them together in fewer than this share of files.
_CHANCE = 0.01
_SEVERAL_IDS = re.compile(r"\d[\d.-]{2}\s*(?:[;&]|, | and )\s*\w*\d[\d.-]{2}")
_UNIT = re.compile(r"(?:, *|#| (?:apt|unit|ste|suite)\b\.? *#?)(\w*\d\w*|[a-z])$")
_NUMBER_AND_STREET = re.compile(r"(\d+)\S* +([^,#]+)")


def _groups(keys: Iterable[Hashable], among: Iterable[int]) -> Iterator[list[int]]:
    """The places that share a key. There is a key for each place, and None ties a place to no other."""
    places = defaultdict(list)
    for place, key in zip(among, keys, strict=True):
        if key is not None:
            places[key].append(place)
    return (group for group in places.values() if len(group) > 1)


def _label(found: Records, name: str, place: int) -> str:
    return str(found.labels[name][place] or "").casefold() if name in found.labels else ""


def _description(found: Records, place: int) -> list[str]:
    every = (found.numbers, found.labels)
    return [str(columns[name][place]) for columns in every for name in sorted(columns) if name != "deed"]


def _property(found: Records, place: int) -> Hashable:
    """The flats of a co-operative share one parcel, so the flat's number is part of it."""
    address = _label(found, "address", place)
    unit = _label(found, "apartment", place) or (match[1] if (match := _UNIT.search(address)) else "")
    name = _label(found, "parcel_id", place) or address
    return (name, unit) if name else tuple(_description(found, place))


def _deed(found: Records, place: int) -> str | None:
    """A row of zeros or nines stands for no number."""
    deed = _label(found, "deed", place)
    return deed if deed.strip("0-/ .") and not re.fullmatch(r"9{4,}", deed) else None


def duplicates(found: Records, kept: Mask) -> Mask:
    """One property twice at one price, under one deed or within a few weeks. The fullest record of it stays."""

    def fullness(place: int) -> tuple[int, np.datetime64, list[str]]:
        cells = _description(found, place)
        return cells.count("nan") + cells.count("None") + (not _deed(found, place)), found.days[place], cells

    repeated, places = np.zeros_like(kept), np.flatnonzero(kept).tolist()
    for same_price in _groups(found.prices[places].tolist(), places):
        for same in _groups((_property(found, place) for place in same_price), same_price):
            originals: list[int] = []
            for place in sorted(same, key=fullness):
                repeated[place] = any(_is_one_deed(found, place, original) for original in originals)
                originals += [] if repeated[place] else [place]
    return repeated


def _is_one_deed(found: Records, one: int, other: int) -> bool:
    gap = abs(found.days[one] - found.days[other])
    deeds = (_deed(found, one), _deed(found, other))
    if gap == np.timedelta64(0, "D") or (all(deeds) and deeds[0] == deeds[1]):
        return True
    is_named = _label(found, "parcel_id", one) or _label(found, "address", one)
    return bool(is_named and gap <= _RECORDING_DAYS)


class _Market:
    """How often prices and days recur in a file, which tells one deed from a coincidence."""

    def __init__(self, found: Records, kept: Mask) -> None:
        self.days = np.sort(found.days[kept])
        self.at_price = Counter(found.prices[kept].tolist())
        self.usual_price = float(np.median(found.prices[kept]))
        self.repeated_prices = sum(count > 1 for count in self.at_price.values())

    def is_past_chance(self, price: float, days: NDArray[np.datetime64]) -> bool:
        """Whether so many sales at one price would hardly fall within these days, at any of the file's prices."""
        together, others = len(days), len(self.days) - len(days)
        if together > others:
            return False
        meanwhile = int(np.searchsorted(self.days, days.max(), "right") - np.searchsorted(self.days, days.min()))
        share = (meanwhile - together + 1) / (others + 1)
        ways = math.comb(self.at_price[price], together) * self.repeated_prices
        return math.log(ways) + (together - 1) * math.log(share) < math.log(_CHANCE)


def multi_parcel(found: Records, kept: Mask) -> Mask:
    """A price for several parcels is the price of none, whether each row has all of it or a share."""
    several = np.asarray(found.terms == Terms.SEVERAL_PARCELS)
    several |= found.numbers.get("parcel_count", np.zeros(len(kept))) > 1
    for name, says_so in (("multi_parcel", says_several), ("parcel_id", _SEVERAL_IDS.search)):
        if name in found.labels:
            several |= [bool(cell and says_so(cell)) for cell in found.labels[name]]
    deeds = [_deed(found, place) for place in range(len(kept))]
    # Rows already set aside count too: some offices put the whole price on one parcel, and $0 on the rest.
    for group in _groups(deeds, range(len(kept))):
        several[_of_one_deed(found, group)] = True
    unnumbered = [place for place in np.flatnonzero(kept).tolist() if deeds[place] is None]
    if not unnumbered:
        return several
    # A price may be shared out, so between the same two parties on one day the rows need not agree in it.
    parties = ((found.buyers[place], found.sellers[place], found.days[place]) for place in unnumbered)
    for group in _groups((key if key[0] and key[1] else None for key in parties), unnumbered):
        several[_of_one_deed(found, group)] = True
    market = _Market(found, kept)
    for same_price in _groups(found.prices[unnumbered].tolist(), unnumbered):
        for week in _close_in_time(found, same_price):
            several[_unnumbered_deeds(found, week, market)] = True
    return several


def _close_in_time(found: Records, group: list[int]) -> Iterator[list[int]]:
    in_order = np.array(group)[np.argsort(found.days[group], kind="stable")]
    gaps = np.flatnonzero(np.diff(found.days[in_order]) > _POSTING_DAYS)
    return (run.tolist() for run in np.split(in_order, gaps + 1) if len(run) > 1)


def _unnumbered_deeds(found: Records, group: list[int], market: _Market) -> list[int]:
    """Of rows at one price and close in time, those that share a deed. Their buyers settle it, where they are named."""
    price = found.prices[group[0]]
    nameless = [place for place in group if not found.buyers[place]]
    by_buyer = _groups((buyer or None for buyer in found.buyers[group]), group)
    shared = [place for bought in by_buyer for place in _of_one_deed(found, bought)]
    for same_day in _groups(found.days[nameless].tolist(), nameless):
        shared += same_day if _is_one_bargain(found, same_day, market) else _neighbours(found, same_day)
        by_seller = _groups((seller or None for seller in found.sellers[same_day]), same_day)
        shared += [place for sold in by_seller for place in sold]
    # A builder sells like houses at one price day after day, but not at a price so far above the rest.
    if len(nameless) > 1 and len(group) == market.at_price[price] and price > 2 * market.usual_price:
        is_one_deed = len(nameless) > 2 and market.is_past_chance(price, found.days[nameless])
        shared += nameless if is_one_deed else _neighbours(found, nameless)
    return shared


def _of_one_deed(found: Records, group: list[int]) -> list[int]:
    """Some offices number their deeds afresh each year, so rows far apart in time must also agree in price."""
    by_price = _groups(found.prices[group].tolist(), group)
    is_brief = np.ptp(found.days[group]) <= _RECORDING_DAYS
    deeds = [group] if is_brief else by_price
    return [place for deed in deeds if len({_property(found, place) for place in deed}) > 1 for place in deed]


def _is_one_bargain(found: Records, group: list[int], market: _Market) -> bool:
    """Whether strangers would hardly have sold on this one day at this one price."""
    price = found.prices[group[0]]
    if len(group) > 2 and market.is_past_chance(price, found.days[group]):
        return True
    is_odd, is_huge = price % 100 != 0, price > 4 * market.usual_price
    if market.at_price[price] > len(group) or (price == market.usual_price and not is_odd):
        return False
    is_placed = "longitude" in found.numbers and np.isfinite(found.numbers["longitude"][group]).all()
    return bool(is_odd or is_huge or (len(group) > 2 and not is_placed))


def _neighbours(found: Records, group: list[int]) -> list[int]:
    """Those that lie beside another: by their coordinates, else by their tax block or their address."""
    placed = [
        place for place in group if "longitude" in found.numbers and np.isfinite(found.numbers["longitude"][place])
    ]
    rest = sorted(set(group) - set(placed))
    blocks = (_label(found, "parcel_id", place).replace(".", "-").rpartition("-")[0] for place in rest)
    # "P-12" has no block.
    on_one_block = _groups((block if re.search(r"\d", block) else None for block in blocks), rest)
    return [*_adjoining(found, placed), *(p for block in on_one_block for p in block), *_next_door(found, rest)]


def _adjoining(found: Records, places: list[int]) -> list[int]:
    if len(places) < 2:
        return []
    from scipy.spatial import KDTree

    east, north = found.numbers["longitude"][places], found.numbers["latitude"][places]
    points = np.column_stack(feet_from((east[0], north[0]), east, north))
    nearest = KDTree(points).query(points, k=2)[0][:, 1]
    return [place for place, gap in zip(places, nearest, strict=True) if gap < _ADJOINING_FEET]


def _next_door(found: Records, places: list[int]) -> Iterator[int]:
    addresses = {
        place: match for place in places if (match := _NUMBER_AND_STREET.match(_label(found, "address", place)))
    }
    streets = (_UNIT.sub("", match[2]).strip() for match in addresses.values())
    for street in _groups(streets, addresses):
        numbered = sorted((int(addresses[place][1][:9]), place) for place in street)
        for (number, place), (next_number, next_place) in pairwise(numbered):
            if next_number - number <= _NEAR_HOUSE_NUMBERS:
                yield from (place, next_place)
