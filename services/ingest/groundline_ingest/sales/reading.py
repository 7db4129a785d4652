"""A table's cells as the fields of sales, in feet, dollars and degrees."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.hints import Hinted, to_give
from groundline_contracts.sales import PropertyKind
from groundline_ingest.sales.earlier_sales import a_row_a_sale
from groundline_ingest.sales.kind_codes import plain_code
from groundline_ingest.sales.validity import VALIDITY_FIELDS, Terms, answer_of, column_terms, is_unsold
from groundline_ingest.tables import Table, id_texts, texts, words
from groundline_ingest.tables.areas import BUILDING, LOT, are_land_units, square_feet
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.columns import missing_column
from groundline_ingest.tables.headings import terms
from groundline_ingest.tables.table import line_list
from groundline_parcels.property_kinds import kind_named

Floats = NDArray[np.float64]
# Of strings and None.
Labels = NDArray[np.object_]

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
_LABELS = ("parcel_id", "address", "apartment", "deed", "multi_parcel", "zip", "neighbourhood")
_AREAS = {"building_area": BUILDING, "lot_area": LOT}
# The fields in which an office's own codes of validity may stand.
_CODED = ("qualified", "sale_code", "sale_terms")
_LAND_SALE = re.compile(r"(?i)\b(vac(ant)?|unimproved)\b|\b(land|lot) (only|sale)|^(land|lot)$")
_WITHHELD = re.compile(
    r"^(currentowner|owner$|not(onfile|available|provided))|confidential|redacted|withheld|protected"
)
_LARGEST_FLAT = 12_000
_NUMBERS_OR_LABELS = ("storeys", "grade", "condition")


@dataclass
class Records:
    lines: NDArray[np.int64]
    days: NDArray[np.datetime64]
    prices: Floats
    kinds: Labels = field(init=False)
    # What the file says of each sale's terms: a `Terms`, or None.
    terms: NDArray[np.object_] = field(init=False)
    # Only to tell one deed from several. People's names are not stored.
    buyers: Labels = field(init=False)
    sellers: Labels = field(init=False)
    numbers: dict[str, Floats] = field(default_factory=dict)
    labels: dict[str, Labels] = field(default_factory=dict)

    def after_the_sale(self, name: str) -> NDArray[np.float64]:
        """By how many years a field such as `year_built` is later than the sale; NaN where it is not known."""
        years = np.where(np.isnat(self.days), np.nan, self.days.astype("datetime64[Y]").astype(float) + 1970)
        return np.asarray(self.numbers.get(name, np.nan) - years)


class SalesReader:
    def __init__(
        self, table: Table, valid: Collection[str] = (), kinds: Mapping[str, PropertyKind] | None = None
    ) -> None:
        """The user may give an office's own codes: those of a `valid` sale, and those of `kinds` of property."""
        self.kinds_by_code = kinds or {}
        self.valid = {plain_code(code) for code in valid}
        self.table, self.columns = table, table.columns
        self.rows, self.earlier_sales = a_row_a_sale(table, table.read())
        self.warnings = table.warnings()
        if self.earlier_sales:
            prices = ", ".join(repr(sale.columns["price"]) for sale in self.earlier_sales)
            self.warnings.append(
                f"A row holds several sales. Those in {prices} are read too, with the row's description."
            )

    def records(self, kind: PropertyKind | None) -> Records:
        found = Records(self.rows.lines, self._days(), self._prices())
        for name, (low, high) in _RANGES.items():
            if name in self.columns:
                read = self._years if name == "year_built" else self.numbers
                values = read(self.columns[name])
                found.numbers[name] = np.where((values >= low) & (values <= high), values, np.nan)
        self._find_lot_by_its_unit()
        for name in (name for name in _AREAS if name in self.columns):
            found.numbers[name], warnings = square_feet(self.table, self.rows, name, _AREAS[name])
            self.warnings += warnings
        found.terms = self._terms()
        found.buyers = self._parties("buyer")
        found.sellers = self._parties("seller")
        found.labels |= {name: self.labels(self.columns[name], id_texts) for name in _LABELS if name in self.columns}
        for name in _NUMBERS_OR_LABELS:
            if name in self.columns:
                self.add_characteristic(found, name, self.columns[name])
        if "use_code" in self.columns:
            self.add_characteristic(found, "other.usecode", self.columns["use_code"])
        found.kinds = self._kinds(found) if kind is None else np.full(len(found.lines), kind, dtype=object)
        only_size = "lot_area" not in self.columns and (found.numbers.get("building_area", np.zeros(1)) > 0).any()
        if only_size and (found.kinds == PropertyKind.LAND).all():
            self.columns["lot_area"] = self.columns.pop("building_area")
            found.numbers["lot_area"] = found.numbers.pop("building_area")
        self._reconcile(found, is_stated=kind is not None)
        return found

    def unused(self) -> list[str]:
        used = self.table.matching.used().union(*(sale.used() for sale in self.earlier_sales))
        return [heading for heading in self.table.headings if heading not in used]

    def labels(self, heading: str, read: Callable[[Column], Column] = texts) -> Labels:
        return np.array(read(self.rows[heading]).to_pylist(), dtype=object)

    def _cells(self, name: str) -> Labels:
        """A field's cells, all None where the file lacks it."""
        return self.labels(self.columns[name]) if name in self.columns else np.full(len(self.rows), None, dtype=object)

    def numbers(self, heading: str) -> Floats:
        values = self.table.numbers(self.rows[heading], heading)
        self._note_unread(heading, np.isnan(values), "a number")
        return values

    def _years(self, heading: str) -> Floats:
        """Some offices give the whole date."""
        dated = pc.extract_regex(texts(self.rows[heading]), r"^(?:\d\d?[-/.]\d\d?[-/.])?(?P<year>\d{4})(?:$|[-/ T])")
        if dated.null_count > len(dated) / 2:
            return self.numbers(heading)
        years = np.array([float(cell["year"]) if cell else np.nan for cell in dated.to_pylist()])
        years = np.where(np.isnan(years), self.table.numbers(self.rows[heading], heading), years)
        self._note_unread(heading, np.isnan(years), "a number")
        return years

    def _parties(self, name: str) -> Labels:
        """Names without their case and punctuation; "" where there is none."""
        names = (re.sub(r"\W", "", cell or "").casefold() for cell in self._cells(name))
        return np.array(["" if _WITHHELD.search(name) else name for name in names], dtype=object)

    def _find_lot_by_its_unit(self) -> None:
        """Whatever its heading, the figure before a column that says "acres" is the lot's area."""
        floor = self.columns.get("building_area", "")
        unused = self.unused()
        open_headings = [*unused, floor] if terms(floor) in (("area",), ("size",)) else unused
        for heading, unit in pairwise(self.table.headings):
            if "lot_area" in self.columns or heading not in open_headings or unit not in unused:
                continue
            stated = texts(self.table.sample[unit]).drop_null().to_pylist()
            if stated and are_land_units(list(dict.fromkeys(stated))):
                self.columns["lot_area"], self.table.matching.units["lot_area"] = heading, unit
                if heading == floor:
                    del self.columns["building_area"]

    def add_characteristic(self, found: Records, name: str, heading: str) -> None:
        """As numbers where nearly all its cells are and they are no codes, and otherwise as labels."""
        cells = texts(self.rows[heading])
        values = self.table.numbers(self.rows[heading], heading)
        are_codes = name.startswith("other.") and (name.endswith("code") or "code" in terms(heading))
        if np.isfinite(values).sum() >= 0.9 * (len(cells) - cells.null_count) and not are_codes:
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
            raise missing_column("date", self.table.headings)
        years = self.labels(self.columns["sale_year"])
        monthly = "sale_month" in self.columns
        months = self.labels(self.columns["sale_month"]) if monthly else ["7"] * len(years)
        self.warnings.append(f"The sales have no day, so each is dated mid-{'month' if monthly else 'year'}.")
        written = [year and month and f"{year}-{month}-15" for year, month in zip(years, months, strict=True)]
        return self.table.dates(pa.array(written, pa.string()), self.columns["sale_year"])

    def _terms(self) -> NDArray[np.object_]:
        """The first column that passes judgement on a sale is believed, but any may say that it had several parcels."""
        judged = np.full(len(self.rows), None, dtype=object)
        coded = next((name for name in _CODED if name in self.columns), None)
        if self.valid:
            if coded is None:
                raise missing_column("qualified", self.table.headings, " The codes of valid sales need their column.")
            for place, cell in enumerate(self._cells(coded)):
                judged[place] = cell and (Terms.VALID if plain_code(cell) in self.valid else Terms.NOT_MARKET)
        is_understood = judged.astype(bool)
        for name, heading in self._headings(VALIDITY_FIELDS):
            said = np.array(column_terms(self.labels(heading).tolist(), name), dtype=object)
            believed = (~judged.astype(bool) & (said != Terms.ORDINARY)) | (said == Terms.SEVERAL_PARCELS)
            judged[believed] = said[believed]
            is_understood |= believed & said.astype(bool) if name == "deed_type" else said.astype(bool)
        if coded:
            self._note_codes(coded, ~is_understood)
        judged[[bool(cell and is_unsold(cell)) for cell in self._cells("listing_status")]] = Terms.UNSOLD
        return judged

    def _headings(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of these fields that the file has, with each of its columns."""
        for name in (name for name in names if name in self.columns):
            for heading in (self.columns[name], *self.table.matching.spares.get(name, ())):
                yield name, heading

    def _note_codes(self, name: str, unread: NDArray[np.bool_]) -> None:
        if counts := Counter(filter(None, self._cells(name)[unread])):
            said = f"In column {self.columns[name]!r}, {counts.total():,} sales are not known to be valid or not"
            self.warnings.append(Hinted(f"{said}, and are kept: {_commonest(counts)}.", to_give("valid")))

    def _reconcile(self, found: Records, is_stated: bool) -> None:
        """Put each sale's kind and its floor area in agreement. `is_stated` where the user gave the kind."""
        sold_vacant = self._sold_vacant()
        found.kinds[sold_vacant] = PropertyKind.LAND
        land = found.kinds == PropertyKind.LAND
        floor = found.numbers.get("building_area", np.full(len(sold_vacant), np.nan))
        if "building_area" not in found.numbers and not (land.all() and (is_stated or "kind" in self.columns)):
            said = "No column seems to hold the floor area, so buildings cannot be compared by size."
            self.warnings.append(Hinted(said, to_give("map.building_area")))
        # Listings repeat the lot's area as the floor area, and a roll describes what was built on the lot since.
        explained = (floor == found.numbers.get("lot_area")) | (found.after_the_sale("year_built") >= 0) | is_stated
        bare = sold_vacant | (land & explained)
        if (built := land & (floor > 0) & ~bare).any():
            found.kinds[built] = PropertyKind.BUILDING
            where = line_list(found.lines[built].tolist())
            self.warnings.append(f"Called land, but with a floor area, so taken as a building: {where}.")
        for name in found.numbers.keys() & {"building_area", "year_built", "bedrooms", "bathrooms", "storeys"}:
            found.numbers[name][bare] = np.nan
        if (whole := (found.kinds == PropertyKind.CONDO) & (floor > _LARGEST_FLAT)).any():
            floor[whole] = np.nan
            where = line_list(found.lines[whole].tolist())
            self.warnings.append(f"A flat's floor area is that of a whole building, and is left unknown: {where}.")

    def _named_kinds(self) -> Labels:
        """A further column fills in where the first says nothing, or no more than "residential"."""
        kinds = np.full(len(self.rows), None, dtype=object)
        is_open = np.ones(len(self.rows), dtype=bool)
        for _, heading in self._headings(["kind"]):
            cells = self.labels(heading)
            named = {
                cell: cell and (self.kinds_by_code.get(plain_code(cell)) or kind_named(cell)) for cell in set(cells)
            }
            said = np.array([named[cell] for cell in cells], dtype=object)
            is_broad = (said == PropertyKind.BUILDING) | [str(cell).casefold() == "residential" for cell in cells]
            taken = is_open & said.astype(bool) & ~(is_broad & kinds.astype(bool))
            kinds[taken] = said[taken]
            is_open &= ~taken | is_broad
        return kinds

    def _sold_vacant(self) -> NDArray[np.bool_]:
        """A column about the sale tells what was sold, whatever stands there now."""
        vacant = np.zeros(len(self.rows), dtype=bool)
        for name, heading in self._headings(("sold_vacant", "sale_terms", "qualified", "deed_type", "kind")):
            if name == "kind" and not {"sale", "sold"} & set(terms(heading)):
                continue
            cells = self.labels(heading)
            land = {cell for cell in set(cells) if cell and _is_label_of_land(cell)}
            if name == "sold_vacant":
                asks_if_built = "improved" in words(heading) and "vacant" not in words(heading)
                land |= {cell for cell in set(cells) if cell and answer_of(cell) is (not asks_if_built)}
            vacant |= [cell in land for cell in cells]
        return vacant

    def _kinds(self, found: Records) -> Labels:
        unknown = np.full(len(found.lines), np.nan)
        signs = [found.numbers[name] for name in ("building_area", "year_built", "bedrooms") if name in found.numbers]
        built = np.any([sign > 0 for sign in (unknown, *signs)], axis=0)
        # With no building columns at all, only a lot's area suggests that these are sales of land.
        vacant = ~built & (bool(signs) or "lot_area" in found.numbers)
        kinds = np.full(len(built), PropertyKind.BUILDING, dtype=object)
        kinds[vacant] = PropertyKind.LAND
        if "use_code" in self.columns and "kind" not in self.columns:
            codes = _commonest(Counter(filter(None, self._cells("use_code"))))
            said = f"Column {self.columns['use_code']!r} gives kinds of property in codes that are not known: {codes}."
            self.warnings.append(Hinted(said, to_give("kinds", "CODE=KIND,CODE=KIND")))
        if "kind" in self.columns:
            named = self._named_kinds()
            kinds = np.where(named.astype(bool), named, kinds)
            self._note_unread(self.columns["kind"], ~named.astype(bool), "a known kind")
        elif signs and vacant.any():
            self.warnings.append(f"{vacant.sum():,} sales show no sign of a building, and are taken as land.")
        elif not signs:
            said = f"No column describes a building, so a sale is taken as {kinds[0]} unless its parcel says otherwise."
            self.warnings.append(Hinted(said, to_give("kind")))
        return kinds


def _commonest(codes: Counter[str]) -> str:
    return ", ".join(f"{code[:40]!r} ({count:,})" for code, count in codes.most_common(6))


def _is_label_of_land(cell: str) -> bool:
    """Remarks speak of a "large lot", and a land contract is a way to pay."""
    return cell.count(" ") < 5 and bool(_LAND_SALE.search(cell)) and kind_named(cell) is PropertyKind.LAND
