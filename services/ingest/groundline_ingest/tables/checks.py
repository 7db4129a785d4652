"""What the cells of a column must look like, to bear out its heading."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from groundline_ingest.tables.cells import id_text
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.tables.fields import Check
from groundline_ingest.tables.numbers import parse_number
from groundline_parcels.places import normal_zip

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+")
_MAP_NUMBER = re.compile(r"[A-Z]?\d{1,6}[A-Z]?(?:[-._]{1,2}\d{1,6}[A-Z]?){2,7}")
_TELEPHONE = re.compile(r"(?:1.)?\d{3}.\d{3}.\d{4}")
_STREET_ADDRESS = re.compile(r"\d[\w/-]* .*[^\W\d]{3}.* [^\W\d]{2,}.*")
# The number of "82nd Street" or "82 St" is the street's own.
_NUMBERED_STREET = r"\d+(?:st|nd|rd|th)\b|\d+ +(?:st|street|ave?|avenue|rd|road|pl|place|dr|drive|ln|lane|ct|court)\.?$"
_HOUSE_NUMBER = re.compile(rf"(?i)(?!{_NUMBERED_STREET})\d[\w/-]*,? +.*[^\W\d]")


def share(test: Callable[[str], object], cells: list[str]) -> float:
    return sum(bool(test(cell)) for cell in cells) / max(len(cells), 1)


def mostly(test: Callable[[str], object], least: float = 0.6) -> Check:
    return lambda cells: share(test, cells) >= least


def between(low: float, high: float, least: float = 0.6) -> Check:
    """Under either decimal mark, since that is settled later."""

    def inside(cell: str) -> bool:
        return any(n is not None and low <= n <= high for n in (parse_number(cell, "."), parse_number(cell, ",")))

    return mostly(inside, least)


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_rounded(cell: str) -> bool:
    """A spreadsheet shows a long id as 1.23457E+11, and saves it so."""
    return bool(_ROUNDED.fullmatch(id_text(cell)))


def are_ids(cells: list[str]) -> bool:
    """Ids tell rows apart, are no addresses, and have kept all their digits."""
    if share(_STREET_ADDRESS.fullmatch, cells) > 0.5:
        return False
    padded = share(re.compile(r"[1-9]\d{5}0{6,}").fullmatch, cells) > 0.9 and len(set(cells)) < 0.9 * len(cells)
    return 3 * len(set(cells)) >= len(cells) and share(is_rounded, cells) < 0.1 and not padded


def are_map_numbers(cells: list[str]) -> bool:
    """Parcels are numbered by map, block and lot, as in 12-034-05.1. Dates and telephones have three parts too."""
    numbers = [cell for cell in cells if _MAP_NUMBER.fullmatch(cell) and not _TELEPHONE.fullmatch(cell)]
    return len(numbers) >= 0.9 * len(cells) and share(readings_of, numbers) < 0.5 and are_ids(cells)


def counts_rows(cells: list[str]) -> bool:
    """Whole numbers that rise from 0 or 1 number the rows of this export, and will differ in the next."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10 and str(int(cell)) == cell]
    return len(numbers) == len(cells) > 1 and numbers[0] <= 1 and all(a < b for a, b in pairwise(numbers))


def has_house_numbers(cells: list[str]) -> bool:
    return share(_HOUSE_NUMBER.match, cells) >= 0.3


def are_zips(cells: list[str]) -> bool:
    return share(normal_zip, cells) >= 0.5


def zips_together(cells: list[str]) -> float:
    """The share in the commonest postal area, to the nearest twentieth."""
    areas = Counter(code[:3] for code in map(normal_zip, cells) if code)
    return round(20 * max(areas.values(), default=0) / max(areas.total(), 1)) / 20


def are_owners_zips(cells: list[str]) -> bool:
    """Most owners live in the region, and the rest all over the country. A file of a whole country has no such core."""
    zips = [code for code in map(normal_zip, cells) if code]
    if not zips:
        return False
    [(core, local)] = Counter(code[:2] for code in zips).most_common(1)
    # A ZIP's first digit stands for a group of states.
    far = [code[0] for code in zips if code[0] != core[0]]
    return local >= 0.4 * len(zips) and len(far) >= 0.02 * len(zips) and len(set(far)) > 2
