"""One cell of a dimensional table: a figure with its unit, a statement that there is no limit, or prose."""

import re
import unicodedata
from typing import NamedTuple

from groundline_ingest.tables.areas import unit_named
from groundline_ingest.tables.numbers import parse_number

_FIGURE = re.compile(r"(?P<whole>[\d.,]*\d(?![\d/]))? ?(?:(?P<top>\d)/(?P<bottom>[1-9]))? ?(?P<unit>\D*?2?)\.?")
_NO_LIMIT = re.compile(r"(?i)none( required)?|no (limit|min(imum)?|max(imum)?|requirement)\.?|unlimited|not required")
_UNITS = {
    "": r"",
    "ft": r"ft|feet|foot|'|’|lf",
    "m": r"m|met(er|re)s?",
    "storeys": r"stor(y|ey|ies|eys)|floors?",
    "percent": r"%|percent",
    "units/acre": r"(du|d\.u\.|units?|dwellings?|dwelling units?) ?(/|per) ?ac(re)?|dua|upa",
    "spaces": r"(spaces?)? ?((/|per) ?(du|unit|dwelling( unit)?))?",
}


class Figure(NamedTuple):
    number: float
    # "" where the cell does not say.
    unit: str


def states_no_limit(cell: str) -> bool:
    return bool(_NO_LIMIT.fullmatch(cell))


def figures_in(cell: str, mark: str = ".") -> list[Figure]:
    """Empty for prose. "35 ft / 2.5 stories" is two figures, but "35 or 40" is prose."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅓⅔])", " ", cell)).replace("\N{FRACTION SLASH}", "/")
    # A footnote's mark, raised or not, means that there is more to the rule.
    if re.search(r"\d[¹²³⁴-⁹]", cell):
        return []
    if whole := _figure(text.casefold(), mark):
        return [whole]
    parts = [_figure(part.strip(), mark) for part in re.split(r"(?<=\D)/|[;(]|, | and ", text.casefold().rstrip(")"))]
    is_height = sorted(part.unit if part else "" for part in parts) == ["ft", "storeys"]
    return [part for part in parts if part] if is_height else []


def _figure(text: str, mark: str) -> Figure | None:
    if (number := parse_number(text, mark)) is not None and not re.search(r"[^\d.,e+ -]", text):
        return Figure(number, "")
    match = _FIGURE.fullmatch(text[:60])
    if not match or not (match["whole"] or match["top"]):
        return None
    number, written = parse_number(match["whole"] or "0", mark), match["unit"].strip()
    unit = next((unit for unit, spelling in _UNITS.items() if re.fullmatch(spelling, written)), None)
    if unit is None and len(written) > 1:
        unit = unit_named(written)
    if number is None or unit is None:
        return None
    return Figure(number + (int(match["top"]) / int(match["bottom"]) if match["top"] else 0), unit)
