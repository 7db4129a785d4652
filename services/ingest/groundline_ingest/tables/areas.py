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

SQUARE_FEET = {"square feet": 1.0, "acres": 43_560.0, "hectares": 107_639.104167, "square metres": 10.7639104167}
_SPELLINGS = {
    "square feet": r"sf|sq\.? ?f(?:ee|oo)?t|square ?f(?:ee|oo)t|ft2|ft²",
    "acres": r"ac|acres?|acreage",
    "hectares": r"ha|hectares?",
    "square metres": r"m2|m²|sq\.? ?m|square met(?:er|re)s?",
}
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


def unit_in_heading(heading: str) -> str | None:
    said = " ".join(terms(heading, frozenset(("lot", "area", "size"))))
    return next((unit for unit, spelling in _SPELLINGS.items() if re.search(rf"\b(?:{spelling})\b", said)), None)


def square_feet(table: Table, rows: Batch, field: str, believable: Believable) -> tuple[NDArray[np.float64], list[str]]:
    """A field's areas, NaN where missing or past belief, and the warnings that reading them gave."""
    heading, warnings = table.columns[field], []
    cells, scale = texts(rows[heading]), np.full(len(rows), np.nan)
    for unit, spelling in _SPELLINGS.items():
        suffix = rf"(?i) ?(?:{spelling})\.?$"
        scale[np.asarray(pc.fill_null(pc.match_substring_regex(cells, suffix), False))] = SQUARE_FEET[unit]
        cells = pc.replace_substring_regex(cells, suffix, "")
    values = table.numbers(rows[heading] if np.isnan(scale).all() else cells, heading)
    if beside := table.matching.units.get(field):
        stated = [cell and unit_named(cell) for cell in texts(rows[beside]).to_pylist()]
        scale = np.where(np.isnan(scale), [SQUARE_FEET.get(unit or "", np.nan) for unit in stated], scale)
    bare = np.isnan(scale) & (values > 0)
    headed = unit_in_heading(heading)
    scale[bare] = SQUARE_FEET[headed or "square feet"]
    if headed is None and believable.may_be_acres and (small := bare & (values < believable.least)).any():
        if np.median(values[bare]) < believable.least:
            headed, scale[bare] = "acres", SQUARE_FEET["acres"]
        elif (fractions := small & (values % 1 > 0)).any():
            # Listing sites give small lots in square feet and large ones in acres. A whole 1 is a stand-in for none.
            scale[fractions] = SQUARE_FEET["acres"]
            where = line_list(rows.lines[fractions].tolist())
            warnings.append(f"In column {heading!r}, figures too small for square feet are read as acres: {where}.")
    if headed not in (None, "square feet") and bare.any():
        warnings.append(f"Column {heading!r} is read as {headed}.")
    areas = (values.clip(-1e15, 1e15) * scale).round(2)
    usable = (areas >= believable.least) & (areas <= believable.most)
    written = texts(rows[heading])
    if len(lost := np.flatnonzero(~usable & np.asarray(written.is_valid()) & (values != 0))):
        example, where = written[lost[0]].as_py()[:40], line_list(rows.lines[lost].tolist())
        warnings.append(f"In column {heading!r}, {example!r} is not a believable area, and is left unknown: {where}.")
    return np.where(usable, areas, np.nan), warnings
