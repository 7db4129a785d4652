"""The cost, returns and risk parts of a study's PDF."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value
from groundline_contracts.finance import CashFlow
from groundline_contracts.reports import StudyReport
from groundline_report.drawings import charts
from groundline_report.outline import sections
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Cell,
    Drawing,
    Row,
    Table,
    Words,
    amount,
    cell,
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


def money_blocks(report: StudyReport) -> Iterator[Block]:
    values, flow = report.values, report.finance.cash_flow
    if flow is None:
        return

    def table(title: str, *ids: str) -> list[Block]:
        return titled(title, figures(values, ids, _TOTALS))

    yield Words("heading", "Cost and revenue")
    band = f"from {format_value(values['cost.low'])} to {format_value(values['cost.high'])}"
    yield Words("body", f"A concept estimate in today's dollars: AACE Class 5 (56R-08), −30% / +50%, so {band}.")
    yield _costs(values)
    yield Beside([table("What is built", *sections.REVENUE[:_INCOME]), table("Revenue", *sections.REVENUE[_INCOME:])])
    yield Words("heading", "Returns and financing")
    if values["land.price"].value is None:
        basis = "at its residual value" if values["land.residual_value"].number > 0 else "as free"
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
    yield from titled("Cash flow", _years(flow))
    yield Drawing(charts.cash_flow_chart(flow.equity), "The equity's cash flow by month.")


def _costs(values: Mapping[str, Value]) -> Table:
    area, units, total = (values[id].number for id in ("yield.floor_area", "yield.units", "cost.total"))
    rows: list[Row] = [
        (
            line.label,
            cell(line),
            Cell(f"${line.number / area:,.2f}"),
            amount(round(line.number / units) if units > 1 else None, "USD"),
            Cell(f"{line.number / total:.1%}" if total else "–"),
        )
        for line in (values[id] for id in sections.COST)
    ]
    headings = ("Line", "Amount", "Per gross sq ft", "Per dwelling", "Share")
    return without_blank_columns(Table(headings, rows, (3, 1.2, 1.2, 1.2, 1), [len(rows) - 1]))


def _years(flow: CashFlow) -> Table:
    def row(name: str, months: range) -> Row:
        spend, income, interest, equity = (
            sum(line[month] for month in months) for line in (flow.spend, flow.income, flow.interest, flow.equity)
        )
        sums = (spend, income, interest, flow.loan_balance[months[-1]], equity)
        return name, *(amount(round(dollars), "USD") for dollars in sums)

    count = len(flow.equity)
    years = [range(first, min(first + 12, count)) for first in range(1, count, 12)]
    rows = [
        row("Closing", range(1)),
        *(row(f"Months {year[0]} to {year[-1]}" if len(year) > 1 else f"Month {year[0]}", year) for year in years),
        row("In all", range(count)),
    ]
    headings = ("Period", "Spent", "Income and sale", "Interest", "Loan at the end", "To the equity")
    return Table(headings, rows, (1,) * 6, [len(rows) - 1])


def decision_blocks(report: StudyReport) -> Iterator[Block]:
    values, decisions = report.values, report.finance.decisions
    if decisions is None or "decision.variance_gain" not in values:
        return
    yield Words("heading", "Risk and decisions")
    even, variance = figures(values, sections.BREAK_EVEN), figures(values, sections.VARIANCE)
    yield Beside([titled("Break-even", even), titled("A variance", variance)])
    if decisions.histogram:
        yield Words("subheading", "Sensitivity")
        tornado = charts.tornado_chart(decisions.tornado, values)
        yield Drawing(tornado, "Residual land value, with one driver moved at a time.")
        bar = "is above zero" if values["land.price"].value is None else "covers the land price"
        caption = f"Residual land value over {format_value(values['risk.draws'])}. In blue, it {bar}."
        yield Words("subheading", "Simulation")
        yield Drawing(charts.histogram_chart(decisions.histogram, values), caption)
        yield Beside([[figures(values, sections.SIMULATION[:4])], [figures(values, sections.SIMULATION[4:])]])
