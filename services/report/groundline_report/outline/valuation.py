"""What the property is worth as it stands: the weight of each approach, and the comparable sales."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.figures import as_shown, format_scalar, format_value
from groundline_contracts.reports import StudyReport
from groundline_contracts.valuation import Approach, Comparable, CompsGrid
from groundline_report.drawings.drawing import Detail
from groundline_report.outline.blocks import (
    Block,
    Cell,
    Folded,
    Phrase,
    Row,
    Table,
    Words,
    cell,
    detailed,
    figures,
    without_blank_columns,
)

_WORKINGS = {
    "income": ("existing.rent", "existing.noi", "existing.cap_rate", "value.income"),
    "cost": ("value.land", "existing.cost_new", "existing.depreciation", "value.cost"),
}
_TRUST = "the product of four ratings of the approach's inputs, from the valuation"


def valuation_blocks(report: StudyReport) -> Iterator[Block]:
    valuation, values = report.finance.valuation, report.values
    if valuation is None:
        return
    yield Words("heading", "Valuation")
    dated = f" on {values['valuation.date'].value}" if "valuation.date" in values else ""
    stands = f"The value of the property as it stands{dated} is {format_value(values['value.as_is'])}."
    yield Words(
        "body", f"{stands} {valuation.comparison or ''}", ("value.as_is", "value.surplus", "land.residual_value")
    )
    rows = [_approach_row(approach, values) for approach in valuation.approaches]
    yield without_blank_columns(Table(("Approach", "Value", "Trust", "Weight", "Note"), rows, (2, 0, 0, 0, 3)))
    if any(approach.trust for approach in valuation.approaches):
        yield Words(
            "small",
            "Weights follow trust, the product of four ratings from 0 to 1, but that of the assessment, a supporting indicator, is "
            "limited. This is not an appraisal.",
        )
    for name, ids in _WORKINGS.items():
        if f"value.{name}" in values:
            yield Folded(f"The {name} approach", [figures(values, ids)])
    for number, grid in enumerate(valuation.grids):
        yield from _grid(grid, values, for_cost=number > 0 or "value.sales_comparison" not in values)


def _approach_row(approach: Approach, values: Mapping[str, Value]) -> Row:
    id, trust = f"value.{approach.id}", approach.trust
    if trust is None:
        return approach.name, Cell("abstains"), "", "", Phrase(approach.reason or "", hints=approach.hints)
    ratings = f"Count {trust.count:.2f}, age {trust.age:.2f}, spread {trust.spread:.2f}, basis {trust.basis:.2f}"
    score = detailed(f"Trust in {approach.name.lower()}", trust.score, "", _TRUST, id)
    return approach.name, cell(values.get(id)), score, cell(values.get(f"{id}_weight")), approach.reason or ratings


def _described(facts: Mapping[str, float]) -> str:
    def fact(name: str, number: float) -> str:
        unit = "sq ft" if name.endswith("area") else ""
        if name == "year_built":
            unit = "year"
        return f"{name.replace('_', ' ')} {format_scalar(number, unit)}"

    return ", ".join(fact(name, number) for name, number in sorted(facts.items()))


def _grid(grid: CompsGrid, values: Mapping[str, Value], *, for_cost: bool) -> Iterator[Block]:
    id, prefix = ("value.land", "land_comp") if for_cost else ("value.sales_comparison", "comp")
    amounts = (grid.value, grid.low, grid.high)
    value, low, high = (format_scalar(as_shown(values[id], each) if id in values else each, "USD") for each in amounts)
    yield Words("subheading", "Land sales, for the cost approach" if for_cost else "Comparable sales")
    yield Words(
        "body",
        f"Comparable {grid.kind} sales give a weighted sum of {value}, with an 80% interval from {low} to {high}. "
        f"Adjustments are fitted to {grid.fitted_to:,} sales. This property: {_described(grid.subject)}.",
        (id, f"{id}_low", f"{id}_high"),
    )
    headings = ("Sale", "Price", "Adjusted", "Weight", *map(str.capitalize, grid.elements), "Net", "Gross")
    rows = [_sale_row(sale, grid, f"{prefix}.{number}", values) for number, sale in enumerate(grid.comparables, 1)]
    yield Table(headings, rows, (1, *[0] * (len(headings) - 1)))


def _sale_row(sale: Comparable, grid: CompsGrid, prefix: str, values: Mapping[str, Value]) -> Row:
    def adjustment(what: str, number: float, unit: str, formula: str) -> Cell:
        detail = Detail(f"{sale.name}, {what}", number, unit, formula, (f"{prefix}.adjusted_price",))
        return Cell(f"{number:+,.0f}" if unit == "USD" else f"{number:.1%}", number, unit, detail)

    worth = "what the difference in {} from this lot is worth, by the valuation's fit to the sales"
    return (
        Phrase(sale.name, f"{sale.date}, {sale.distance_miles:g} mi, {_described(sale.facts)}".rstrip(", ")),
        cell(values[f"{prefix}.price"]),
        cell(values[f"{prefix}.adjusted_price"]),
        cell(values[f"{prefix}.weight"]),
        *(
            adjustment(f"adjustment for {each}", sale.adjustments[each], "USD", worth.format(each))
            for each in grid.elements
        ),
        adjustment("net adjustment", sale.net_adjustment, "fraction", "the adjustments' sum ÷ the price"),
        adjustment("gross adjustment", sale.gross_adjustment, "fraction", "the sum of their sizes ÷ the price"),
    )
