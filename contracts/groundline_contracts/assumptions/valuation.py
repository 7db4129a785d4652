"""Assumptions about the property as it stands. The pro forma shares none of them, so it cannot move the as-is value."""

from functools import partial

from groundline_contracts.assumptions.choices import PLACEHOLDER, Assumption
from groundline_contracts.evidence import Confidence
from groundline_contracts.sales import PropertyKind

_RECORD = "From the assessor's record, where there is one"
_OPTIONAL = "Used where the sales have it too"
_METHOD = "Groundline's default"

_given = partial(Assumption, topic="valuation")
_rough = partial(Assumption, confidence=Confidence.PROVISIONAL, topic="valuation")

ASSUMPTIONS = (
    _given("valuation.date", "Valuation date (YYYY-MM-DD)", None, "", "The date of the newest sale", form="text"),
    _given("valuation.comparables", "Comparables in a grid, at most", 10, "sales", _METHOD, 3, 30, "whole"),
    _given("valuation.radius", "Farthest comparable", 10, "miles", _METHOD, 0.01, 500),
    _given("valuation.months", "Oldest comparable", 60, "months", _METHOD, 1, 600, "whole"),
    _given("valuation.assessment_ratio", "Assessed over market value", None, "ratio", "From the local sales", 0.001, 5),
    _given("existing.kind", "Kind of property", None, "", _RECORD, form="text", options=tuple(map(str, PropertyKind))),
    _given("existing.lot_area", "Lot area, to value by", None, "sq ft", "The lot's measured area", 1, 1e10),
    _given("existing.building_area", "Existing floor area", None, "sq ft", _RECORD, 0, 1e8),
    _given("existing.year_built", "Year built", None, "year", _RECORD, 1500, 2200, "whole"),
    _given("existing.bedrooms", "Bedrooms", None, "", _OPTIONAL, 0, 1000),
    _given("existing.bathrooms", "Bathrooms", None, "", _OPTIONAL, 0, 1000),
    _given("existing.storeys", "Existing storeys", None, "storeys", _OPTIONAL, 0, 200),
    _given("existing.units", "Existing dwellings", None, "units", _OPTIONAL, 0, 10_000),
    _given("existing.grade", "Grade, on the sales' own scale", None, "", _OPTIONAL, 0, 1000),
    _given("existing.condition", "Condition, on the sales' own scale", None, "", _OPTIONAL, 0, 1000),
    _given("existing.assessed_total", "Assessed value", None, "USD", _RECORD),
    _given("existing.land_value", "Land value, as if vacant", None, "USD", "From land sales, or the assessment"),
    _given("existing.rent", "Rent of the whole property as it stands", None, "USD/month", "No rent was given"),
    _rough("existing.vacancy", "Vacancy and credit loss, as it stands", 0.05, "fraction", PLACEHOLDER, 0, 1),
    _rough("existing.expense_share", "Operating costs, as it stands", 0.35, "fraction", PLACEHOLDER, 0, 1),
    _rough("existing.cap_rate", "Capitalisation rate, as it stands", 0.065, "fraction", PLACEHOLDER, 0.005, 0.5),
    _rough("existing.replacement_cost", "Replacement cost", None, "USD/sq ft", "Taken from the cost file", 1, 5000),
    _rough("existing.soft_share", "Soft costs of replacement", 0.15, "fraction", "A rule of thumb", 0, 1),
    _rough("existing.economic_life", "Economic life of the building", 70, "years", PLACEHOLDER, 5, 300),
    _rough(
        "existing.most_depreciation",
        "Depreciation of a building still in use, at most",
        0.6,
        "fraction",
        PLACEHOLDER,
        0,
        1,
    ),
    _given("existing.effective_age", "Effective age of the building", None, "years", "Its actual age", 0, 500),
)
