"""The cost, returns and risk parts of a study."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value, rough
from groundline_contracts.finance import CashFlow
from groundline_contracts.reports import StudyReport
from groundline_report.drawings import charts
from groundline_report.outline import sections
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Cell,
    Detail,
    Folded,
    Row,
    Table,
    Words,
    amount,
    cell,
    detailed,
    figures,
    titled,
    without_blank_columns,
)

_TOTALS = ("funding.total", "funding.permanent_loan", "revenue.gross_rent", "revenue.noi", "revenue.value")
_INCOME = sections.REVENUE.index("revenue.market")
_LOAN_TERMS = ("loan.to_cost", "loan.rate", "schedule.construction_months")
_PERMANENT_TERMS = tuple(
    f"permanent.{name}" for name in ("rate", "years", "max_to_value", "min_coverage", "min_debt_yield")
)

# Each line of the monthly pro forma: its heading, and what it is.
_FLOWS = {
    "spend": ("Spent", "the pro forma's land, fees and escalated cost, summed over the period"),
    "income": ("Income and sale", "the pro forma's net rent and net sale proceeds, summed over the period"),
    "interest": ("Interest", "the pro forma's interest on each month's opening balance, summed over the period"),
    "loan_balance": ("Loan at the end", "the pro forma's loan balance at the end of the period"),
    "equity": ("To the equity", "cash paid out to the equity, less cash that it pays in, summed over the period"),
}


def money_blocks(report: StudyReport) -> Iterator[Block]:
    values, flow = report.values, report.finance.cash_flow
    if flow is None:
        return
    use = report.finance.headline_use
    source = next(id for id in (f"use.{use}.returns.months", "land.residual_value") if id in values)

    def table(title: str, *ids: str) -> list[Block]:
        return titled(title, figures(values, ids, _TOTALS))

    yield Words("heading", "Cost and revenue")
    band = f"from {format_value(values['cost.low'])} to {format_value(values['cost.high'])}"
    is_stated = "cost.accuracy_low" in values or "cost.accuracy_high" in values
    accuracy = "of the accuracy that you stated" if is_stated else "AACE Class 5 (56R-08), −30% / +50%"
    yield Words(
        "body",
        f"A concept estimate in today's dollars: {accuracy}, so {band}.",
        ("cost.low", "cost.high"),
    )
    yield _costs(values)
    yield Beside([table("What is built", *sections.REVENUE[:_INCOME]), table("Revenue", *sections.REVENUE[_INCOME:])])
    yield Words("heading", "Returns and financing")
    if values["land.price"].value is None:
        paid = values.get("land.added_value", values["land.residual_value"])
        basis = "at its residual value" if paid.number > 0 else "as free"
        yield Words("body", f"No land price is known, so there is no IRR. The cash flow takes the land {basis}.")
        yield Beside([table("The project", *sections.RETURNS[:4]), table("Construction loan", *_LOAN_TERMS)])
    else:
        yield Beside([table("The project", *sections.RETURNS), table("The partners", *sections.PARTNERS)])
        if reason := values["returns.irr"].reason:
            yield Words("small", reason)
        sources = table("Sources of funds", *sections.SOURCES) + table("Construction loan", *_LOAN_TERMS)
        yield Beside([table("Uses of funds", *sections.USES), sources])
    if "funding.permanent_loan" in values:
        yield Beside([table("Permanent loan", *sections.PERMANENT_LOAN), table("Its terms", *_PERMANENT_TERMS)])
    yield from titled("Cash flow", _cash_flow(flow, _years(len(flow.equity)), source, total=True))
    months = {f"Month {month}": range(month, month + 1) for month in range(len(flow.equity))}
    yield charts.cash_flow_chart([_flow(flow, "equity", name, month, source) for name, month in months.items()])
    yield Folded("By month", [_cash_flow(flow, months, source)])


def _costs(values: Mapping[str, Value]) -> Table:
    def per(line: Value, whole: Value, unit: str, what: str, places: int) -> Cell:
        rate = rough(round(line.number / whole.number, places)) if whole.number else None
        return detailed(f"{line.label}, {what}", rate, unit, f"{line.id} ÷ {whole.id}", line.id, whole.id)

    area, units, total = (values[id] for id in ("yield.floor_area", "yield.units", "cost.total"))
    rows: list[Row] = [
        (
            line.label,
            cell(line),
            per(line, area, "USD", "per gross sq ft", 2),
            per(line, units, "USD", "per dwelling", 0) if units.number > 1 else Cell("–"),
            per(line, total, "fraction", "as a share of the cost", 3),
        )
        for line in (values[id] for id in sections.COST if id in values)
    ]
    headings = ("Line", "Amount", "Per gross sq ft", "Per dwelling", "Share")
    return without_blank_columns(Table(headings, rows, (3, 1.2, 1.2, 1.2, 1), [len(rows) - 1]))


def _years(months: int) -> dict[str, range]:
    years = [range(first, min(first + 12, months)) for first in range(1, months, 12)]
    named = {f"Months {year[0]} to {year[-1]}" if len(year) > 1 else f"Month {year[0]}": year for year in years}
    return {"Closing": range(1), **named, "In all": range(months)}


def _flow(flow: CashFlow, line: str, period: str, months: range, source: str) -> Detail:
    amounts = getattr(flow, line)[months.start : months.stop]
    dollars = amounts[-1] if line == "loan_balance" else sum(amounts)
    heading, formula = _FLOWS[line]
    return Detail(f"{heading}, {period.lower()}", rough(round(dollars)), "USD", formula, (source,))


def _cash_flow(flow: CashFlow, periods: Mapping[str, range], source: str, *, total: bool = False) -> Table:
    rows: list[Row] = []
    for period, months in periods.items():
        details = [_flow(flow, line, period, months, source) for line in _FLOWS]
        rows.append((period, *(amount(detail.value, "USD", detail) for detail in details)))
    headings = ("Period", *(heading for heading, _ in _FLOWS.values()))
    return Table(headings, rows, (1,) * 6, [len(rows) - 1] if total else ())


def decision_blocks(report: StudyReport) -> Iterator[Block]:
    values, decisions = report.values, report.finance.decisions
    if decisions is None or "decision.variance_gain" not in values:
        return
    yield Words("heading", "Risk and decisions")
    even, variance = figures(values, sections.BREAK_EVEN), figures(values, sections.VARIANCE)
    yield Beside([titled("Break-even", even), titled("A variance", variance)])
    if decisions.histogram:
        yield Words("subheading", "Sensitivity")
        yield charts.tornado_chart(decisions.tornado, values)
        yield Words("subheading", "Simulation")
        yield charts.histogram_chart(decisions.histogram, values)
        yield Beside([[figures(values, sections.SIMULATION[:4])], [figures(values, sections.SIMULATION[4:])]])
