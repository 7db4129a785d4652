"""Dates as people and programs write them. A whole column settles whether the day or the month comes first."""

import re
from datetime import date, datetime, timedelta

import numpy as np
import pyarrow.compute as pc
from dateutil import parser
from numpy.typing import NDArray

from groundline_contracts.errors import Choice, InputError, Question
from groundline_ingest.tables.cells import Column, texts
from groundline_ingest.tables.options import DATE_ORDERS

_TIME = r"(?:[Tt]\d.*|,? +(?:at )?\d{1,2}[:.]\d\d.*|Z)?"
_DIGITS = re.compile(rf"(\d{{1,14}})(?:[.,]\d+)?{_TIME}")
_THREE_NUMBERS = re.compile(rf"(?:[A-Za-z]+,? )?(\d{{1,4}})[-/._ ]+(\d\d?)[-/._ ]+(\d{{1,4}})\.?{_TIME}")
_MONTH_AND_YEAR = re.compile(r"([A-Za-z]+)[-/ ']*(\d\d)")
_SERIALS = range(10_000, 80_000)
_YEARS = range(1800, 2200)
# A two-digit year below this is in the 2000s. It is fixed, so that a file reads the same in any year.
_PIVOT = 50
_MID_MONTH = "15"
# What a cell leaves out is taken from these. Where they give two answers, it lacks a year or a month.
_DEFAULTS = (datetime(2000, 1, 15), datetime(2004, 3, 15))


class _FixedCentury(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified else _full_year(year)


_WORDS = _FixedCentury()


def dates(column: Column, name: str, order: str | None = None) -> NDArray[np.datetime64]:
    """A column's days, NaT where a cell is missing or is no date. A month alone is read as its 15th day."""
    column = texts(column)
    distinct = pc.unique(column.drop_null())
    cells: list[str] = distinct.to_pylist()
    six_digits = any(re.fullmatch(r"\d{6}", cell) for cell in cells)
    readings = [readings_of(cell, six_digits) for cell in cells]
    order = order or _order(cells, readings, name)
    days = np.array([*(reading.get("", reading.get(order)) for reading in readings), None], dtype="datetime64[D]")
    return np.asarray(days[np.asarray(pc.fill_null(pc.index_in(column, distinct), len(cells)))])


def _order(cells: list[str], readings: list[dict[str, date]], name: str) -> str:
    counts = {order: sum(order in reading for reading in readings) for order in DATE_ORDERS}
    best = [order for order in DATE_ORDERS if counts[order] == max(counts.values())]
    # Nobody puts a two-digit year first between slashes or dots, unless no other reading is possible.
    if len(best) > 1 and not any(cell.isdecimal() or "-" in cell for cell in cells):
        best = [order for order in best if order != "ymd"]
    for cell, reading in zip(cells, readings, strict=True):
        options = {reading[order]: order for order in best if order in reading}
        if len(options) > 1:
            days = " or ".join(day.isoformat() for day in options)
            choices = tuple(Choice(value=order, label=f"{cell} is {day:%-d %B %Y}") for day, order in options.items())
            question = Question(option="date_order", choices=choices)
            raise InputError("ambiguous_date", f"In column {name!r}, {cell!r} may be {days}.", question)
    return best[0]


def readings_of(cell: str, six_digits: bool = False) -> dict[str, date]:
    """What a cell may mean, by the order of its parts. A cell with one meaning in any order has it under ""."""
    text = cell.strip("' ,")
    if parts := _THREE_NUMBERS.fullmatch(text):
        return _valid({"": (parts[1], parts[2], parts[3])}) if len(parts[1]) == 4 else _any_order(*parts.groups())
    if number := _DIGITS.fullmatch(text):
        return _of_digits(number[1].zfill(6) if six_digits else number[1])
    return _in_words(text) if len(text) <= 60 and re.search(r"\d\d", text) else {}


def _in_words(text: str) -> dict[str, date]:
    # A spreadsheet shows October 2014 as Oct-14.
    if month := _MONTH_AND_YEAR.fullmatch(text):
        text = f"{month[1]} {_full_year(int(month[2]))}"
    try:
        first, second = (parser.parse(text, _WORDS, default=default, ignoretz=True).date() for default in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return {}
    # Three numbers among other words may be in any order.
    in_doubt = re.search(r"\d+[-/.]\d+[-/.]\d+", text)
    return {"": first} if first == second and first.year in _YEARS and not in_doubt else {}


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < _PIVOT else 1900)


def _of_digits(digits: str) -> dict[str, date]:
    size, number = len(digits), int(digits)
    if size == 5 and number in _SERIALS:
        return {"": date(1899, 12, 30) + timedelta(days=number)}
    if size == 6:
        year_month = _valid({"ymd": (digits[:4], digits[4:], _MID_MONTH)}) if digits[:2] in ("19", "20") else {}
        return year_month | _any_order(digits[:2], digits[2:4], digits[4:])
    if size in (8, 14) and (compact := _valid({"": (digits[:4], digits[4:6], digits[6:8])})):
        return compact
    if size in (7, 8):
        return _any_order(digits[:-6], digits[-6:-4], digits[-4:])
    if size in (9, 10, 12, 13):
        seconds = number if size <= 10 else number // 1000
        return {"": date(1970, 1, 1) + timedelta(seconds=seconds)} if seconds < 4e9 else {}
    return {}


def _any_order(a: str, b: str, c: str) -> dict[str, date]:
    return _valid({"mdy": (c, a, b), "dmy": (c, b, a), "ymd": (a, b, c)})


def _valid(candidates: dict[str, tuple[str, str, str]]) -> dict[str, date]:
    found = {}
    for order, (year, month, day) in candidates.items():
        full = _full_year(int(year)) if len(year) == 2 else int(year)
        try:
            if full in _YEARS:
                found[order] = date(full, int(month), int(day))
        except (ValueError, OverflowError):
            continue
    return found
