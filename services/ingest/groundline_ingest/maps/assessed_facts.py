"""An assessor's fields as facts, and how those of several rows make one lot's."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from groundline_contracts.base import Scalar
from groundline_ingest.features.cells import number_of, text_of

Facts = dict[str, Scalar]

_ADDED_UP = ("assessed_land", "assessed_building", "assessed_total", "building_area")
# Marks a row that describes a whole condominium. It is no fact of the lot.
WHOLE_BUILDING = "whole_building"


def assessed(field: str, cell: Any) -> Scalar | None:
    if field == "land_use":
        return text_of(cell) or None
    number = number_of(cell)
    if field == "year_built":
        return int(number) if number and 1000 <= number <= 2200 else None
    return number if number is not None and number >= 0 else None


def combine(rows: Sequence[Facts]) -> Facts:
    """Values and floor areas add up, the building is as old as its oldest part, and other facts are the commonest."""
    if len(rows) == 1 and WHOLE_BUILDING not in rows[0]:
        return rows[0]
    buildings = [row for row in rows if WHOLE_BUILDING in row]
    facts: Facts = {}
    for name in sorted({name for row in rows for name in row} - {WHOLE_BUILDING}):
        whole = [row[name] for row in buildings if row.get(name)] if name in ("building_area", "land_use") else []
        values = whole or [row[name] for row in rows if name in row]
        if name in _ADDED_UP:
            facts[name] = round(sum(sorted(map(float, values))), 2)
        else:
            facts[name] = min(values) if name == "year_built" else Counter(sorted(values, key=str)).most_common(1)[0][0]
    # A condominium's land is assessed within its units, so a land value of nothing is no value.
    if len(rows) > 1 and facts.get("assessed_land") == 0 and facts.get("assessed_total"):
        del facts["assessed_land"]
        facts.pop("assessed_building", None)
    return facts
