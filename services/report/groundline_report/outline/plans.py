"""The catalogue's plans on a lot: which fit, and what stops the others."""

from collections.abc import Iterator

from groundline_contracts.base import Scalar
from groundline_contracts.figures import format_scalar
from groundline_contracts.plans import Check, PlanMatch, Verdict
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import EnvelopeDrawing
from groundline_report.drawings.drawing import Detail
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline.blocks import (
    Block,
    Cell,
    Folded,
    Phrase,
    Row,
    Table,
    Words,
    amount,
    cell,
    without_blank_columns,
)

_VERDICTS = {Verdict.TRUE: "passes", Verdict.MAYBE: "may pass", Verdict.FALSE: "fails"}
_SHOWN = ("units", "cost.total", "land.residual_value", "returns.irr")


def plan_blocks(report: StudyReport) -> Iterator[Block]:
    plans = report.site.plans
    if not plans:
        return
    yield Words("heading", "Catalogue plans that fit")
    possible = [plan for plan in plans if plan.verdict != Verdict.FALSE]
    rows: list[Row] = [
        (plan.name, _VERDICTS[plan.verdict], *(cell(report.values.get(f"{plan.prefix}.{name}")) for name in _SHOWN))
        for plan in possible
    ]
    headings = ("Plan", "Zoning", "Dwellings", "Cost", "Residual land value", "Equity IRR")
    if rows:
        yield without_blank_columns(Table(headings, rows, (1, 0, 0, 0, 0, 0)))
    else:
        yield Words("body", "No plan in the catalogue passes every standard here.")
    for plan in possible:
        yield Folded(f"{plan.name}: placement and checks", [*_placement(report, plan), _checks(plan)])
    for plan in sorted(plans, key=lambda plan: not plan.near_miss):
        if plan.verdict == Verdict.FALSE:
            failed = ", ".join(check.label.lower() for check in plan.checks if check.verdict == Verdict.FALSE)
            outcome = "a near miss" if plan.near_miss else "fails"
            yield Folded(f"{plan.name}: {outcome} on {failed}", [_checks(plan)])


def _placement(report: StudyReport, plan: PlanMatch) -> Iterator[Block]:
    if plan.placement:
        caption = f"The building within the {'strict' if plan.fit == Verdict.TRUE else 'lenient'} setbacks."
        yield site_plan(report, EnvelopeDrawing(method="", strict=plan.envelope), caption, plan.placement)


def _checks(plan: PlanMatch) -> Table:
    def row(check: Check) -> Row:
        def figure(what: str, number: Scalar | None, formula: str) -> Cell:
            if number is None:
                return Cell("–")
            inputs = (f"use.{plan.use}.{check.bound}_{check.name}", "site.lot_area")
            label = f"{plan.name}, {check.label.lower()}: {what}"
            return amount(number, check.unit, Detail(label, number, check.unit, formula, inputs, plan.confidence))

        lenient = None if check.lenient is None else f"Lenient: {format_scalar(check.lenient, check.unit)}."
        return (
            Phrase(check.label, " ".join(filter(None, (check.note, lenient, check.citation)))),
            figure("the limit", check.required, "the rules' limit for this plan on this lot, from the plan match"),
            figure("the plan", check.actual, "the catalogue's plan standing on this lot, from the plan match"),
            figure("the miss", check.miss, "the distance between the plan's figure and the limit"),
            _VERDICTS[check.verdict],
        )

    return Table(("Check", "Limit", "Plan", "Misses by", "Result"), list(map(row, plan.checks)), (1, 0, 0, 0, 0))
