"""The valuation part of a study's PDF and workbook."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.reports import StudyReport
from groundline_contracts.valuation import Approach, Comparable, CompsGrid
from groundline_report.outline.blocks import Block, Cell, Phrase, Row, Table, Words, amount, cell, without_blank_columns


def valuation_blocks(report: StudyReport) -> Iterator[Block]:
    valuation, values = report.finance.valuation, report.values
    if valuation is None:
        return
    yield Words("heading", "Valuation")
    dated = f" on {values['valuation.date'].value}" if "valuation.date" in values else ""
    yield Words(
        "body",
        f"The value of the property as it stands{dated} is {format_value(values['value.as_is'])}. {valuation.comparison or ''}",
    )
    rows = [_approach_row(approach, values) for approach in valuation.approaches]
    yield without_blank_columns(Table(("Approach", "Value", "Trust", "Weight", "Note"), rows, (2, 0, 0, 0, 3)))
    if any(approach.trust for approach in valuation.approaches):
        yield Words("small", "Weights follow trust, the product of four ratings from 0 to 1. This is not an appraisal.")
    for number, grid in enumerate(valuation.grids):
        yield from _grid(grid, for_cost=number > 0 or "value.sales_comparison" not in values)


def _approach_row(approach: Approach, values: Mapping[str, Value]) -> Row:
    trust = approach.trust
    ratings = (
        f"Count {trust.count:.2f}, age {trust.age:.2f}, spread {trust.spread:.2f}, basis {trust.basis:.2f}"
        if trust
        else ""
    )
    figure = cell(values.get(f"value.{approach.id}"))
    return (
        approach.name,
        figure,
        amount(trust.score if trust else None),
        amount(approach.weight if trust else None, "fraction"),
        approach.reason or ratings,
    )


def _grid(grid: CompsGrid, *, for_cost: bool) -> Iterator[Block]:
    value, low, high = (format_scalar(dollars, "USD") for dollars in (grid.value, grid.low, grid.high))
    yield Words("subheading", "Land sales, for the cost approach" if for_cost else "Comparable sales")
    yield Words("body", f"The weighted sum is {value}, with an 80% interval from {low} to {high}.")
    headings = (
        "Sale",
        "Price",
        *(element.capitalize() for element in grid.elements),
        "Net",
        "Gross",
        "Adjusted",
        "Weight",
    )
    yield Table(headings, [_sale_row(sale, grid) for sale in grid.comparables], (1, *[0] * (len(headings) - 1)))


def _sale_row(sale: Comparable, grid: CompsGrid) -> Row:
    def share(fraction: float) -> Cell:
        return Cell(f"{fraction:.1%}", fraction, "fraction")

    adjustments = [
        Cell(f"{sale.adjustments[element]:+,.0f}", sale.adjustments[element], "USD") for element in grid.elements
    ]
    totals = (
        share(sale.net_adjustment),
        share(sale.gross_adjustment),
        amount(sale.adjusted_price, "USD"),
        share(sale.weight),
    )
    return (
        Phrase(sale.name, f"{sale.date}, {sale.distance_miles:g} mi"),
        amount(sale.price, "USD"),
        *adjustments,
        *totals,
    )
