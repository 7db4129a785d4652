"""Columns that a manifest names, and the cells in them."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_ingest.tables.numbers import parse_number
from groundline_jurisdictions.layers import ColumnNames, Layer, Match

Cells = Callable[[str], list[Any]]

# Where ArcGIS gives names for a column's numbers, the column holds the names, and one with this ending the numbers.
CODE_SUFFIX = "_code"
# A Shapefile cuts its column names to this length.
_DBF_NAME = 10
_YES_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_LONGEST_TEXT = 200
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def text_of(cell: Any) -> str:
    """An id of 12.0 is "12"; an empty cell is ""."""
    if isinstance(cell, float):
        if math.isnan(cell):
            return ""
        return str(int(cell)) if cell.is_integer() else str(cell)
    text = "" if cell is None else str(cell)[:_LONGEST_TEXT]
    text = text if text.isascii() else unicodedata.normalize("NFC", text)
    return " ".join((text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).split())


def number_of(cell: Any) -> float | None:
    number = parse_number(cell.strip()) if isinstance(cell, str) else cell
    try:
        return float(number) if number is not None and math.isfinite(number) else None
    except (TypeError, OverflowError):
        return None


def as_fact(cell: Any) -> Scalar | None:
    """The same whether the format has types, as a GeoPackage does, or only text."""
    text = text_of(cell)
    if re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return _YES_NO.get(text.casefold(), text or None)


@lru_cache(maxsize=1024)
def pattern_of(values: tuple[str | int, ...]) -> re.Pattern[str]:
    """Any of the values, with `*` for any text. Each piece is taken where it first occurs, so nothing backtracks."""

    def one(value: str | int) -> str:
        first, *rest = map(re.escape, text_of(value).split("*"))
        return first + "".join(f"(?>.*?{piece})" for piece in rest[:-1]) + "".join(f".*{last}" for last in rest[-1:])

    return re.compile("|".join(map(one, values)) if values else "(?!)", re.IGNORECASE)


class Columns:
    """Finds a manifest's columns among a file's, whatever their case."""

    def __init__(self, name: str, columns: Sequence[str]) -> None:
        self.name, self.columns = name, columns
        self._folded = {_folded(column): column for column in reversed(columns)}

    def find(self, column: str) -> str | None:
        return column if column in self.columns else self.guess([column, column[:_DBF_NAME]])

    def named(self, column: str) -> str:
        if (found := self.find(column)) is None:
            listed = ", ".join(self.columns[:60]) or "none"
            hint = f"{did_you_mean(column, self.columns)} Its columns are: {listed}."
            raise InputError("unknown_column", f"{self.name} has no column {column!r}.{hint}")
        return found

    def guess(self, usual: Iterable[str]) -> str | None:
        return next((self._folded[_folded(name)] for name in usual if _folded(name) in self._folded), None)

    def spanning(self, columns: ColumnNames) -> str:
        """One or more columns, as the column matcher is told of them."""
        return "+".join(map(self.named, [columns] if isinstance(columns, str) else columns))

    def each(self, columns: Mapping[Any, str]) -> dict[str, str]:
        return {field: self.named(column) for field, column in columns.items()}

    def matching(self, match: Match, cells: Cells, rows: int) -> NDArray[np.bool_]:
        found = np.zeros(rows, np.bool_)
        named = [(self.named(column), values) for column, values in match.items()]
        coded = [(column + CODE_SUFFIX, values) for column, values in named if column + CODE_SUFFIX in self.columns]
        for column, values in [*named, *coded]:
            texts = [cell if type(cell) is str else text_of(cell) for cell in cells(column)]
            matches = {text for text in set(texts) if pattern_of(values).fullmatch(text_of(text))}
            found |= np.array([text in matches for text in texts], np.bool_)
        return found

    def filtered_out(self, layer: Layer, cells: Cells, rows: int) -> NDArray[np.bool_]:
        skipped = self.matching(layer.skip, cells, rows)
        return skipped | ~self.matching(layer.only, cells, rows) if layer.only else skipped


def _folded(column: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", column).casefold())
