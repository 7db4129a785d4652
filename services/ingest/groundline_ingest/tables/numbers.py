"""Numbers as people write them: `$1,250,000`, `1.250.000,00 €`, `(300)`, `1 250`, `450k`."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from babel import Locale
from babel.numbers import NumberFormatError, parse_decimal
from numpy.typing import NDArray

from groundline_contracts.errors import Choice, InputError, Question
from groundline_ingest.tables.cells import Column, texts

_MONEY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CAD|AUD|CHF|dollars?)"
_NUMBER = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+])? ?{_MONEY}? ?(?P<open2>\()?(?P<sign2>[-+])?"
    r"(?P<digits>\d(?:[\d.,]|[ '’_](?=\d{3}(?!\d)))*|[.,]\d+)(?P<exponent>e[-+]?\d{1,3})?"
    rf"(?P<scale>k|(?<=\d)mm?(?![²2]))? ?(?:{_MONEY}|°|sf|sq\.? ?f(?:ee)?t\.?|ft2)?(?P<close>\))?(?P<minus>-)?",
    re.IGNORECASE,
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# Locales by decimal mark. India groups digits in twos.
_LOCALES = {".": ("en_US", "en_IN"), ",": ("de_DE",)}
_PLAIN = {mark: rf"^-?\d{{1,300}}(\{mark}\d+)?$" for mark in ".,"}
_SCALES = {"": 1.0, "k": 1e3, "m": 1e6, "mm": 1e6}
_EVIDENCE_ROWS = 2000
_locale = cache(Locale.parse)


def _match(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-"))


def _own_mark(digits: str) -> str | None:
    """The decimal mark that these digits imply. `1234` and `1,234` imply none."""
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or _EITHER.fullmatch(digits):
        return None
    mark = digits[last]
    return mark if digits.count(mark) == 1 else ".,".replace(mark, "")


def decimal_mark(cells: Iterable[str | None]) -> str | None:
    """The decimal mark that most of these cells imply, if any does."""
    found = (_match(cell) for cell in cells if cell)
    marks = Counter(_own_mark(match["digits"]) for match in found if match and _value(match, ".") is not None)
    return None if marks["."] == marks[","] else max(".,", key=marks.__getitem__)


def parse_number(text: str, mark: str = ".") -> float | None:
    """`mark` settles only what the text itself leaves open."""
    match = _match(text)
    return None if match is None else _value(match, mark)


def _value(match: re.Match[str], mark: str) -> float | None:
    size = _size(re.sub("[ '’_]", "", match["digits"]), _own_mark(match["digits"]) or mark)
    bracketed = bool(match["open"] or match["open2"])
    if size is None or bracketed != bool(match["close"]):
        return None
    value = float(f"{size:f}{match['exponent'] or ''}") * _SCALES[(match["scale"] or "").lower()]
    negative = bracketed or "-" in (match["sign"], match["sign2"], match["minus"])
    if not math.isfinite(value):
        return None
    return -value if negative else value


@lru_cache(maxsize=4096)
def _size(digits: str, mark: str) -> Decimal | None:
    for locale in _LOCALES[mark]:
        with suppress(NumberFormatError, InvalidOperation):
            return parse_decimal(digits.removesuffix(mark), _locale(locale), strict=True)
    return None


def numbers(column: Column, name: str, mark: str | None, *, insist: bool = False) -> NDArray[np.float64]:
    """A column's numbers, NaN where a cell is missing or is no number.

    The column's own cells settle the decimal mark, unless `insist`; then `mark`. With neither, `1.234` is an error.
    """
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        typed = _floats(column)
        return np.where(np.isfinite(typed), typed, np.nan)
    column = texts(column)
    marked = column.filter(pc.match_substring_regex(column, "[.,]"))
    if not insist:
        telling = marked.filter(pc.invert(pc.match_substring_regex(marked, rf"^\D*{_EITHER.pattern}\D*$")))
        mark = decimal_mark(telling[:_EVIDENCE_ROWS].to_pylist()) or mark
    if mark is None:
        for cell in marked.to_pylist():
            if parse_number(cell, ".") != parse_number(cell, ","):
                raise _ambiguous(cell, name)
        mark = "."
    plain = pc.fill_null(pc.match_substring_regex(column, _PLAIN[mark]), False)
    values = _floats(pc.replace_substring(pc.if_else(plain, column, None), ",", "."))
    others = pc.and_not(pc.is_valid(column), plain)
    cells = column.filter(others).to_pylist()
    parsed = {cell: parse_number(cell, mark) for cell in set(cells)}
    values[np.asarray(others)] = np.array([parsed[cell] for cell in cells], dtype=np.float64)
    return values


def _ambiguous(cell: str, name: str) -> InputError:
    readings = {"point": f"{parse_number(cell, '.'):g}", "comma": f"{parse_number(cell, ','):g}"}
    choices = tuple(Choice(value=mark, label=f"{cell} is {reading}") for mark, reading in readings.items())
    message = f"In column {name!r}, {cell!r} may be {' or '.join(readings.values())}."
    return InputError("ambiguous_number", message, Question(option="decimal", choices=choices))


def _floats(column: Column) -> NDArray[np.float64]:
    return np.array(pc.fill_null(column.cast(pa.float64(), safe=False), math.nan), dtype=np.float64)
