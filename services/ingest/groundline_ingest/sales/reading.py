"""A table's cells as the fields of sales, in feet, dollars and degrees."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.errors import InputError
from groundline_contracts.sales import PropertyKind
from groundline_ingest.tables import Table, texts, words
from groundline_ingest.tables.table import line_list
from groundline_parcels.property_kinds import kind_named

Floats = NDArray[np.float64]
# Of strings and None.
Labels = NDArray[np.object_]

_SQFT = {"acres": 43_560.0, "hectares": 107_639.104167, "square metres": 10.7639104167}
_UNITS = {
    "acres": r"\b(ac|acres?|acreage)\b",
    "hectares": r"\b(ha|hectares?)\b",
    "square metres": r"\b(m2|m²|sq ?m|square met(er|re)s?)\b",
}
# Outside these a number is a code for "not known", or a slip.
_RANGES = {
    "latitude": (-180, 180),
    "longitude": (-180, 180),
    "x": (-1e9, 1e9),
    "y": (-1e9, 1e9),
    "year_built": (1500, 2200),
    "year_renovated": (1500, 2200),
    "bedrooms": (0, 1000),
    "bathrooms": (0, 1000),
    "units": (0, 10_000),
    "parcel_count": (0, 10_000),
    "assessed_total": (1, 1e12),
    "noi": (1, 1e12),
}
_LABELS = ("parcel_id", "address", "deed", "deed_type", "multi_parcel", "qualified", "zip", "neighbourhood")
_NUMBERS_OR_LABELS = ("storeys", "grade", "condition")


@dataclass
class Records:
    lines: NDArray[np.int64]
    days: NDArray[np.datetime64]
    prices: Floats
    kinds: Labels = field(init=False)
    numbers: dict[str, Floats] = field(default_factory=dict)
    labels: dict[str, Labels] = field(default_factory=dict)


class SalesReader:
    def __init__(self, table: Table) -> None:
        self.table, self.columns = table, dict(table.columns)
        self.rows = table.read()
        self.warnings = table.warnings()

    def records(self, kind: PropertyKind | None) -> Records:
        found = Records(self.rows.lines, self._days(), self._prices())
        for name, (low, high) in _RANGES.items():
            if name in self.columns:
                values = self.numbers(self.columns[name])
                found.numbers[name] = np.where((values >= low) & (values <= high), values, np.nan)
        found.numbers |= {name: self._area(name) for name in ("building_area", "lot_area") if name in self.columns}
        found.labels |= {name: self.labels(self.columns[name]) for name in _LABELS if name in self.columns}
        for name in _NUMBERS_OR_LABELS:
            if name in self.columns:
                self.add_characteristic(found, name, self.columns[name])
        found.kinds = self._kinds(found) if kind is None else np.full(len(found.lines), kind, dtype=object)
        only_size = "lot_area" not in self.columns and (found.numbers.get("building_area", np.zeros(1)) > 0).any()
        if only_size and (found.kinds == PropertyKind.LAND).all():
            self.columns["lot_area"] = self.columns.pop("building_area")
            found.numbers["lot_area"] = found.numbers.pop("building_area")
        for name in found.numbers.keys() & {"building_area", "lot_area"}:
            found.numbers[name][~(found.numbers[name] > 0)] = np.nan
        return found

    def labels(self, heading: str) -> Labels:
        return np.array(texts(self.rows[heading]).to_pylist(), dtype=object)

    def numbers(self, heading: str) -> Floats:
        values = self.table.numbers(self.rows[heading], heading)
        self._note_unread(heading, np.isnan(values), "a number")
        return values

    def add_characteristic(self, found: Records, name: str, heading: str) -> None:
        """As numbers where nearly all its cells are, and otherwise as labels."""
        cells = texts(self.rows[heading])
        values = self.table.numbers(self.rows[heading], heading)
        if np.isfinite(values).sum() >= 0.9 * (len(cells) - cells.null_count):
            found.numbers[name] = np.where(np.abs(values) < 1e15, values, np.nan)
        else:
            found.labels[name] = np.array(pc.utf8_lower(cells).to_pylist(), dtype=object)

    def _note_unread(self, heading: str, unread: NDArray[np.bool_], wanted: str) -> None:
        cells = texts(self.rows[heading])
        if len(places := np.flatnonzero(unread & np.asarray(cells.is_valid()))):
            where = line_list(self.rows.lines[places].tolist())
            self.warnings.append(f"In column {heading!r}, {cells[places[0]].as_py()[:40]!r} is not {wanted}: {where}.")

    def _prices(self) -> Floats:
        heading = self.columns["price"]
        if {"000", "000s", "1000s", "thousands", "k"} & set(words(heading)):
            self.warnings.append(f"Column {heading!r} is read as thousands of dollars.")
            return (self.numbers(heading) * 1000).round(2)
        prices = self.numbers(heading)
        if (prices > 0).any() and prices[prices > 0].max() < 10_000:
            self.warnings.append(
                f"Every price is under $10,000. If column {heading!r} is in thousands, say so in its heading."
            )
        return prices

    def _days(self) -> NDArray[np.datetime64]:
        if heading := self.columns.get("date"):
            days = self.table.dates(self.rows[heading], heading)
            self._note_unread(heading, np.isnat(days), "a date")
            return days
        if "sale_year" not in self.columns:
            message = "No column seems to hold the date of sale. Name it with --map date=COLUMN."
            raise InputError("missing_column", f"{message} The columns are: {', '.join(self.table.headings[:60])}.")
        years = self.labels(self.columns["sale_year"])
        monthly = "sale_month" in self.columns
        months = self.labels(self.columns["sale_month"]) if monthly else ["7"] * len(years)
        self.warnings.append(f"The sales have no day, so each is dated mid-{'month' if monthly else 'year'}.")
        written = [year and month and f"{year}-{month}-15" for year, month in zip(years, months, strict=True)]
        return self.table.dates(pa.array(written, pa.string()), self.columns["sale_year"])

    def _area(self, name: str) -> Floats:
        """In square feet, from the unit in the cell, else in the heading."""
        heading = self.columns[name]
        cells, scale = texts(self.rows[heading]), np.full(len(self.rows), np.nan)
        for unit, pattern in _UNITS.items():
            suffix = "(?i) ?" + pattern.replace(r"\b", "") + r"\.?$"
            scale[np.asarray(pc.fill_null(pc.match_substring_regex(cells, suffix), False))] = _SQFT[unit]
            cells = pc.replace_substring_regex(cells, suffix, "")
        bare = np.isnan(scale)
        values = self.table.numbers(self.rows[heading] if bare.all() else cells, heading)
        self._note_unread(heading, np.isnan(values), "an area")
        said = next((unit for unit, pattern in _UNITS.items() if re.search(pattern, " ".join(words(heading)))), None)
        plain = values[bare & (values > 0)]
        if said is None and name == "lot_area" and len(plain) and np.median(plain) < 100:
            said = "acres"
        if said:
            self.warnings.append(f"Column {heading!r} is read as {said}.")
        return np.where(values < 1e11, values * np.where(bare, _SQFT.get(said or "", 1.0), scale), np.nan).round(2)

    def _kinds(self, found: Records) -> Labels:
        unknown = np.full(len(found.lines), np.nan)
        signs = [found.numbers[name] for name in ("building_area", "year_built", "bedrooms") if name in found.numbers]
        built = np.any([sign > 0 for sign in (unknown, *signs)], axis=0)
        # With no building columns at all, only a lot's area suggests that these are sales of land.
        vacant = ~built & (bool(signs) or "lot_area" in found.numbers)
        kinds = np.full(len(built), PropertyKind.BUILDING, dtype=object)
        kinds[vacant] = PropertyKind.LAND
        if "kind" in self.columns:
            cells = self.labels(self.columns["kind"])
            named = {cell: kind_named(cell) for cell in set(cells) if cell}
            kinds = np.array([named.get(cell) or kind for cell, kind in zip(cells, kinds, strict=True)], dtype=object)
        elif signs and vacant.any():
            self.warnings.append(f"{vacant.sum():,} sales show no sign of a building, and are taken as land.")
        elif not signs:
            self.warnings.append(
                f"No column describes a building, so every sale is taken as {kinds[0]}. --kind changes that."
            )
        return kinds
