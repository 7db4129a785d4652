"""A screen's rows summed by district."""

from collections import Counter, defaultdict
from typing import Any

from psycopg.rows import namedtuple_row

from groundline_contracts.screen import DistrictTotals
from groundline_runtime.storage.database import Pool

_GROUPS = """
SELECT district, binding_constraint AS binding, verdict, confidence,
    count(*) AS parcels,
    count(*) - count(max_units) AS unknown,
    count(error) AS errors,
    coalesce(sum(max_units), 0) AS units,
    coalesce(sum(lenient_units), 0) AS lenient_units,
    coalesce(sum(scheme_units) FILTER (WHERE pencils), 0) AS units_that_pencil,
    coalesce(sum(scheme_units), 0) AS scheme_units,
    coalesce(sum(net_new_units), 0) AS net_new_units,
    coalesce(sum(net_new_units) FILTER (WHERE pencils), 0) AS net_new_units_that_pencil,
    count(scheme_units) - count(net_new_units) AS net_unknown,
    count(net_new_units) AS net_known,
    coalesce(sum(net_new_units), 0) - coalesce(sum(base_net_new_units), 0) AS net_new_units_gained,
    coalesce(sum(base_units), 0) AS base_units,
    coalesce(sum(units_gained), 0) AS units_gained,
    coalesce(sum(least(units_gained, scheme_units)) FILTER (WHERE pencils AND units_gained > 0), 0)
        AS gained_units_that_pencil,
    count(*) FILTER (WHERE units_gained > 0) AS parcels_that_gain
FROM screen_rows WHERE screen_id = %s GROUP BY 1, 2, 3, 4"""
_SUMS = ("parcels", "unknown", "errors", "units", "lenient_units", "units_that_pencil", "scheme_units", "net_unknown")
_NET_SUMS = ("net_new_units", "net_new_units_that_pencil")
_REFORM_SUMS = ("base_units", "units_gained", "gained_units_that_pencil", "parcels_that_gain")


def totals_of(pool: Pool, screen_id: int, reformed: bool) -> tuple[tuple[DistrictTotals, ...], dict[str, int]]:
    """By district, with lots in none last; and the parcels at each level of confidence."""
    with pool.connection() as connection:
        groups = connection.cursor(row_factory=namedtuple_row).execute(_GROUPS, [screen_id]).fetchall()
    by_district: dict[str | None, list[Any]] = defaultdict(list)
    for group in groups:
        by_district[group.district].append(group)  # type: ignore[attr-defined]

    names = [*_SUMS, *(_REFORM_SUMS if reformed else ())]
    # Where no lot's standing dwellings are on record, the net figures are not known, and not zero.
    if any(group.net_known for group in groups):  # type: ignore[attr-defined]
        names += [*_NET_SUMS, *(["net_new_units_gained"] if reformed else [])]

    def totals(code: str | None) -> DistrictTotals:
        own = by_district[code]
        sums: dict[str, Any] = {n: sum(getattr(g, n) for g in own) for n in names}
        return DistrictTotals(
            district=code,
            binding=_tally(own, "binding"),
            verdicts=_tally(own, "verdict"),
            binds_next=_tally(own, "binding", "parcels_that_gain"),
            **sums,
        )

    codes = sorted(by_district, key=lambda code: (code is None, code))
    return tuple(map(totals, codes)), _tally(groups, "confidence")


def _tally(groups: list[Any], by: str, count: str = "parcels") -> dict[str, int]:
    tally: Counter[str] = Counter()
    for group in groups:
        if getattr(group, by) and getattr(group, count):
            tally[getattr(group, by)] += getattr(group, count)
    return dict(tally)
