"""A filter and a ranking as SQL over a screen's rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import psycopg
from psycopg import sql

from groundline_contracts.buy_list import LotFilter, Ranking, Unavailable
from groundline_contracts.errors import InputError, did_you_mean
from groundline_report.buy_list.loose_conditions import as_meant
from groundline_report.screens.conditions import column, condition, sort_key
from groundline_report.screens.finding import Screen
from groundline_runtime.storage.database import Connection, Pool

# Buying a lot with this many owners, as of condominiums, takes as many agreements.
MANY_OWNERS = 3
# A lot that can pay more than this many times its price is priced as if it could not be built on.
TOKEN_PRICE = 3
# An assessor values empty land for what can be built on it, so a token value points to an easement or a lack of access.
_TOKEN_PRICED = (
    f"existing_use IN ('vacant', 'parking') AND price_basis = 'assessment' AND best_land_value > {TOKEN_PRICE} * price"
)
# Each kind of lot that is seldom for sale: its test, and the words by which a condition asks for it.
_UNAVAILABLE: dict[Unavailable, tuple[str, set[str]]] = {
    "exempt": ("exempt", {"exempt"}),
    "public": ("existing_use IN ('institutional', 'open_space')", {"institutional", "open_space"}),
    "many_owners": (f"owners >= {MANY_OWNERS}", {"owners"}),
    "token_price": (_TOKEN_PRICED, set()),
}
_WITHIN = """position IN (
    SELECT p.position FROM parcels p, ST_GeomFromWKB({area}) AS area
    WHERE dataset_id = {dataset} AND p.shape && area AND ST_Intersects(area, ST_SetSRID(ST_PointOnSurface(p.shape), 0)))"""
_COUNTS = """
SELECT reason, count(*) FILTER (WHERE holds), count(*) - count(holds), coalesce(sum(max_units) FILTER (WHERE holds), 0),
    count(*) FILTER (WHERE holds AND surplus >= 0)
FROM (SELECT max_units, surplus, {holds} AS holds, {reason} AS reason FROM screen_rows WHERE {among}) tested
GROUP BY reason"""
_PAGE = "SELECT {names} FROM screen_rows WHERE {chosen} ORDER BY {order} LIMIT {limit} OFFSET {offset}"
# Lots that have no price, and so no surplus, go by what they can pay.
_WITHOUT_A_PRICE = "CASE WHEN surplus IS NULL THEN best_land_value END DESC NULLS LAST"
_USUAL_PRICES = """
SELECT district, existing_use, percentile_cont(0.5) WITHIN GROUP (ORDER BY price / lot_sqft),
    percentile_cont(0.5) WITHIN GROUP (ORDER BY price),
    percentile_cont(0.5) WITHIN GROUP (ORDER BY price / nullif(assessed_value, 0))
FROM screen_rows WHERE screen_id = %s AND price > 0 AND lot_sqft > 0 GROUP BY 1, 2 HAVING count(*) >= 10"""


class Counts(NamedTuple):
    matched: int
    undecided: int
    units: int
    pencilling: int
    left_out: dict[str, int]


class UsualPrice(NamedTuple):
    """Medians, over the lots of one district and present use."""

    a_square_foot: float = 0
    a_lot: float = 0
    over_assessed: float | None = None

    def of(self, lot: Mapping[str, Any]) -> float:
        """What that lot would be expected to cost, by its size or by its assessment, whichever is more."""
        by_size = min(self.a_square_foot * (lot["lot_sqft"] or 0), self.a_lot)
        return float(max(by_size, (self.over_assessed or 0) * (lot.get("assessed_value") or 0)))


class Selection:
    """The rows of a screen that pass a filter."""

    def __init__(self, pool: Pool, screen: Screen, wanted: LotFilter, parcel_ids: Sequence[str] | None = None) -> None:
        self.pool, self.screen = pool, screen
        where = as_meant(wanted.where or "").strip()
        self._holds = condition(where, screen.columns) if where else sql.Literal(True)
        self._reason = _reason_to_leave_out(wanted.include, where)
        among = [sql.SQL("screen_id = {}").format(screen.id)]
        if parcel_ids is not None:
            among.append(sql.SQL("parcel_id = ANY ({}::text[])").format(list(parcel_ids)))
        if wanted.districts:
            among.append(sql.SQL("district = ANY ({}::text[])").format(self._districts(wanted.districts)))
        if wanted.within:
            among.append(self._within(wanted.within))
        self._among = sql.SQL(" AND ").join(among)

    @property
    def chosen(self) -> sql.Composable:
        return sql.SQL("{} AND {} AND {} IS NULL").format(self._among, self._holds, self._reason)

    def counts(self) -> Counts:
        query = sql.SQL(_COUNTS).format(among=self._among, holds=self._holds, reason=self._reason)
        with self.connection() as connection:
            found = {reason: numbers for reason, *numbers in connection.execute(query)}
        matched, undecided, units, pencilling = found.pop(None, (0, 0, 0, 0))
        left_out: dict[str, int] = {kind: found[kind][0] for kind in _UNAVAILABLE if kind in found and found[kind][0]}
        return Counts(matched, undecided, units, pencilling, left_out)

    def rows(self, ranking: Ranking, names: Sequence[str], limit: int | None) -> list[dict[str, Any]]:
        order = [sql.SQL("position").format()]
        if ranking.sort and ranking.sort.strip():
            direction = "{} NULLS LAST" if ranking.ascending else "{} DESC NULLS LAST"
            order.insert(0, sql.SQL(direction).format(sort_key(ranking.sort, self.screen.columns)))
            if "surplus" in ranking.sort:
                order.insert(1, sql.SQL(_WITHOUT_A_PRICE).format())
        query = sql.SQL(_PAGE).format(
            names=sql.SQL(", ").join(column(name, self.screen.columns) for name in names),
            chosen=self.chosen,
            order=sql.SQL(", ").join(order),
            limit=limit,
            offset=ranking.offset,
        )
        with self.connection() as connection:
            return [dict(zip(names, row, strict=True)) for row in connection.execute(query)]

    def usual_prices(self) -> dict[tuple[str | None, str | None], UsualPrice]:
        """By district and present use."""
        with self.connection() as connection:
            found = connection.execute(_USUAL_PRICES, [self.screen.id])
            return {(district, use): UsualPrice(*medians) for district, use, *medians in found}

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with self.pool.connection() as connection:
                yield connection
        except psycopg.errors.NumericValueOutOfRange:
            raise InputError("bad_expression", "A number in the query grows too large: use smaller ones.") from None

    def _districts(self, asked: Sequence[str]) -> list[str]:
        """A code may be typed in any case, and with or without its hyphens."""
        with self.pool.connection() as connection:
            query = "SELECT DISTINCT district FROM screen_rows WHERE screen_id = %s AND district IS NOT NULL ORDER BY 1"
            known = [code for (code,) in connection.execute(query, [self.screen.id])]
        found = []
        for typed in asked:
            same = [typed] if typed in known else [code for code in known if _bare(code) == _bare(typed)]
            if not same:
                mend = did_you_mean(typed, known) or f" It has: {', '.join(known)}."
                raise InputError("unknown_district", f"This screen has no lot in a district {typed!r}.{mend}")
            found += same
        return found

    def _within(self, boundary: str) -> sql.Composed:
        # Shapely is slow to import, and most queries draw no area.
        from groundline_parcels.drawn_shapes import drawn_polygon

        if self.screen.joins_lots:
            raise InputError("bad_boundary", "Give the area when you search for lots to join, not when you rank them.")
        return sql.SQL(_WITHIN).format(area=drawn_polygon(boundary).wkb, dataset=self.screen.dataset_id)


def _bare(code: str) -> str:
    return re.sub(r"[\s-]", "", code).casefold()


def _reason_to_leave_out(included: Sequence[Unavailable], where: str) -> sql.Composable:
    """NULL for a lot that stays. One of a kind that is asked for stays, whatever other kind it is of too."""
    words = set(re.findall(r"\w+", where))
    asked = [test for kind, (test, marks) in _UNAVAILABLE.items() if kind in included or words & marks]
    reasons = [f"WHEN {test} THEN '{kind}'" for kind, (test, _) in _UNAVAILABLE.items()]
    return sql.SQL(f"CASE WHEN {' OR '.join(asked) or 'false'} THEN NULL {' '.join(reasons)} END")
