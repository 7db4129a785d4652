"""Set aside the transfers whose price is no evidence of one property's value."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from groundline_ingest.sales.fields import NO, YES
from groundline_ingest.sales.reading import Records

Mask = NDArray[np.bool_]

_TOKEN_PRICE = 100
_NOMINAL_SHARE = 0.02
_GREATEST_PRICE = 1e11
_STRAY_GAP = np.timedelta64(5 * 365, "D")
_NOT_MARKET = re.compile(r"quit ?claim|^qcd?$|gift|foreclos|sheriff|tax (deed|sale)|in lieu|correct|family|related")
# About 150 feet.
_ADJOINING_DEGREES = 0.0004


def set_aside(found: Records) -> tuple[Mask, dict[str, list[int]]]:
    """The sales to keep, and the lines of the others by reason. Each line has one reason, the first that applies."""
    kept = np.ones(len(found.lines), dtype=bool)
    reasons: dict[str, list[int]] = {}
    tests: dict[str, Callable[[], Mask]] = {
        "no price": lambda: ~((found.prices >= 0) & (found.prices < _GREATEST_PRICE)),
        "no date": lambda: np.isnat(found.days),
        "implausible date": lambda: _stray_dates(found, kept),
        "nominal transfer": lambda: _nominal(found, kept),
        "not at arm's length": lambda: (
            _says(found, "qualified", NO.__contains__) | _says(found, "deed_type", _NOT_MARKET.search)
        ),
        "duplicate": lambda: _duplicates(found, kept),
        "multi-parcel deed": lambda: _multi_parcel(found, kept),
    }
    for reason, test in tests.items():
        if (failed := test() & kept).any():
            reasons[reason] = found.lines[failed].tolist()
            kept &= ~failed
    return kept, reasons


def _says(found: Records, name: str, test: Callable[[str], object]) -> Mask:
    cells = found.labels.get(name, [None] * len(found.lines))
    return np.array([bool(cell and test(cell.casefold())) for cell in cells])


def _stray_dates(found: Records, kept: Mask) -> Mask:
    """A database's stand-in for no date, or a slip years past all but a few sales, which would set the valuation date."""
    stray = found.days <= np.datetime64("1901-01-01")
    days = np.sort(found.days[kept & ~stray])
    if len(days) < 10:
        return stray
    last = days[-2 - len(days) // 200]
    return np.asarray(stray | (found.days > last + max(_STRAY_GAP, last - days[len(days) // 2])))


def _nominal(found: Records, kept: Mask) -> Mask:
    nominal = found.prices <= _TOKEN_PRICE
    for kind in set(found.kinds):
        if (alike := (found.kinds == kind) & kept & ~nominal).any():
            nominal |= alike & (found.prices <= _NOMINAL_SHARE * np.median(found.prices[alike]))
    return nominal


def _groups(keys: Iterable[Hashable], kept: Mask) -> Iterator[list[int]]:
    """The places of the kept sales that share a key."""
    places = defaultdict(list)
    for place, (key, keep) in enumerate(zip(keys, kept.tolist(), strict=True)):
        if keep:
            places[key].append(place)
    return (group for group in places.values() if len(group) > 1)


def _same_day_and_price(found: Records, kept: Mask) -> Iterator[list[int]]:
    return _groups(zip(found.days.tolist(), found.prices.tolist(), strict=True), kept)


def _duplicates(found: Records, kept: Mask) -> Mask:
    """One property twice, on one day at one price. The fullest record of it stays."""

    def description(place: int) -> list[str]:
        return [str(columns[name][place]) for columns in (found.numbers, found.labels) for name in sorted(columns)]

    def identity(place: int) -> Hashable:
        names = (found.labels[name][place] for name in ("parcel_id", "address") if name in found.labels)
        return next(filter(None, names), "").casefold() or tuple(description(place))

    def fullness(place: int) -> tuple[int, list[str]]:
        cells = description(place)
        return cells.count("nan") + cells.count("None"), cells

    repeated = np.zeros_like(kept)
    for group in _same_day_and_price(found, kept):
        for same in _groups(map(identity, group), kept[group]):
            repeated[sorted((group[n] for n in same), key=fullness)[1:]] = True
    return repeated


def _multi_parcel(found: Records, kept: Mask) -> Mask:
    """Each parcel of such a deed is listed at the price of them all."""
    several = _says(found, "multi_parcel", YES.__contains__) | _says(found, "deed_type", lambda cell: "multi" in cell)
    several |= _says(found, "parcel_id", re.compile(r"\d{3}\s*(?:[;&]|, | and )\s*\w*\d{3}").search)
    several |= found.numbers.get("parcel_count", np.zeros(len(kept))) > 1
    deeds = found.labels.get("deed", np.full(len(kept), None))
    for group in _same_day_and_price(found, kept):
        places = np.array(group)
        numbered = deeds[places].astype(bool)
        for same in _groups(deeds[places], numbered):
            several[places[same]] = True
        several[_adjoining(found, places[~numbered])] = True
    return several


def _adjoining(found: Records, places: NDArray[np.int64]) -> NDArray[np.int64]:
    """With no deed number, neighbours that sold on one day at one price are taken to be one deed."""
    if len(places) < 2 or "longitude" not in found.numbers:
        return places[:0]
    from scipy.spatial import KDTree

    places = places[np.isfinite(found.numbers["longitude"][places])]
    east, north = found.numbers["longitude"][places], found.numbers["latitude"][places]
    points = np.column_stack([east * np.cos(np.radians(north[:1])), north])
    nearest = KDTree(points).query(points, k=2)[0][:, 1]
    return np.compress(nearest < _ADJOINING_DEGREES, places)
