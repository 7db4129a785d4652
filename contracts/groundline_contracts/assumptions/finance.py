"""Assumptions about the land, the loans, the partners and the risks."""

from functools import partial

from groundline_contracts.assumptions.choices import PLACEHOLDER, Assumption
from groundline_contracts.assumptions.market import market, market_share

_truth = partial(market, form="truth")

_REFINANCE_TEST = "As in Fannie Mae's refinance test"


def _whole(name: str, label: str, default: int | None, unit: str, basis: str, low: int, high: int) -> Assumption:
    return market(name, label, default, unit, basis, low, high, "whole")


ASSUMPTIONS = (
    market("land.price", "Land price", None, "USD", "No price was given, and no value or assessment is known."),
    market(
        "land.assessment_ratio",
        "Assessed value over today's price",
        1.0,
        "ratio",
        "No local ratio is known, so the assessment is taken at its face",
        0.001,
        5,
    ),
    _whole("land.assessment_year", "Year of the assessment", None, "year", "It is not on record", 1900, 2200),
    market_share("land.yard_share", "Part of a property's value that goes with its land", 0.4, PLACEHOLDER),
    market_share(
        "conversion.living_share", "Living space, in a recorded floor area", 1, "All of it is taken to be", 0.1
    ),
    market_share("land.closing_share", "Closing costs, on the land price", 0.02, PLACEHOLDER),
    market_share("land.carry_rate", "Tax and upkeep of the land until building starts, a year", 0.015, PLACEHOLDER),
    _truth("loan.all_cash", "Pay cash, with no loan", False, "", "Most schemes borrow"),
    market_share("loan.to_cost", "Loan to cost, interest included", 0.65, PLACEHOLDER, 0, 0.95),
    market_share("loan.rate", "Construction loan rate", 0.08, PLACEHOLDER, 0, 0.4),
    market_share("loan.fee", "Construction loan fee", 0.01, "About 1%: a rule of thumb", 0, 0.05),
    market_share("returns.target", "Target return on equity, a year", 0.15, PLACEHOLDER, 0, 2),
    market_share("escalation.cost", "Growth in construction cost, a year", 0.03, PLACEHOLDER, -0.5, 0.5),
    market_share("escalation.rent", "Growth in rent, a year", 0.02, _REFINANCE_TEST, -0.5, 0.5),
    market_share("escalation.expenses", "Growth in operating costs, a year", 0.03, _REFINANCE_TEST, -0.5, 0.5),
    market_share("escalation.price", "Growth in sale prices, a year", 0.02, PLACEHOLDER, -0.5, 0.5),
    _truth("permanent.refinance", "Refinance once let", True, "", "The usual course for a rental"),
    _truth("permanent.cash_out", "The permanent loan may exceed the construction loan", True, "", "Its limits decide"),
    market_share("permanent.rate", "Permanent loan rate", 0.065, PLACEHOLDER, 0, 0.4),
    _whole("permanent.years", "Permanent loan amortisation", 30, "years", PLACEHOLDER, 1, 50),
    _whole("permanent.interest_only_months", "Interest only, at first", 0, "months", "None is assumed", 0, 120),
    market_share("permanent.max_to_value", "Most loan to value", 0.65, "Lenders usually allow 60 to 75%"),
    market("permanent.min_coverage", "Least debt service coverage", 1.25, "ratio", "Usually 1.20 to 1.30", 0.5, 10),
    market_share("permanent.min_debt_yield", "Least debt yield", 0.08, "Lenders usually ask 8 to 10%", 0.001),
    market_share("partners.investor_share", "The investor's share of the equity", 0.9, PLACEHOLDER),
    market_share("partners.preferred_return", "Preferred return, a year", 0.08, PLACEHOLDER),
    market_share("partners.promote", "The sponsor's promote above it", 0.2, PLACEHOLDER),
    _whole("risk.draws", "Simulated pro formas", 10_000, "draws", "Enough to settle a chance to about 1%", 100, 10**5),
    _whole(
        "risk.seed", "Seed of the simulation", 1, "", "Any seed serves; one is fixed so that reports repeat", 0, 2**32
    ),
    market_share("risk.price_swing", "Rent or price swing, either way", 0.1, PLACEHOLDER, 0, 0.9),
    market_share("risk.cap_swing", "Exit cap swing, either way", 0.0075, PLACEHOLDER, 0, 0.1),
    market_share("risk.rate_swing", "Loan rate swing, either way", 0.015, PLACEHOLDER, 0, 0.2),
    market_share("risk.target_swing", "Target return swing, either way", 0.03, PLACEHOLDER),
    market_share("risk.expense_swing", "Operating cost swing either way, on income collected", 0.05, PLACEHOLDER),
    _whole("risk.delay", "Construction time swing, either way", 4, "months", PLACEHOLDER, 1, 120),
)
