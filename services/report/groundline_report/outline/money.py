"""The underwriting, in a lender's order: sources and uses, rent roll, operations, debt, sensitivity, returns, cost."""

from collections.abc import Iterator, Mapping, Sequence

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value, rough
from groundline_contracts.finance import Sensitivity, Year
from groundline_contracts.reports import StudyReport
from groundline_report.outline import sections
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Cell,
    Row,
    Table,
    Words,
    cell,
    detailed,
    figures,
    titled,
    without_blank_columns,
)
from groundline_report.outline.cash_flow import cash_flow_blocks

_LOAN_TERMS = (
    "loan.to_cost",
    "loan.rate",
    *(f"schedule.{stage}_months" for stage in ("design", "construction", "lease_up", "sales")),
)
_PERMANENT_TERMS = tuple(
    f"permanent.{name}" for name in ("rate", "years", "max_to_value", "min_coverage", "min_debt_yield")
)
_YEAR_LINES = {
    "income": "Income",
    "vacancy": "Vacancy",
    "expenses": "Expenses",
    "noi": "Net income",
    "debt_service": "Debt service",
    "cash_flow": "Cash flow",
    "coverage": "Coverage",
    "loan_balance": "Loan at the end",
}
_SUMS = (
    "funding.total",
    "funding.permanent_loan",
    "cost.total",
    "revenue.collected",
    "revenue.expenses",
    "revenue.noi",
    "revenue.gross_rent",
)

_Values = Mapping[str, Value]


def statements_of(report: StudyReport) -> Mapping[str, Sequence[str]]:
    return report.finance.statements or sections.RELEASED_STATEMENTS


def money_blocks(report: StudyReport) -> Iterator[Block]:
    if report.finance.cash_flow is None:
        return
    values, lines = report.values, statements_of(report)
    yield from _sources_and_uses(values, lines)
    yield from _rent_roll(report)
    yield from _operations(values, lines)
    yield from _debt(report, lines)
    if report.finance.sensitivity:
        yield from _sensitivity(report.finance.sensitivity, values)
    yield from _returns(values, lines)
    yield from cash_flow_blocks(report, report.finance.cash_flow)
    yield from _cost(values, lines["cost"])


def _statement(values: _Values, title: str, ids: Sequence[str]) -> list[Block]:
    """A line with nothing on it is left out."""
    return titled(title, figures(values, [id for id in ids if id in values and values[id].value != 0], _SUMS))


def _size(values: _Values, name: str) -> Value:
    return values.get(f"scheme.{name}") or values[f"yield.{name}"]


def _per(line: Value, whole: Value, unit: str, what: str) -> Cell:
    rate = rough(round(line.number / whole.number, 2 if unit == "USD" else 3)) if whole.number else None
    return detailed(f"{line.label}, {what}", rate, unit, f"{line.id} ÷ {whole.id}", line.id, whole.id)


def _account(values: _Values, heading: str, ids: Sequence[str], total: str, *, by_area: bool = False) -> Table:
    """Each line with its amount a dwelling, and its share of `total`."""
    units, area = _size(values, "units"), _size(values, "floor_area")
    shown = [values[id] for id in ids if id in values and values[id].value]
    rows: list[Row] = [
        (
            line.label,
            cell(line),
            _per(line, area, "USD", "per gross sq ft") if by_area else "",
            _per(line, units, "USD", "per dwelling") if units.number > 1 else "",
            _per(line, values[total], "fraction", "as a share") if values[total].value else "",
        )
        for line in shown
    ]
    headings = (heading, "Amount", "Per gross sq ft", "Per dwelling", "Share")
    totals = [n for n, line in enumerate(shown) if line.id in _SUMS and (line.id != "cost.total" or total == line.id)]
    return without_blank_columns(Table(headings, rows, (3.4, 1.2, 1.2, 1.2, 0.9), totals))


def _sources_and_uses(values: _Values, lines: Mapping[str, Sequence[str]]) -> Iterator[Block]:
    total = values.get("funding.total")
    if total is None or total.value is None:
        return
    yield Words("heading", "Sources and uses")
    if values["land.price"].value is None:
        taken = "at what the scheme can pay" if values["funding.land"].value else "as free"
        yield Words("body", f"No land price is known, so the land stands here {taken}.")
    if kept := values.get("land.kept_value"):
        alone = "So the land here is the price less that value, and the returns are those of the new work alone."
        yield Words("body", f"The building that stays counts at {format_value(kept)}. {alone}", (kept.id,))
    yield _account(values, "Uses", lines["uses"], total.id)
    yield _account(values, "Sources", lines["sources"], total.id)
    yield Words("small", "Provisional amounts are rounded to three digits, so a column may not add up exactly.")


def _rent_roll(report: StudyReport) -> Iterator[Block]:
    rows: list[Row] = [
        (row.label, *(cell(report.values.get(id)) for id in (row.count, row.size, row.rent, row.income)))
        for row in report.finance.rent_roll
    ]
    if rows:
        yield Words("heading", "Rent roll")
        yield Table(("Dwelling", "Number", "Size", "Rent", "Income"), rows, (2, 1, 1, 1, 1))


def _operations(values: _Values, lines: Mapping[str, Sequence[str]]) -> Iterator[Block]:
    if "revenue.noi" in values:
        ids: Sequence[str] = (*lines["income"], *lines.get("expenses", ()), "revenue.noi")
        yield Words("heading", "Operating statement")
        yield _account(values, "A year, once let, in today's dollars", ids, "revenue.collected")
    else:
        # One line of sales is its own total.
        lines_sold = [id for id in lines["income"] if id in values and values[id].value and id != "revenue.value"]
        ids = (*lines_sold, "revenue.value") if len(lines_sold) > 1 else tuple(lines_sold)
        yield Words("heading", "Sales")
        yield _account(values, "In today's dollars", ids, "revenue.value", by_area=True)


def _debt(report: StudyReport, lines: Mapping[str, Sequence[str]]) -> Iterator[Block]:
    values = report.values
    is_refinanced = "funding.permanent_loan" in values
    building = _statement(values, "Construction loan and timetable", ("funding.loan", *_LOAN_TERMS))
    terms = _statement(values, "Terms of the permanent loan", _PERMANENT_TERMS) if is_refinanced else []
    yield Words("heading", "Debt")
    yield Beside(
        [building + terms, _statement(values, "Permanent loan", lines.get("debt", ())) if is_refinanced else []]
    )
    if years := report.finance.years:
        table = Table(("Year", *_YEAR_LINES.values()), list(map(_year, years)), (0, *[1] * len(_YEAR_LINES)))
        yield from titled("Year by year, from the end of lease-up", without_blank_columns(table))


def _year(year: Year) -> Row:
    def entry(line: str, heading: str) -> Cell:
        number, unit = getattr(year, line), "ratio" if line == "coverage" else "USD"
        formula = "the pro forma's figure at the rents and costs with which that year begins"
        return detailed(f"{heading}, year {year.year}", rough(number) if number else None, unit, formula, "revenue.noi")

    return str(year.year), *(entry(line, heading) for line, heading in _YEAR_LINES.items())


def _sensitivity(grid: Sensitivity, values: _Values) -> Iterator[Block]:
    revenue = "Rents" if "revenue.noi" in values else "Prices"
    price = values["land.price"]

    def change(what: str, share: float) -> str:
        return f"{what} {share:+.0%}".replace("-", "−") if share else f"{what} as taken"

    def entry(dollars: float, of_revenue: float, of_cost: float) -> Cell:
        label = f"Residual land value: {change(revenue, of_revenue).lower()}, {change('cost', of_cost)}"
        found = detailed(
            label, rough(dollars), "USD", "the pro forma, run again with both changed", "land.residual_value"
        )
        found.marked = dollars >= (price.number if price.value is not None else 0)
        return found

    rows: list[Row] = [
        (change(revenue, share), *(entry(each, share, cost) for each, cost in zip(row, grid.cost_changes, strict=True)))
        for share, row in zip(grid.revenue_changes, grid.land_values, strict=True)
    ]
    bar = "is above zero" if price.value is None else f"covers the price of {format_value(price)}"
    yield Words("heading", "Sensitivity")
    yield Words("body", f"What the scheme can pay for the land. A cell is shaded where that {bar}.", ("land.price",))
    yield Table(
        ("Land value", *(change("Cost", share) for share in grid.cost_changes)),
        rows,
        (1,) * (1 + len(grid.cost_changes)),
    )


def _returns(values: _Values, lines: Mapping[str, Sequence[str]]) -> Iterator[Block]:
    def known(ids: Sequence[str]) -> list[str]:
        return [id for id in ids if id in values and values[id].value is not None]

    yield Words("heading", "Returns")
    exit_cap = ["rental.exit_cap"] if "revenue.noi" in values else []
    project = known(("returns.target", *exit_cap, *lines["returns"]))
    yield Beside(
        [
            titled("The project", figures(values, project)),
            titled("The partners", figures(values, known(sections.PARTNERS))),
        ]
    )
    if (irr := values["returns.irr"]).reason:
        yield Words("small", f"There is no IRR. {irr.reason}", hints=irr.hints)


def _cost(values: _Values, ids: Sequence[str]) -> Iterator[Block]:
    is_stated = "cost.accuracy_low" in values or "cost.accuracy_high" in values
    accuracy = "of the accuracy that you stated" if is_stated else "AACE Class 5 (56R-08), −30% / +50%"
    band = f"from {format_value(values['cost.low'])} to {format_value(values['cost.high'])}"
    yield Words("heading", "Cost")
    yield Words("body", f"An estimate in today's dollars: {accuracy}, so {band}.", ("cost.low", "cost.high"))
    yield _account(values, "Line", ids, "cost.total", by_area=True)
