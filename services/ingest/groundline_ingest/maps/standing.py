"""What stands on a lot, from a city's own columns; and how the rows of one lot make its facts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.parcel_facts import HOMES
from groundline_ingest.features.cells import Cells, Columns, number_of, text_of
from groundline_ingest.maps.land_uses import LandUse, read_land_use
from groundline_jurisdictions.layers import AssessorTable, Match, ParcelLayer

Facts = dict[str, Scalar]

# These mark a row as the record of a whole condominium, or of one unit. They are no facts of the lot.
WHOLE_BUILDING, UNIT = "whole_building", "condominium_unit"
TEXT_FIELDS = ("land_use", "land_use_detail", "exempt")

_ADDED_UP = ("assessed_land", "assessed_building", "assessed_total", "building_area")
_FROM_WHOLE = ("building_area", "land_use", "land_use_detail")
_NOT_EXEMPT = (
    "",
    "0",
    "00",
    "n",
    "no",
    "f",
    "false",
    "none",
    "null",
    "<null>",
    "n/a",
    "na",
    "-",
    "taxable",
    "non-exempt",
)
_DWELLINGS = {
    **dict.fromkeys(("detached", "semi_detached", "row_house", "house"), 1),
    "two_family": 2,
    **dict.fromkeys(("commercial", "industrial", "open_space", "parking", "vacant"), 0),
}
_BUILT = {*HOMES, "mixed_use"}
_UNBUILT = ("vacant", "parking", "open_space", "other")
_COUNTS = ("existing_units", "existing_units_low", "existing_units_high")


class StandingReader:
    """Reads one layer's rows, and keeps count of the uses that it took from their words."""

    def __init__(self, spec: ParcelLayer | AssessorTable, columns: Columns) -> None:
        self._spec, self._columns = spec, columns
        self._guessed: Counter[tuple[str, str | None]] = Counter()

    def matched_columns(self) -> list[str]:
        spec = self._spec
        matches = (
            spec.only,
            spec.skip,
            spec.whole_building,
            spec.dwellings_not_counted,
            spec.exempt,
            *spec.existing_use.values(),
            *spec.dwellings.values(),
        )
        return [self._columns.named(column) for match in matches for column in match]

    def read(self, fields: Mapping[str, Sequence[Any]], cells: Cells, rows: int) -> list[Facts]:
        """`fields` has the cells of each of the manifest's `fields`."""
        spec = self._spec
        values = {field: [_assessed(field, cell) for cell in some] for field, some in fields.items()}
        values["existing_use"] = self._first_match(spec.existing_use, cells, rows)
        if spec.exempt:
            matched = self._columns.matching(spec.exempt, cells, rows).tolist()
            values["exempt"] = [a or bool(b) for a, b in zip(matched, values.get("exempt", matched), strict=True)]
        if "existing_units" in values:
            uncounted = self._columns.matching(spec.dwellings_not_counted, cells, rows)
            values["existing_units"] = [
                None if skip else n for skip, n in zip(uncounted, values["existing_units"], strict=True)
            ]
        dwellings = self._first_match(spec.dwellings, cells, rows)
        whole = self._columns.matching(spec.whole_building, cells, rows).tolist()
        found: list[Facts] = [
            {name: fact for name, fact in zip(values, row, strict=True) if fact is not None}
            for row in zip(*values.values(), strict=True)
        ]
        for facts, count, is_whole in zip(found, dwellings, whole, strict=True):
            self._complete(facts, count, is_whole)
        return found

    def _first_match(self, matches: Mapping[Any, Match], cells: Cells, rows: int) -> list[Any]:
        found = np.full(rows, None)
        for value, match in reversed(list(matches.items())):
            found[self._columns.matching(match, cells, rows)] = value
        return list(found)

    def _complete(self, facts: Facts, dwellings: int | None, is_whole: bool) -> None:
        text = str(facts.get("land_use", ""))
        words = read_land_use(text)
        finer = read_land_use(str(facts.get("land_use_detail", "")))
        if finer.is_unit or finer.is_whole or not words.use:
            words = finer if any(finer) else words
        elif finer.use in _BUILT:
            words = words._replace(dwellings=finer.dwellings or words.dwellings)
        if is_whole or (words.is_whole and not self._spec.whole_building):
            facts[WHOLE_BUILDING] = True
            words = LandUse()
        elif words.is_unit:
            facts[UNIT] = True
        if text and "existing_use" not in facts and WHOLE_BUILDING not in facts:
            self._guessed[text, words.use] += 1
            if words.use:
                facts["existing_use"] = words.use
        use = str(facts.get("existing_use"))
        # Where a home stands, a count of none is a blank.
        if not facts.get("existing_units", True) and use in HOMES:
            del facts["existing_units"]
        if dwellings is not None:
            facts["existing_units"] = dwellings
        elif "existing_units" not in facts:
            if use in _DWELLINGS:
                facts["existing_units"] = _DWELLINGS[use]
            elif words.dwellings:
                facts |= _dwellings(*words.dwellings)

    def notes(self) -> list[str]:
        def listed(some: list[str]) -> str:
            return "; ".join(some[:8]) + (f"; and {len(some) - 8} more" if len(some) > 8 else "")

        guesses = self._guessed.most_common()
        taken = [f"{text} as {use} ({rows:,})" for (text, use), rows in guesses if use]
        unread = [f"{text} ({rows:,})" for (text, use), rows in guesses if not use]
        notes = [f"Land uses read from their words: {listed(taken)}."] if taken else []
        if unread:
            notes.append(
                f"Land uses not understood: {listed(unread)}. The manifest's `existing_use` can classify them."
            )
        return notes


def _assessed(field: str, cell: Any) -> Scalar | None:
    if field.startswith("land_use"):
        return text_of(cell) or None
    if field == "exempt":
        return text_of(cell).casefold() not in _NOT_EXEMPT
    number = number_of(cell)
    if number is None or number < 0:
        return None
    if field == "year_built":
        return int(number) if 1000 <= number <= 2200 else None
    if field == "existing_stories":
        return number if 0 < number < 200 else None
    return int(number) if field == "existing_units" else number


def _dwellings(fewest: int, most: int) -> Facts:
    return {"existing_units": fewest} if fewest == most else {"existing_units_low": fewest, "existing_units_high": most}


def combine(rows: Sequence[Facts]) -> Facts:
    """Values, floor areas and dwellings add up, the building is as old as its oldest part, and other facts are the commonest."""
    if len(rows) == 1:
        return rows[0]
    buildings = [row for row in rows if WHOLE_BUILDING in row]
    facts: Facts = {}
    for name in sorted({name for row in rows for name in row} - {"existing_use", *_COUNTS}):
        whole = [row[name] for row in buildings if row.get(name)] if name in _FROM_WHOLE else []
        values = whole or [row[name] for row in rows if name in row]
        if name in _ADDED_UP:
            facts[name] = round(sum(sorted(map(float, values))), 2)
        elif name in ("year_built", "exempt"):
            facts[name] = min(values)
        elif name in ("existing_stories", "stated_sqft"):
            facts[name] = max(values)
        else:
            facts[name] = _commonest(values)
    # A condominium's land is assessed within its units, so a land value of nothing is no value.
    if facts.get("assessed_land") == 0 and facts.get("assessed_total"):
        del facts["assessed_land"]
        facts.pop("assessed_building", None)
    parts = [row for row in rows if WHOLE_BUILDING not in row] or buildings
    if buildings or UNIT in facts:
        facts["owners"] = len(parts)
    facts |= _all_dwellings(buildings if any(row.get("existing_units") for row in buildings) else parts)
    if uses := [str(row["existing_use"]) for row in parts if "existing_use" in row]:
        facts["existing_use"] = _combined_use(uses, facts.get("existing_units"))
    return facts


def _commonest(values: Sequence[Scalar]) -> Scalar:
    return Counter(sorted(values, key=str)).most_common(1)[0][0]


def _all_dwellings(rows: Sequence[Facts]) -> Facts:
    """A row that may hold dwellings and does not count them leaves the total unknown."""
    counted = [row for row in rows if row.keys() & _COUNTS]
    if not counted or any(row.get("existing_use") in _BUILT for row in rows if not row.keys() & _COUNTS):
        return {}
    fewest, most = (sum(int(row.get(end, row.get("existing_units", 0))) for row in counted) for end in _COUNTS[1:])
    return _dwellings(fewest, most) if most or len(counted) == len(rows) else {}


def _combined_use(uses: list[str], dwellings: Scalar | None) -> Scalar:
    built = [use for use in uses if use not in _UNBUILT] or uses
    homes = [use for use in built if use in HOMES]
    if "mixed_use" in built or (homes and "commercial" in built):
        return "mixed_use"
    if len(homes) > 1 and len(homes) >= len(built) / 2:
        return "two_family" if dwellings == 2 else "multifamily"
    return _commonest(built)


def settled(facts: Facts, has_footprint: bool) -> Facts:
    """A lot's facts without the marks of its rows, and with what they imply."""
    found = {name: fact for name, fact in facts.items() if name not in (WHOLE_BUILDING, UNIT)}
    use = facts.get("existing_use")
    signs = ("building_area", "assessed_building", "existing_units", "existing_stories")
    if has_footprint or use in _BUILT or any(facts.get(name) for name in signs):
        found["has_building"] = True
    elif use == "vacant" or (
        facts.get("assessed_building") == 0 and facts.get("assessed_land") and "year_built" not in facts
    ):
        found |= {"has_building": False, "existing_units": 0}
    if (
        "owners" not in facts
        and WHOLE_BUILDING not in facts
        and facts.keys() & {"land_use", "assessed_total", "stacked_ids"}
    ):
        found["owners"] = facts.get("stacked_ids", 1)
    return found
