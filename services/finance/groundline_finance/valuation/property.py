"""What is known of the property to be valued: the user's word first, then the assessor's record."""

from datetime import date
from functools import cached_property

from groundline_contracts.assumptions import Choices
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Evidence, Unknown, Value
from groundline_contracts.hints import Hint, to_load, to_set
from groundline_contracts.sales import PropertyKind
from groundline_contracts.site import Flag
from groundline_contracts.valuation import CompsGrid
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.grid import Subject
from groundline_finance.comps.sales import day_number, day_text
from groundline_finance.comps.selection import Limits
from groundline_finance.deal.price import number_of
from groundline_finance.engines import VALUATION
from groundline_parcels.property_kinds import kind_named

NO_SALES = Unknown("No sales are loaded.", (to_load("sales"),))
# What the approaches read of a parcel's record, beside its area.
RECORDED = {"land_use", "building_area", "year_built", "assessed_land", "assessed_building", "assessed_total"}

_BUILDING_FACTS = ("building_area", "year_built", "bedrooms", "bathrooms", "storeys", "units", "grade", "condition")
_LIMITS = ("valuation.comparables", "valuation.radius", "valuation.months")
_DWELLINGS = (PropertyKind.HOUSE, PropertyKind.TOWNHOUSE, PropertyKind.CONDO)
_PAVING_SHARE = 0.25
# For a land use whose own words name no kind, such as "TENNIS-CLUB".
_KINDS_OF_USE: dict[object, PropertyKind] = {
    **dict.fromkeys(("detached", "house"), PropertyKind.HOUSE),
    **dict.fromkeys(("two_family", "multifamily"), PropertyKind.MULTIFAMILY),
    **dict.fromkeys(("mixed_use", "commercial", "industrial", "institutional"), PropertyKind.COMMERCIAL),
}


class Property:
    """Each part goes on record only when an approach first reads it."""

    def __init__(
        self, evidence: Evidence, choices: Choices, point: tuple[float, float], book: SalesBook | None
    ) -> None:
        self.evidence = evidence.of(VALUATION)
        self.choices = choices
        self.point = point
        self.book = book
        self.flags: list[Flag] = []
        # By whether it is taken as vacant, where its grids were found together with those of other lots.
        self.grids: dict[bool, CompsGrid | Unknown] = {}
        if book and book.dataset.invented:
            self.flag("invented_sales", "The sales are invented, for demonstration. None of them took place.")
        self.given_day = _day(choices.given.get("valuation.date"))

    def flag(self, code: str, message: str, *hints: Hint) -> None:
        self.flags.append(Flag(code=code, message=message, hints=hints))

    def read(self, name: str) -> Value:
        return self.choices.read(name, self.evidence)

    def given(self, name: str) -> Value | None:
        if name not in self.choices.given:
            return None
        value, own = self.read(name), f"{name}_given"
        if value.chosen_by == "user":
            return value
        # The parcel's record already has this id, and the user's word comes before it.
        return self.evidence.values.get(own) or self.evidence.assumption(
            own,
            value.label,
            self.choices.given[name],
            value.unit,
            Confidence.ESTIMATED,
            chosen_by="user",
            basis="Set in the request",
        )

    def fact(self, name: str) -> Value | None:
        recorded = self.evidence.values.get(f"site.{name}") if name in RECORDED or name == "lot_area" else None
        known = self.given(f"existing.{name}") or recorded
        return known if known and known.value is not None else None

    def measure(self, name: str) -> Value | None:
        """A number above zero. Assessors write 0 for what they do not know."""
        known = self.fact(name)
        return known if known and not isinstance(known.value, str) and known.number > 0 else None

    @property
    def sales_confidence(self) -> Confidence:
        return Confidence.ESTIMATED if self.book and self.book.dataset.invented else Confidence.VERIFIED

    @cached_property
    def sales(self) -> Value:
        assert self.book
        count, dataset = len(self.book.sales), self.book.dataset
        return self.evidence.fact("sales.count", "Sales on record", count, "sales", dataset, self.sales_confidence)

    @cached_property
    def date(self) -> Value | None:
        if self.given_day is not None or self.book is None:
            return self.given("valuation.date")
        newest = day_text(self.book.last_day)
        return self.evidence.derive(
            "valuation.date", "Valuation date", "", "the newest sale's date", [self.sales], newest
        )

    @cached_property
    def kind(self) -> Value:
        if given := self.given("existing.kind"):
            return given
        area, use = self.fact("building_area"), self.evidence.values.get("site.land_use")
        named = kind_named(str(use.value)) if use else None
        # The user's floor area, zero included, outranks every sign of a building in the record.
        signs = (
            ("building_area",)
            if self.given("existing.building_area")
            else ("building_area", "assessed_building", "year_built")
        )
        built = [sign for name in signs if (sign := self.measure(name))]
        if named is PropertyKind.LAND and self._is_only_paved:
            built = []
        id, label = "existing.kind", "Kind of property"
        if use and named and (bool(built) != (named is PropertyKind.LAND) or not (built or area)):
            return self.evidence.derive(id, label, "", "the kind that the land use names", [use, *built], str(named))
        sort = self.evidence.values.get("existing.use")
        if built and sort and (kind := _KINDS_OF_USE.get(sort.value)):
            return self.evidence.derive(id, label, "", "the kind of its present use", [sort, *built], str(kind))
        if not built and (empty := area or self.fact("assessed_building")):
            return self.evidence.derive(id, label, "", "it has no building", [empty], str(PropertyKind.LAND))
        guess = self._commonest_building if built else PropertyKind.LAND
        basis = (
            f"The kind of building is not on record, so it is compared with {guess} sales."
            if built
            else "No record shows a building here, so the lot is valued as vacant."
        )
        self.flag("assumed_kind", basis, to_set("existing.kind" if built else "existing.building_area"))
        return self.evidence.assumption(
            id, label, str(guess), "", Confidence.PROVISIONAL, chosen_by="default", basis=basis
        )

    @property
    def _is_only_paved(self) -> bool:
        """Paving and fences are assessed as improvements, and may have a year built."""
        improved, total = self.measure("assessed_building"), self.measure("assessed_total")
        if total is None or self.measure("building_area"):
            return False
        return improved is None or improved.number < _PAVING_SHARE * total.number

    @property
    def _commonest_building(self) -> str:
        """A flat comes last, since it is a part of a building and a lot is the whole."""
        counts = {kind: n for kind, n in (self.book.counts if self.book else {}).items() if kind != PropertyKind.LAND}
        return max(counts, key=lambda kind: (kind != PropertyKind.CONDO, counts[kind]), default=PropertyKind.BUILDING)

    @property
    def is_several_flats(self) -> bool:
        owners = number_of(self.evidence.values.get("existing.owners"))
        return owners > 1 and not self.given("existing.kind") and self.kind.value == PropertyKind.CONDO

    @property
    def is_vacant(self) -> bool:
        return self.kind.value == PropertyKind.LAND

    def search(self, *, as_vacant: bool = False) -> tuple[Subject, Limits, list[Value]]:
        """How to look for it among the sales, and the values that say so."""
        assert self.book and self.date
        kind = PropertyKind.LAND if as_vacant else str(self.kind.value)
        # A file that does not tell its buildings apart is taken to be of dwellings.
        if kind in _DWELLINGS and kind not in self.book.counts and PropertyKind.BUILDING in self.book.counts:
            kind = PropertyKind.BUILDING
        names = ("lot_area",) if kind == PropertyKind.LAND else ("lot_area", *_BUILDING_FACTS)
        facts = {name: known for name in names if (known := self.given(f"existing.{name}") or self.measure(name))}
        # A screen's areas arrive rounded to four places. Rounding by way of those gives a study the very same figure.
        numbers = {
            name: round(round(known.number, 4), 2)
            for name, known in facts.items()
            if known.number or not name.endswith("area")
        }
        day = self.book.last_day if self.given_day is None else self.given_day
        count, radius, months = limits = [self.read(name) for name in _LIMITS]
        inputs = [self.sales, self.date, *([] if as_vacant else [self.kind]), *facts.values(), *limits]
        return (
            Subject(str(kind), day, self.point, numbers),
            Limits(int(count.number), radius.number, months.number),
            inputs,
        )

    def unknown(self, id: str, label: str, why: Unknown) -> Value:
        basis = self.fact("lot_area") or self.sales
        return self.evidence.derive(id, label, "USD", "not worked out", [basis], why)


def _day(given: object) -> int | None:
    try:
        return None if given is None else day_number(date.fromisoformat(str(given)))
    except ValueError:
        raise InputError("bad_assumption", f"valuation.date cannot be {given!r}: give a date as YYYY-MM-DD.") from None
