"""The sales comparison approach, and any grid of comparables put on record."""

import math
from datetime import date

from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.figures import rough_dollars
from groundline_contracts.hints import to_load
from groundline_contracts.sales import PropertyKind
from groundline_contracts.valuation import CompsGrid
from groundline_finance.comps.grid import comps_grid
from groundline_finance.comps.local_ratios import WIDEST_ERROR
from groundline_finance.comps.sales import DAYS_A_MONTH, day_number
from groundline_finance.comps.selection import SIZE_FACTOR
from groundline_finance.engines import COMPS
from groundline_finance.valuation.property import NO_SALES, Property
from groundline_finance.valuation.trust import Indication

# Comparables that need more adjustment than this, on average, are not much like the subject.
_LARGE_GROSS_ADJUSTMENT = 0.5
_STALE_MONTHS = 12


def sales_comparison(subject: Property) -> Indication | Unknown:
    if subject.book and subject.is_several_flats:
        return Unknown("The lot holds several condominiums, and no one sale is like them all together.")
    return compare(subject, "value.sales_comparison", "Value by sales comparison", "comp")


def compare(subject: Property, id: str, label: str, prefix: str, *, as_vacant: bool = False) -> Indication | Unknown:
    if subject.book is None:
        return NO_SALES
    sought, limits, inputs = subject.search(as_vacant=as_vacant)
    grid = subject.grids.get(as_vacant) or comps_grid(subject.book, sought, limits)
    if isinstance(grid, Unknown):
        return grid
    if grid.high > WIDEST_ERROR * grid.value:
        likely = f"anything from {rough_dollars(grid.low)} to {rough_dollars(grid.high)}"
        return Unknown(
            f"The {grid.kind} sales are too scattered to value it: they allow {likely}.", (to_load("sales"),)
        )
    gross = sum(each.weight * each.gross_adjustment for each in grid.comparables)
    ages = [(sought.day - day_number(date.fromisoformat(each.date))) / DAYS_A_MONTH for each in grid.comparables]
    lots = [each.facts["lot_area"] / grid.subject["lot_area"] for each in grid.comparables if "lot_area" in each.facts]
    unlike_lots = bool(lots) and (min(lots) > SIZE_FACTOR or max(lots) < 1 / SIZE_FACTOR)
    weaknesses = {
        "all stand on lots of a very different size": unlike_lots,
        f"need adjustments of {gross:.0%} on average, so they are not much like this property": gross
        > _LARGE_GROSS_ADJUSTMENT,
        f"all sold over {_STALE_MONTHS} months before the valuation date": min(ages) > _STALE_MONTHS,
    }
    for weakness in filter(weaknesses.get, weaknesses):
        subject.flag("weak_comparables", f"The {grid.kind} comparables {weakness}.")
    sure = Confidence.PROVISIONAL if any(weaknesses.values()) else Confidence.ESTIMATED
    evidence = subject.evidence.of(COMPS)
    formula = "the sum of adjusted price × weight"
    value = evidence.derive(
        id, label, "USD", formula, _record_grid(subject, grid, prefix, inputs), grid.value, at_most=sure
    )
    formula = "the errors within which 80% of these sales fall, when each is valued without its own price"
    for end, amount in (("low", grid.low), ("high", grid.high)):
        evidence.derive(f"{id}_{end}", f"{label}, {end} end", "USD", formula, [value, subject.sales], amount)
    count = 1 / sum(each.weight**2 for each in grid.comparables)
    age = sum(each.weight * months for each, months in zip(grid.comparables, ages, strict=True))
    spread = math.log(grid.high / max(grid.value, 1)) if grid.high else 0.0
    # Where the sales do not tell buildings apart, no guess at this one's kind has chosen among them.
    by_kind = not as_vacant and grid.kind != PropertyKind.BUILDING
    return Indication(value, count, age, spread, [subject.kind] if by_kind else [], grid)


def _record_grid(subject: Property, grid: CompsGrid, prefix: str, inputs: list[Value]) -> list[Value]:
    assert subject.book
    evidence, dataset, recorded = subject.evidence.of(COMPS), subject.book.dataset, []
    formula = "the sales of this kind up to the valuation date, to which the adjustments are fitted"
    fitted = evidence.derive(
        f"{prefix}.fitted_to",
        "Sales behind the adjustments",
        "sales",
        formula,
        inputs,
        grid.fitted_to,
        at_most=Confidence.ESTIMATED,
    )
    for n, each in enumerate(grid.comparables, 1):
        id, label = f"{prefix}.{n}", f"{grid.kind.capitalize()} comparable {n}"
        note = f"{each.name}, sold {each.date}"
        price = evidence.fact(
            f"{id}.price", f"{label}, price", each.price, "USD", dataset, subject.sales_confidence, note
        )
        formula = f"price + adjustments for {', '.join(grid.elements)}"
        likeness = "likeness in place, date and size, less for a price out of line"
        recorded += [
            evidence.derive(
                f"{id}.adjusted_price", f"{label}, adjusted", "USD", formula, [price, fitted], each.adjusted_price
            ),
            evidence.derive(f"{id}.weight", f"{label}, weight", "fraction", likeness, [price, fitted], each.weight),
        ]
    return recorded
