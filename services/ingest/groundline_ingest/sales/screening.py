"""Set aside the transfers whose price is no evidence of one property's value."""

from collections.abc import Callable

import numpy as np

from groundline_contracts.sales import PropertyKind
from groundline_ingest.sales.deeds import Mask, duplicates, multi_parcel
from groundline_ingest.sales.reading import Records
from groundline_ingest.sales.validity import Terms

_TOKEN_PRICE = 100
_NOMINAL_SHARE = 0.02
_GREATEST_PRICE = 1e11
_STRAY_GAP = np.timedelta64(5 * 365, "D")
# A lot is seldom more of the price of the house that is built on it.
_LOT_SHARE = 0.4


def set_aside(found: Records) -> tuple[Mask, dict[str, list[int]]]:
    """The sales to keep, and the lines of the others by reason. Each line has one reason, the first that applies."""
    kept = np.ones(len(found.lines), dtype=bool)
    reasons: dict[str, list[int]] = {}
    tests: dict[str, Callable[[], Mask]] = {
        "no price": lambda: ~((found.prices >= 0) & (found.prices < _GREATEST_PRICE)),
        "no date": lambda: np.isnat(found.days),
        "not sold": lambda: np.asarray(found.terms == Terms.UNSOLD),
        "implausible date": lambda: _stray_dates(found, kept),
        "nominal transfer": lambda: _nominal(found, kept),
        "not at arm's length": lambda: np.asarray(found.terms == Terms.NOT_MARKET),
        "duplicate": lambda: duplicates(found, kept),
        "multi-parcel deed": lambda: multi_parcel(found, kept),
        "built or rebuilt after the sale": lambda: _built_since(found, kept),
    }
    for reason, test in tests.items():
        if (failed := test() & kept).any():
            reasons[reason] = found.lines[failed].tolist()
            kept &= ~failed
    return kept, reasons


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


def _built_since(found: Records, kept: Mask) -> Mask:
    """A roll describes the property as it is today. What stood there when it sold, if anything did, is not known."""
    has_building = found.kinds != PropertyKind.LAND
    built = found.after_the_sale("year_built")
    since = (built > 1) | (found.after_the_sale("year_renovated") > 0)
    # A house is often sold in the year that it is finished, or the year before. Only the price tells it from its lot.
    rate = found.prices / found.numbers.get("building_area", 1.0)
    rated = kept & has_building & np.isfinite(rate)
    finished, new = rated & (built < 0), rated & (built == 0)
    if finished.any():
        since |= (built >= 0) & ~(rate >= _LOT_SHARE * np.median(rate[finished])) & (np.isfinite(rate) | (built > 0))
    else:
        since |= built > 0
        if new.any():
            # In a file of new houses alone, the dearer ones were finished.
            since |= new & (rate < _LOT_SHARE * np.quantile(rate[new], 0.75))
    return np.asarray(has_building & since)
