"""A study's main risks, in plain sentences drawn from its own figures."""

from collections.abc import Iterator
from itertools import islice

from groundline_contracts.decisions import Swing
from groundline_contracts.evidence import Confidence
from groundline_contracts.figures import format_value, rough_dollars
from groundline_contracts.reports import StudyReport

# Flags that put the permission itself in doubt, the gravest first.
_ZONING_RISKS = (
    "unmapped",
    "draft",
    "exclusion",
    "split_lot",
    "beyond_map",
    "unlabelled_sides",
    "overlay",
    "not_applied",
)
_ORIGINS = {"given": "as given in the request", "user": "as given in the request", "local": "taken from local figures"}


def main_risks(report: StudyReport, count: int = 3) -> list[str]:
    return list(islice(_risks(report), count))


def _risks(report: StudyReport) -> Iterator[str]:
    values = report.values
    flags = {flag.code: flag.message for flag in reversed(report.site.flags)}
    zoning = [f"Zoning. {flags[code]}" for code in _ZONING_RISKS if code in flags]
    yield from zoning[:1]
    if values["cost.total"].value is not None:
        yield _cost_risk(report)
        yield _market_risk(report)
    yield from zoning[1:]
    units = values["yield.units"]
    if units.lenient is not None:
        yield f"Yield. A standard is undecided, so the dwellings are a range: {format_value(units)}."
    if report.cover.levels.get("zoning") is not Confidence.VERIFIED:
        yield "Rules. The zoning rules have not been verified by a person against the ordinance in force."
    yield f"The site. These were not checked: {', '.join(report.not_checked).lower()}."
    yield "Discretion. A variance, rezoning or special permit could allow more, and none is assumed."
    yield "Boundaries. The lot comes from a map, not from a survey."


def _cost_risk(report: StudyReport) -> str:
    values = report.values
    overrun = values["cost.high"].number - values["cost.total"].number
    accuracy = "of the accuracy that you stated" if "cost.accuracy_high" in values else "Class 5"
    risk = f"Cost. The estimate is {accuracy}, and its high end is {rough_dollars(overrun)} above the figure used"
    if swing := next((s for s in _tornado(report) if s.driver == "cost.total"), None):
        return f"{risk}. At that cost the residual land value is {format_value(values[swing.at_high])}."
    paid = values.get("land.added_value") or values["land.residual_value"]
    what = "a value added by the new work" if paid.id == "land.added_value" else "a residual land value"
    return f"{risk}, against {what} of {format_value(paid)}."


def _market_risk(report: StudyReport) -> str:
    values = report.values
    product = next(use.product for use in report.site.uses if use.id == report.finance.headline_use)
    word = "rent" if "revenue.noi" in values else "sale price"
    price = values[report.finance.driver or f"{product}.{word.replace(' ', '_')}"]
    basis = values["deal.revenue_basis"].value if "deal.revenue_basis" in values else price.chosen_by
    origin = _ORIGINS.get(str(basis), "a placeholder, not a local figure")
    risk = f"Market. The {word} of {format_value(price)} is an assumption: {origin}."
    if (needed := values.get("decision.break_even_price")) and needed.value is not None:
        risk += f" The scheme breaks even at {format_value(needed)}."
    return risk


def _tornado(report: StudyReport) -> tuple[Swing, ...]:
    return report.finance.decisions.tornado if report.finance.decisions else ()
