"""The local figures of some lots: as arrays for a screen, and on record for a study."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Evidence
from groundline_contracts.rents import BEDROOMS
from groundline_contracts.site import Flag
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.sales import day_text
from groundline_finance.engines import PRO_FORMA
from groundline_finance.irr.roots import Floats
from groundline_finance.local.rents import NEAREST_COMPARABLES, RentBook
from groundline_finance.local.sale_prices import KINDS, NEAREST, NEW_YEARS, RECENT_MONTHS, prices_near
from groundline_parcels.places import normal_zip

_RENTS = tuple(f"rent.{source}.{kind}" for source in ("comparable", "local") for kind in BEDROOMS)
LOCAL_FIGURES = (*_RENTS, *(f"sales.{age}.{product}" for age in ("new", "older") for product in KINDS))


class Source(NamedTuple):
    """Where a local figure came from."""

    dataset: Dataset
    year: int | None
    # The ZIP that the lot was taken to be in, since nothing says which it is in.
    assumed_zip: str | None = None


@dataclass(frozen=True)
class LocalMarket:
    sales: SalesBook | None = None
    # Where two give a rent, the first is taken.
    rents: Sequence[RentBook] = ()

    def figures(self, points: Floats, zips: Sequence[str | None], choices: Choices) -> dict[str, Floats]:
        """Those of `LOCAL_FIGURES` that are known for any lot, and NaN for the other lots."""
        found = dict(self._sale_prices(points, choices))
        for name, dollars, _, _ in self._rents(points, zips, choices):
            earlier = found.get(name, dollars)
            found[name] = np.where(np.isnan(earlier), dollars, earlier)
        return {name: values for name, values in found.items() if np.isfinite(values).any()}

    def record(self, evidence: Evidence, point: tuple[float, float], choices: Choices) -> dict[str, Source]:
        """Put one lot's figures on record."""
        evidence = evidence.of(PRO_FORMA)
        points = np.array([point])
        sources = dict[str, Source]()
        recorded_zip = evidence.values.get("site.zip")
        code = zip_of(choices, recorded_zip.value if recorded_zip else None)
        for name, dollars, book, entries in self._rents(points, [code], choices):
            if name not in sources and np.isfinite(dollars[0]):
                sources[name] = _record_rent(evidence, name, float(dollars[0]), book, int(entries[0]), code)
        if sources and "site.zip" in choices.given:
            choices.read("site.zip", evidence)
        for name, prices in self._sale_prices(points, choices):
            if self.sales and np.isfinite(prices[0]):
                sources[name] = _record_price(evidence, name, float(prices[0]), self.sales)
        return sources

    def dated_flags(self, choices: Choices) -> Iterator[Flag]:
        """For a screen, whose lots may draw on any of the datasets."""
        years = [("rents", book.columns.year) for book in self.rents]
        if self.sales:
            years.append(("sales", int(day_text(self.sales.last_day)[:4])))
        for what, year in years:
            if is_dated(year, choices):
                yield Flag(
                    code="dated", message=f"The loaded {what} of {year} are not grown to today, wherever they are used."
                )

    def _rents(
        self, points: Floats, zips: Sequence[str | None], choices: Choices
    ) -> Iterator[tuple[str, Floats, RentBook, Sequence[int]]]:
        for book in self.rents:
            found = book.at(points, zips, float(choices.peek("rent.radius") or 0))
            source = "comparable" if book.has_comparables else "local"
            entries = found.entries.tolist()
            for kind, dollars in zip(BEDROOMS, found.dollars.T, strict=True):
                yield f"rent.{source}.{kind}", dollars, book, entries

    def _sale_prices(self, points: Floats, choices: Choices) -> Iterator[tuple[str, Floats]]:
        if self.sales is None:
            return
        radius = float(choices.peek("valuation.radius") or 0)
        for product in KINDS:
            new = prices_near(self.sales, product, True, points, radius)
            yield f"sales.new.{product}", new
            if np.isnan(new).any():
                older = prices_near(self.sales, product, False, points, radius)
                yield f"sales.older.{product}", np.where(np.isnan(new), older, np.nan)


def is_dated(year: int | None, choices: Choices) -> bool:
    """Last year's figures are the newest that most records have."""
    return year is not None and year < int(choices.peek("market.year") or 0) - 1


def zip_of(choices: Choices, recorded: object) -> str | None:
    """The user's word, else the record's."""
    given = choices.given.get("site.zip")
    if given is None:
        return normal_zip(str(recorded)) if recorded else None
    if (code := normal_zip(str(given))) is None:
        raise InputError("bad_assumption", f"site.zip cannot be {given!r}: give five digits.")
    return code


def _record_rent(evidence: Evidence, name: str, dollars: float, book: RentBook, entry: int, code: str | None) -> Source:
    columns, kind = book.columns, name.rpartition(".")[2]
    bedrooms = "a studio" if kind == "studio" else f"a {kind.removesuffix('_bed')}-bedroom dwelling"
    if book.has_comparables:
        which = f"up to {NEAREST_COMPARABLES} of the nearest" if book.is_placed else "all the"
        note, assumed = f"The median of {which} comparables with those bedrooms", None
    else:
        note = ", ".join(filter(None, (f"ZIP {columns.zips[entry]}", columns.areas[entry])))
        assumed = None if code else columns.zips[entry]
    if columns.year:
        note += f", {columns.year}"
    sure = Confidence.PROVISIONAL if assumed else Confidence.ESTIMATED
    evidence.fact(name, f"Local rent of {bedrooms}", dollars, "USD/month", book.dataset, sure, note)
    return Source(book.dataset, columns.year, assumed)


def _record_price(evidence: Evidence, name: str, price: float, book: SalesBook) -> Source:
    _, age, product = name.split(".")
    homes = f"homes up to {NEW_YEARS} years old" if age == "new" else "homes of any age"
    last = day_text(book.last_day)
    note = f"The median of up to {NEAREST} of the nearest sales of {homes}, in the {RECENT_MONTHS} months to {last}"
    evidence.fact(name, f"Local sale price, {product}", price, "USD/sq ft", book.dataset, Confidence.ESTIMATED, note)
    return Source(book.dataset, int(last[:4]))
