"""A file of rents as a dataset's content, with an account of what was guessed and what was left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.hints import Hinted, to_give
from groundline_contracts.rents import BEDROOMS, RentColumns
from groundline_ingest.rents.fields import FIELDS, LEAST_RENT, MOST_RENT, bedrooms_in
from groundline_ingest.rents.zip_codes import Zip, county_key, delivery_zips, town_key
from groundline_ingest.tables import TableOptions, open_table
from groundline_ingest.tables.cells import texts
from groundline_ingest.tables.columns import missing_column
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.tables.table import Table, line_list
from groundline_parcels.places import normal_zip

# A rent for each of `BEDROOMS`.
Rents = tuple[float | None, ...]
Level = Literal["comparables", "zip", "county"]

_NO_RENTS: Rents = (None,) * len(BEDROOMS)
# As in FY26_FMRs.xlsx or safmr_2026.csv.
_YEAR_IN_NAME = re.compile(r"(?i)fy_?(?:20)?(\d\d)(?!\d)|(?<!\d)20(\d\d)(?!\d)")


class Entry(NamedTuple):
    zip: str | None
    area: str | None
    longitude: float | None
    latitude: float | None
    rents: Rents


class RentsFile(NamedTuple):
    rents: RentColumns
    warnings: list[str]
    details: dict[str, Any]


def read_rents(path: Path, options: Mapping[str, Scalar]) -> RentsFile:
    """`options` are a table's, with `year` for the year that the rents are of."""
    reader = _Reader(open_table(path, FIELDS, TableOptions.of(options)))
    level, entries = reader.entries()
    year = reader.year(options.get("year"))
    priced = [entry for entry in entries if any(entry.rents)]
    warnings = [*reader.table.warnings(), *reader.warnings()]
    if not priced:
        raise InputError("no_rents", " ".join([f"{path.name} has no usable rent.", *warnings, reader.columns_read()]))
    if year is None:
        said = "The year of these rents is not known, so no report can say when they grow old."
        warnings.append(Hinted(said, to_give("year")))
    if all(entry.longitude is None for entry in priced) and level == "comparables":
        warnings.append(
            "The rents have no place, so they serve only the jurisdiction of their name, or a study that names them."
        )
    zips, areas, longitudes, latitudes, rents = map(list, zip(*sorted(entries, key=repr), strict=True))
    by_bedrooms: list[list[float | None]] = list(map(list, zip(*rents, strict=True)))
    columns = RentColumns(
        level=level, year=year, zips=zips, areas=areas, longitudes=longitudes, latitudes=latitudes, rents=by_bedrooms
    )
    known = {kind: list(filter(None, each)) for kind, each in zip(BEDROOMS, by_bedrooms, strict=True)}
    details = {
        "read": len(reader.lines),
        "comparables" if level == "comparables" else "zips": len(priced),
        "level": level,
        "year": year and str(year),
        "median_rents": {kind: float(np.median(each)) for kind, each in known.items() if each},
        "file": reader.table.found,
        "columns": reader.table.columns,
    }
    return RentsFile(columns, warnings, details)


@lru_cache(maxsize=4096)
def _year_of(cell: str) -> int | None:
    """Of a date in any spelling, or of words such as "FY 2026" or "3/26"."""
    readings = readings_of(cell)
    # Six digits are a year and a month. Otherwise the year comes last, unless it plainly comes first.
    if day := readings.get("ymd") if len(cell) == 6 else next(iter(readings.values()), None):
        return day.year
    if year := re.search(r"(?:19|20)\d\d|(?<=\d/)\d\d$", cell):
        return int(year[0]) if len(year[0]) == 4 else 2000 + int(year[0])
    return None


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table, self.has = table, table.columns.keys()
        self.rows = table.read(table.columns.values())
        self.lines: list[int] = self.rows.lines.tolist()
        self.left_out: dict[str, list[int]] = defaultdict(list)

    def entries(self) -> tuple[Level, list[Entry]]:
        if {"rent", "bedrooms"} <= self.has:
            return "comparables", self._comparables(self._one_rent_a_row())
        if not self.has & set(BEDROOMS):
            needed = " Rents need the fields rent and bedrooms, or one for each size, such as one_bed."
            raise missing_column("bedrooms" if "rent" in self.has else "rent", self.table.headings, needed)
        rents = list(zip(*map(self._dollars, BEDROOMS), strict=True))
        if self.has & {"zip", "county"} and not {"longitude", "latitude"} <= self.has:
            return ("zip", self._by_zip(rents)) if "zip" in self.has else ("county", self._by_county(rents))
        return "comparables", self._comparables(rents)

    def year(self, given: Scalar | None) -> int | None:
        """The user's word, else the middle of the file's dates, else the year in its name."""
        if given is not None:
            if not re.fullmatch(r"(19|20)\d\d", str(given)):
                raise InputError("bad_option", f"The year cannot be {given!r}: give one such as 2026.")
            return int(given)
        if years := sorted(filter(None, map(_year_of, filter(None, self._texts("date"))))):
            return years[len(years) // 2]
        named = _YEAR_IN_NAME.search(self.table.name)
        return 2000 + int(named[1] or named[2]) if named else None

    def warnings(self) -> list[str]:
        return [f"Left out, as {why}: {line_list(lines)}." for why, lines in self.left_out.items()]

    def columns_read(self) -> str:
        return f"Columns read: {', '.join(f'{name}={heading}' for name, heading in self.table.columns.items())}."

    def _texts(self, field: str) -> list[str | None]:
        if field not in self.has:
            return [None] * len(self.lines)
        return [cell and " ".join(cell.split()) for cell in texts(self.rows[self.table.columns[field]]).to_pylist()]

    def _numbers(self, field: str, low: float, high: float, per: int = 1) -> list[float | None]:
        if field not in self.has:
            return [None] * len(self.lines)
        heading = self.table.columns[field]
        numbers = (self.table.numbers(self.rows[heading], heading) / per).round(7).tolist()
        return [number if low <= number <= high else None for number in numbers]

    def _dollars(self, field: str) -> list[float | None]:
        yearly = re.search("(?i)annual|year|yr", self.table.columns.get(field, ""))
        return self._numbers(field, LEAST_RENT, MOST_RENT, 12 if yearly else 1)

    def _zips(self) -> list[str | None]:
        return [normal_zip(cell) if cell else None for cell in self._texts("zip")]

    def _one_rent_a_row(self) -> list[Rents]:
        """A larger dwelling than the largest size has no rent here."""
        counts = [bedrooms_in(cell) if cell else None for cell in self._texts("bedrooms")]
        sizes = range(len(BEDROOMS))
        return [
            tuple(rent if size == count else None for size in sizes)
            for count, rent in zip(counts, self._dollars("rent"), strict=True)
        ]

    def _is_usable(self, line: int, rents: Rents, lacking: str | None) -> bool:
        why = (
            lacking if any(rents) else f"it has no rent of ${LEAST_RENT} to ${MOST_RENT:,} a month for 0 to 4 bedrooms"
        )
        if why:
            self.left_out[why].append(line)
        return not why

    def _comparables(self, rents: list[Rents]) -> list[Entry]:
        """One with no coordinates stands at the centre of its ZIP."""
        centres = delivery_zips() if "zip" in self.has else {}
        points = zip(self._numbers("longitude", -180, 180), self._numbers("latitude", -90, 90), strict=True)
        entries = []
        for code, (east, north), own in zip(self._zips(), points, rents, strict=True):
            if not (east and north):
                east, north = (centres[code].longitude, centres[code].latitude) if code in centres else (None, None)
            entries.append(Entry(code, None, east, north, own))
        some_placed = any(entry.longitude for entry in entries)
        return [
            entry
            for line, entry in zip(self.lines, entries, strict=True)
            if self._is_usable(line, entry.rents, "it has no place" if some_placed and not entry.longitude else None)
        ]

    def _by_zip(self, rents: list[Rents]) -> list[Entry]:
        """HUD lists a ZIP once for each area that it lies in. The lowest rents are kept."""
        listed: dict[str, list[tuple[Rents, str | None]]] = defaultdict(list)
        for line, code, area, own in zip(self.lines, self._zips(), self._texts("area"), rents, strict=True):
            if self._is_usable(line, own, None if code else "it has no ZIP"):
                listed[str(code)].append((own, area))
        centres, entries = delivery_zips(), []
        for code in centres.keys() | listed.keys():
            own, area = min(
                listed.get(code, [(_NO_RENTS, None)]), key=lambda row: (sum(filter(None, row[0])), repr(row))
            )
            east, north = (centres[code].longitude, centres[code].latitude) if code in centres else (None, None)
            entries.append(Entry(code, area, east, north, own))
        return entries

    def _by_county(self, rents: list[Rents]) -> list[Entry]:
        """In New England HUD goes by town. A ZIP whose town is not listed takes its county's commonest rents."""
        if "state" not in self.has:
            needed = " Many counties share a name, so each needs its state, as a code such as VA."
            raise missing_column("state", self.table.headings, needed)
        towns: dict[tuple[str, str], tuple[Rents, str]] = {}
        counties: dict[tuple[str, str], Counter[tuple[Rents, str]]] = defaultdict(Counter)
        named = zip(self.lines, *map(self._texts, ("state", "county", "town", "area")), rents, strict=True)
        for line, state, county, town, area, own in named:
            if self._is_usable(line, own, None if state and county else "it has no state or county"):
                counties[state.upper(), county_key(county)][own, area or county] += 1
                if town:
                    towns[state.upper(), town_key(town)] = own, area or town

        def entry(place: Zip) -> Entry:
            rows = counties.get((place.state, county_key(place.county)))
            commonest = max(rows, key=lambda row: (rows[row], repr(row))) if rows else (_NO_RENTS, None)
            in_towns = (towns.get((place.state, town_key(name))) for name in place.towns) if towns else ()
            own, area = next(filter(None, in_towns), commonest)
            return Entry(place.code, area, place.longitude, place.latitude, own)

        return list(map(entry, delivery_zips().values()))
