"""Assumptions about what a building costs and how long it takes. Unit costs default to the cost file's."""

from collections.abc import Iterator
from functools import partial

from groundline_contracts.assumptions.choices import PLACEHOLDER, Assumption
from groundline_contracts.assumptions.market import market
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product

_COST_FILE = "Taken from the cost file"
_BY_TYPE = "Worked out from the type and size of the building"
_TERNER = "The default of the Terner Center's Housing Policy Simulator"

_cost = partial(Assumption, confidence=Confidence.PROVISIONAL, topic="cost")

# Months for design and approvals, months to build, and the basis of the second.
_DURATIONS = {
    "house": (4, 7, "One month to start and six to build: the Census Bureau's Survey of Construction, 2015"),
    "low_rise": (8, 14, _TERNER),
    "mid_rise": (10, 18, _TERNER),
    "high_rise": (12, 24, _TERNER),
}


def _building_costs() -> Iterator[Assumption]:
    for p in Product:
        for name, words in (("hard_cost", ""), ("mid_hard_cost", "mid-rise "), ("tall_hard_cost", "tall ")):
            yield _cost(f"{p}.{name}", f"Building cost, {words}{p}", None, "USD/sq ft", _COST_FILE, 1, 5000)


def _share(name: str, label: str, default: float | None, basis: str, high: float = 1) -> Assumption:
    return _cost(name, label, default, "fraction", basis, 0, high)


def _months(name: str, label: str, default: int | None, basis: str, fewest: int = 1) -> Assumption:
    return market(name, label, default, "months", basis, fewest, 120, "whole")


def _durations() -> Iterator[Assumption]:
    for kind, (design, construction, basis) in _DURATIONS.items():
        words = kind.replace("_", "-")
        yield _months(f"duration.{kind}.design", f"Design and approvals, {words}", design, PLACEHOLDER, 0)
        yield _months(f"duration.{kind}.construction", f"Construction, {words}", construction, basis)


ASSUMPTIONS = (
    *_building_costs(),
    _cost("cost.tall_from", "Storeys from which a building is tall", None, "storeys", _COST_FILE, 2, 100, "whole"),
    _cost("cost.conversion_rate", "Refitting a standing building", None, "USD/sq ft", _COST_FILE, 0, 5000),
    _cost("cost.site_work_rate", "Site work, on the land disturbed", None, "USD/sq ft", _COST_FILE, 0, 1000),
    _cost("cost.new_lot_rate", "Making and connecting a new lot", None, "USD/lot", _COST_FILE, 0, 1e6),
    _cost("cost.stall_rate", "Surface parking", None, "USD/space", _COST_FILE, 0, 500_000),
    _cost("cost.tuck_under_rate", "Parking tucked under", None, "USD/space", _COST_FILE, 0, 500_000),
    _cost("cost.podium_rate", "Parking in a podium", None, "USD/space", _COST_FILE, 0, 500_000),
    _cost("cost.demolition_rate", "Demolition", None, "USD/sq ft", _COST_FILE, 0, 1000),
    _cost("cost.location_factor", "Local cost over the cost file's", 1.0, "ratio", "No local adjustment", 0.2, 5),
    _cost("cost.disturbed_ratio", "Land disturbed, over the footprint", 2.0, "ratio", PLACEHOLDER, 1, 100),
    _cost("site.demolition_area", "Floor area to demolish", 0, "sq ft", "A laid-out scheme clears what stands", 0, 1e8),
    _cost("cost.bid", "Your bid for all the construction", None, "USD", "No bid was given", 1),
    _share("cost.accuracy", "Accuracy of your own costs, either way", None, "None is stated, so Class 5 applies", 0.9),
    _share("cost.accuracy_low", "How far the cost may be lower", None, "Taken from cost.accuracy", 0.9),
    _share("cost.accuracy_high", "How far the cost may be higher", None, "Taken from cost.accuracy", 3),
    _share(
        "cost.soft_share",
        "Soft costs, on construction",
        0.10,
        "Design, permits, legal and insurance. With the fee it comes to the 14% of The Helm's published pro forma",
    ),
    _share("cost.early_soft_share", "Soft costs spent before construction", 0.6, PLACEHOLDER),
    _share("cost.contingency_share", "Contingency, on construction", 0.08, "8 to 12% before drawings: a rule of thumb"),
    _share("cost.fee_share", "Developer's fee, on construction and soft costs", 0.04, "3 to 5%: a rule of thumb"),
    _cost("cost.other", "Other costs, as one sum", None, "USD", "None were given"),
    _cost(
        "fees.impact",
        "Impact fees on each dwelling added",
        12_000,
        "USD/unit",
        "Not a local figure: Colorado's, between Texas's $1,000 and California's $29,000 (RAND, 2025)",
        0,
        1e6,
    ),
    _cost("fees.commercial", "Impact fees on commercial space", 0, "USD/sq ft", "None are assumed", 0, 1000),
    *_durations(),
    _months("schedule.design_months", "Design and approvals", None, _BY_TYPE, 0),
    _months("schedule.construction_months", "Construction", None, _BY_TYPE),
    _months("schedule.lease_up_months", "Lease-up", None, _BY_TYPE),
    _months("schedule.sales_months", "Selling period", None, _BY_TYPE),
    _months("schedule.hold_months", "Held after lease-up", 12, PLACEHOLDER),
    _months("duration.least_marketing", "Shortest lease-up or selling period", 3, PLACEHOLDER),
    _months("duration.commercial_marketing", "Letting or selling commercial space", 9, PLACEHOLDER),
    market("duration.lettings", "Dwellings let in a month", 30, "units", _TERNER, 0.1, 1000),
    market("duration.sales", "Dwellings sold in a month", 4, "units", PLACEHOLDER, 0.1, 1000),
)
