"""Assumptions about cost, funding and the market. Unit costs default to the cost file's."""

from collections.abc import Iterator
from functools import partial

from groundline_contracts.assumptions.choices import Assumption
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product

_PLACEHOLDER = "A placeholder, not a local figure: set your own"
_COST_FILE = "Taken from the cost file"

_cost = partial(Assumption, confidence=Confidence.PROVISIONAL, topic="cost")
_market = partial(Assumption, confidence=Confidence.PROVISIONAL, topic="market")

# Dollars a net sq ft: rent a month, and sale price.
_PRICES = {
    Product.HOUSE: (1.6, 340, "for_sale"),
    Product.TOWNHOUSE: (1.8, 340, "for_sale"),
    Product.APARTMENT: (2.9, 400, "rental"),
    Product.RETAIL: (2.5, 320, "rental"),
    Product.OFFICE: (3.0, 380, "rental"),
}

# The last type takes the dwellings that the others' shares leave.
UNIT_TYPES = {
    "studio": "Studios",
    "one_bed": "One-bedroom apartments",
    "three_bed": "Three-bedroom apartments",
    "two_bed": "Two-bedroom apartments",
}
# Shares, relative sizes and relative rents.
_MIX = ((0.1, 0.3, 0.1, None), (0.55, 0.75, 1.3, 1.0), (1.15, 1.05, 0.92, 0.98))


def _by_product() -> Iterator[Assumption]:
    tenures = ("rental", "for_sale")
    for p, (rent, price, tenure) in _PRICES.items():
        yield _market(f"{p}.rent", f"Rent, {p}", rent, "USD/sq ft/month", _PLACEHOLDER, 0, 100)
        yield _market(f"{p}.sale_price", f"Sale price, {p}", price, "USD/sq ft", _PLACEHOLDER, 0, 20_000)
        usual = "The usual tenure of this product"
        yield Assumption(f"{p}.tenure", f"Tenure, {p}", tenure, "", usual, form="text", options=tenures, topic="market")
        yield _cost(f"{p}.hard_cost", f"Building cost, {p}", None, "USD/sq ft", _COST_FILE, 1, 5000)
        yield _cost(f"{p}.tall_hard_cost", f"Building cost, tall {p}", None, "USD/sq ft", _COST_FILE, 1, 5000)


def _unit_mix() -> Iterator[Assumption]:
    for (kind, label), share, size, rent in zip(UNIT_TYPES.items(), *_MIX, strict=True):
        if share is not None:
            yield _market(f"mix.{kind}.share", f"{label}, share of dwellings", share, "fraction", _PLACEHOLDER, 0, 1)
        yield _market(f"mix.{kind}.size", f"{label}, relative size", size, "ratio", _PLACEHOLDER, 0.1, 10)
        yield _market(f"mix.{kind}.rent", f"{label}, relative rent a sq ft", rent, "ratio", _PLACEHOLDER, 0.1, 10)


def _share(name: str, label: str, default: float, basis: str, low: float = 0, high: float = 1) -> Assumption:
    make = _cost if name.startswith("cost.") else _market
    return make(name, label, default, "fraction", basis, low, high)


def _months(name: str, label: str, default: int) -> Assumption:
    return _market(name, label, default, "months", _PLACEHOLDER, 1, 120, "whole")


ASSUMPTIONS = (
    *_by_product(),
    _cost("cost.tall_from", "Storeys from which a building is tall", None, "storeys", _COST_FILE, 2, 100, "whole"),
    _cost("cost.site_work_rate", "Site work, on the land disturbed", None, "USD/sq ft", _COST_FILE, 0, 1000),
    _cost("cost.stall_rate", "Surface parking", None, "USD/space", _COST_FILE, 0, 500_000),
    _cost("cost.demolition_rate", "Demolition", None, "USD/sq ft", _COST_FILE, 0, 1000),
    _cost("cost.location_factor", "Local cost over the cost file's", 1.0, "ratio", "No local adjustment", 0.2, 5),
    _cost("cost.disturbed_ratio", "Land disturbed, over the footprint", 2.0, "ratio", _PLACEHOLDER, 1, 100),
    _cost("site.demolition_area", "Floor area to demolish", 0, "sq ft", "Existing buildings are not checked", 0, 1e8),
    _share(
        "cost.soft_share", "Soft costs, on construction", 0.15, "Design, permits, legal and insurance: a rule of thumb"
    ),
    _share("cost.contingency_share", "Contingency, on construction", 0.10, "8 to 12% before drawings: a rule of thumb"),
    _share("cost.fee_share", "Developer's fee, on construction and soft costs", 0.04, "3 to 5%: a rule of thumb"),
    _market("land.price", "Land price", None, "USD", "No land price was given: set land.price"),
    _share("land.closing_share", "Closing costs, on the land price", 0.02, _PLACEHOLDER),
    _months("schedule.construction_months", "Construction", 12),
    _months("schedule.lease_up_months", "Lease-up", 6),
    _months("schedule.hold_months", "Held after lease-up", 12),
    _months("schedule.sales_months", "Selling period", 3),
    _share("loan.to_cost", "Loan to cost, interest included", 0.65, _PLACEHOLDER, 0, 0.95),
    _share("loan.rate", "Construction loan rate", 0.08, _PLACEHOLDER, 0, 0.4),
    _share("rental.vacancy", "Vacancy and credit loss", 0.05, _PLACEHOLDER),
    _share("rental.expense_share", "Operating costs, on market rent collected", 0.30, _PLACEHOLDER),
    _share("rental.exit_cap", "Exit capitalisation rate", 0.055, _PLACEHOLDER, 0.005, 0.5),
    _share("rental.selling_share", "Cost of selling a let building", 0.02, _PLACEHOLDER),
    _share("sale.selling_share", "Cost of selling homes or space", 0.05, _PLACEHOLDER),
    _share("returns.target", "Target return on equity, a year", 0.15, _PLACEHOLDER, 0, 2),
    *_unit_mix(),
    _share("affordable.share", "Dwellings set aside as affordable", 0, "No set-aside is assumed"),
    _market("affordable.rent", "Restricted rent of a dwelling", 1400, "USD/month", _PLACEHOLDER, 0, 1e5),
    _market("affordable.sale_price", "Restricted price of a dwelling", 275_000, "USD", _PLACEHOLDER, 0, 1e8),
    _share(
        "commercial.ground_share", "Ground floor given to shops (check that zoning allows it)", 0, "None is assumed"
    ),
    _share("escalation.cost", "Growth in construction cost, a year", 0.03, _PLACEHOLDER, -0.5, 0.5),
    _share("escalation.rent", "Growth in rent, a year", 0.02, _PLACEHOLDER, -0.5, 0.5),
    _share("escalation.expenses", "Growth in operating costs, a year", 0.03, _PLACEHOLDER, -0.5, 0.5),
    _share("escalation.price", "Growth in sale prices, a year", 0.02, _PLACEHOLDER, -0.5, 0.5),
    _share("loan.fee", "Construction loan fee", 0.01, "About 1%: a rule of thumb", 0, 0.05),
    _market("permanent.refinance", "Refinance once let", True, "", "The usual course for a rental", form="truth"),
    _share("permanent.rate", "Permanent loan rate", 0.065, _PLACEHOLDER, 0, 0.4),
    _market("permanent.years", "Permanent loan amortisation", 30, "years", _PLACEHOLDER, 1, 50, "whole"),
    _share("permanent.max_to_value", "Most loan to value", 0.65, "Lenders usually allow 60 to 75%"),
    _market("permanent.min_coverage", "Least debt service coverage", 1.25, "ratio", "Usually 1.20 to 1.30", 0.5, 10),
    _share("permanent.min_debt_yield", "Least debt yield", 0.08, "Lenders usually ask 8 to 10%", 0.001),
    _share("partners.investor_share", "The investor's share of the equity", 0.9, _PLACEHOLDER),
    _share("partners.preferred_return", "Preferred return, a year", 0.08, _PLACEHOLDER),
    _share("partners.promote", "The sponsor's promote above it", 0.2, _PLACEHOLDER),
    _market(
        "risk.draws",
        "Simulated pro formas",
        10_000,
        "draws",
        "Enough to settle a chance to about 1%",
        100,
        1e5,
        "whole",
    ),
    _market(
        "risk.seed",
        "Seed of the simulation",
        1,
        "",
        "Any seed serves; one is fixed so that reports repeat",
        0,
        2**32,
        "whole",
    ),
    _share("risk.price_swing", "Rent or price swing, either way", 0.1, _PLACEHOLDER, 0, 0.9),
    _share("risk.cap_swing", "Exit cap swing, either way", 0.0075, _PLACEHOLDER, 0, 0.1),
    _share("risk.rate_swing", "Loan rate swing, either way", 0.015, _PLACEHOLDER, 0, 0.2),
    _share("risk.target_swing", "Target return swing, either way", 0.03, _PLACEHOLDER),
    _share("risk.expense_swing", "Operating cost share swing, either way", 0.05, _PLACEHOLDER),
    _months("risk.delay", "Construction time swing, either way", 4),
)
