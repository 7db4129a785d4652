"""The monthly pro forma, by year and by month."""

from collections.abc import Iterator, Mapping

from groundline_contracts.figures import rough
from groundline_contracts.finance import CashFlow
from groundline_contracts.reports import StudyReport
from groundline_report.drawings import charts
from groundline_report.drawings.drawing import Detail
from groundline_report.outline.blocks import Block, Folded, Row, Table, amount, titled

# Each line of the monthly pro forma: its heading, and what it is.
_FLOWS = {
    "spend": ("Spent", "the pro forma's land, fees and escalated cost, summed over the period"),
    "income": ("Income and sale", "the pro forma's net rent and net sale proceeds, summed over the period"),
    "interest": ("Interest", "the pro forma's interest on each month's opening balance, summed over the period"),
    "loan_balance": ("Loan at the end", "the pro forma's loan balance at the end of the period"),
    "equity": ("To the equity", "cash paid out to the equity, less cash that it pays in, summed over the period"),
}


def cash_flow_blocks(report: StudyReport, flow: CashFlow) -> Iterator[Block]:
    sources = (f"use.{report.finance.headline_use}.returns.months", "land.added_value", "land.residual_value")
    source = next(id for id in sources if id in report.values)
    yield from titled("Cash flow", _cash_flow(flow, _years(len(flow.equity)), source, total=True))
    months = {f"Month {month}": range(month, month + 1) for month in range(len(flow.equity))}
    yield charts.cash_flow_chart([_flow(flow, "equity", name, month, source) for name, month in months.items()])
    yield Folded("By month", [_cash_flow(flow, months, source)])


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
