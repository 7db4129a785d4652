"""Dates as people write them, whole or in part."""

import re
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY, _YEAR = r"\d{1,2}(?:st|nd|rd|th)?\b", r"(?:1[89]|20)\d\d(?!\d|[,.]\d)"

DATE = re.compile(
    rf"(?<![\w$,.-])(?:{_YEAR}[-/]\d\d?(?:[-/]\d\d?)?\b|\d\d?/\d\d?/{_YEAR}"
    rf"|{_MONTH} {_DAY}(?:,? {_YEAR})?|{_DAY}(?: of)? {_MONTH}(?:,? {_YEAR})?|{_MONTH}(?:,| of)? {_YEAR}"
    r"|(?:(?<=\bin )|(?<=since )|(?<=from )|(?<=as of )|(?<=dated )|(?<=ective )|(?<=\bthe )|(?<=until )"
    rf"|(?<=\bby )){_YEAR})",
    re.I,
)


class Date(NamedTuple):
    year: int | None
    month: int | None = None
    day: int | None = None

    def is_part_of(self, other: "Date") -> bool:
        return all(mine is None or mine == theirs for mine, theirs in zip(self, other, strict=True))


def read_date(match: re.Match[str]) -> Date:
    """Read what `DATE` matched. Where the month is a number it comes before the day, as in the United States."""
    numbers = [int(digits) for digits in re.findall(r"\d+", match[0])]
    year = next((number for number in numbers if number > 99), None)
    rest = [number for number in numbers if number <= 99]
    named = [n for n, month in enumerate(_MONTHS, 1) if month in match[0].lower()]
    month_and_day = (named + rest)[:2]
    return Date(year, *month_and_day)
