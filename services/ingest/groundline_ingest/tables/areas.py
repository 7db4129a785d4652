"""Areas in square feet, from the unit that the cell, the next column or the heading states."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_ingest.tables.cells import texts
from groundline_ingest.tables.checks import mostly
from groundline_ingest.tables.headings import terms
from groundline_ingest.tables.rows import Batch
from groundline_ingest.tables.table import Table, line_list

Floats = NDArray[np.float64]

SQUARE_FEET = {
    "square feet": 1.0,
    "square yards": 9.0,
    "acres": 43_560.0,
    "hectares": 107_639.104167,
    "square metres": 10.7639104167,
}
_SQUARE = r"(?:sq\.?|square) ?"
_SPELLINGS = {
    "square feet": rf"s\.?f|{_SQUARE}f(?:ee|oo)?t|ft2|ft²",
    "square yards": rf"{_SQUARE}y(?:ar)?ds?",
    "acres": r"ac|acre(?:s|\(s\))?|acreage",
    "hectares": r"ha|hectares?",
    "square metres": rf"m2|m²|{_SQUARE}m(?:et(?:er|re)s?)?",
}
_WIDTH_BY_DEPTH = r"^(?P<width>\d+(?:\.\d+)?)'? ?[xX×] ?(?P<depth>\d+(?:\.\d+)?)'?$"
_FRACTION = r"^(?:(?P<whole>\d{1,4})[ -])?(?P<above>\d)/(?P<below>[2-8])$"
_MORE_OR_LESS = r"(?i) ?(?:\+/?-|±|m/l|mol|more or less)$"
# Where the middle figure of a column headed "acres" is above this, the figures are square feet.
_MOST_ACRES = 2000
# Assessors' codes, which mean a unit only in a column of units.
_LETTERS = {"a": "acres", "s": "square feet", "f": "square feet"}


class Believable(NamedTuple):
    """The least and greatest area of a thing, in square feet."""

    least: float
    most: float
    # Whether a figure too small for square feet, under no stated unit, is in acres.
    may_be_acres: bool = False


LOT = Believable(100, 1e10, may_be_acres=True)
BUILDING = Believable(50, 2e7)


def unit_named(cell: str) -> str | None:
    text = cell.casefold().replace("_", " ").strip(" .")
    return next((unit for unit, spelling in _SPELLINGS.items() if re.fullmatch(spelling, text)), _LETTERS.get(text))


def are_area_units(cells: list[str]) -> bool:
    # A column of nothing but the letter A is as likely a grade.
    return mostly(unit_named, 0.9)(cells) and (len(set(cells)) > 1 or len(cells[0]) > 1)


def are_land_units(cells: list[str]) -> bool:
    """No floor is measured in acres."""
    return are_area_units(cells) and any(unit_named(cell) in ("acres", "hectares") for cell in cells)


def unit_in_heading(heading: str) -> str | None:
    said = " ".join(terms(heading, frozenset(("lot", "area", "size"))))
    return next((unit for unit, spelling in _SPELLINGS.items() if re.search(rf"\b(?:{spelling})\b", said)), None)


def square_feet(table: Table, rows: Batch, field: str, believable: Believable) -> tuple[Floats, list[str]]:
    """A field's areas, NaN where missing or past belief, and the warnings that reading them gave."""
    areas, warnings = _areas(table, rows, table.columns[field], table.matching.units.get(field), believable)
    for spare in table.matching.spares.get(field, ()):
        areas = np.where(np.isnan(areas), _areas(table, rows, spare, None, believable)[0], areas)
    return areas, warnings


def _areas(
    table: Table, rows: Batch, heading: str, unit_heading: str | None, believable: Believable
) -> tuple[Floats, list[str]]:
    warnings = []
    values, scale = _as_written(table, rows, heading)
    if unit_heading:
        stated = [cell and unit_named(cell) for cell in texts(rows[unit_heading]).to_pylist()]
        scale = np.where(np.isnan(scale), [SQUARE_FEET.get(unit or "", np.nan) for unit in stated], scale)
    if (bare := np.isnan(scale) & (values > 0)).any():
        headed = unit_in_heading(heading)
        unit = _unit_of(values[bare], headed, believable)
        scale[bare] = SQUARE_FEET[unit]
        if unit != "square feet" or headed not in (None, unit):
            warnings.append(f"Column {heading!r} is read as {unit}.")
        # Listing sites give small lots in square feet and large ones in acres. A whole 1 is a stand-in for none.
        fractions = bare & (values < believable.least) & (values % 1 > 0)
        if believable.may_be_acres and headed is None and unit == "square feet" and fractions.any():
            scale[fractions] = SQUARE_FEET["acres"]
            where = line_list(rows.lines[fractions].tolist())
            warnings.append(f"In column {heading!r}, figures too small for square feet are read as acres: {where}.")
    areas = (values.clip(-1e15, 1e15) * scale).round(2)
    usable = (areas >= believable.least) & (areas <= believable.most)
    written = texts(rows[heading])
    if len(lost := np.flatnonzero(~usable & np.asarray(written.is_valid()) & (values != 0))):
        example, where = written[lost[0]].as_py()[:40], line_list(rows.lines[lost].tolist())
        warnings.append(f"In column {heading!r}, {example!r} is not a believable area, and is left unknown: {where}.")
    return np.where(usable, areas, np.nan), warnings


def _as_written(table: Table, rows: Batch, heading: str) -> tuple[Floats, Floats]:
    """Each cell's figure, and the square feet in the unit that the cell itself states, if it does."""
    cells = pc.replace_substring_regex(texts(rows[heading]), _MORE_OR_LESS, "")
    scale = np.full(len(rows), np.nan)
    for unit, spelling in _SPELLINGS.items():
        suffix = rf"(?i) ?(?:{spelling})\.?(?: lot)?$"
        scale[np.asarray(pc.fill_null(pc.match_substring_regex(cells, suffix), False))] = SQUARE_FEET[unit]
        cells = pc.replace_substring_regex(cells, suffix, "")
    values = table.numbers(rows[heading] if np.isnan(scale).all() else cells, heading)
    parts = pc.extract_regex(cells, _FRACTION)
    if (fractional := np.asarray(parts.is_valid())).any():
        values[fractional] = [
            int(part["whole"] or 0) + int(part["above"]) / int(part["below"]) for part in parts.drop_null().to_pylist()
        ]
    sides = pc.extract_regex(cells, _WIDTH_BY_DEPTH)
    if (measured := np.asarray(sides.is_valid())).any():
        values[measured] = [float(lot["width"]) * float(lot["depth"]) for lot in sides.drop_null().to_pylist()]
        scale[measured] = 1
    return values, scale


def _unit_of(figures: Floats, headed: str | None, believable: Believable) -> str:
    """The heading's unit, unless the figures cannot be in it."""
    middle = np.median(figures)
    if headed == "acres" and middle > _MOST_ACRES:
        return "square feet"
    has_fractions = np.mean(figures % 1 > 0) > 0.5
    is_open = headed is None or (headed == "square feet" and has_fractions)
    return "acres" if is_open and believable.may_be_acres and middle < believable.least else headed or "square feet"
