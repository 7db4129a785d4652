"""`groundline value` and `groundline backtest`."""

import argparse
import textwrap
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.cli.hints import with_hints
from groundline.terminal import dataset_name, pairs, print_json, say, table
from groundline_contracts.errors import InputError

if TYPE_CHECKING:
    from groundline_contracts.evidence import Value
    from groundline_contracts.valuation import CompsGrid

# Fitting a county's sales takes seconds, and a very large file's takes minutes.
_PATIENCE = 1800


def register(commands: Commands) -> None:
    parser = commands.add("value", "what a property is worth as it stands, from a sales dataset", value)
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="the sales dataset")
    parser.add_argument("--lat", type=float, required=True, metavar="DEGREES", help="the property's latitude")
    parser.add_argument(
        "--lon", type=float, required=True, metavar="DEGREES", help="its longitude, negative in the Americas"
    )
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="such as existing.building_area=1800")
    parser = commands.add("backtest", "value the newest 10 percent of a sales dataset from the rest", backtest)
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="a dataset from `ingest sales`")


def value(arguments: argparse.Namespace) -> int:
    from groundline.stack.client import connect
    from groundline_contracts.figures import format_value
    from groundline_contracts.valuation import PropertyValue, ValueQuery

    if not (abs(arguments.lat) <= 90 and abs(arguments.lon) <= 180):
        raise InputError("bad_option", "Give --lat from -90 to 90 and --lon from -180 to 180. Are they swapped?")
    query = ValueQuery(
        sales=arguments.name, longitude=arguments.lon, latitude=arguments.lat, assumptions=pairs(arguments.set, "--set")
    )
    with connect("finance") as client:
        found = client.ask(query, PropertyValue, _PATIENCE)
    values, approaches, as_is = found.values, found.valuation.approaches, found.values["value.as_is"]
    if arguments.json:
        print_json(found)
        return int(as_is.value is None)
    say(f"As-is value on {values['valuation.date'].value}: {format_value(as_is)} ({as_is.confidence})", "")
    shown = [format_value(values[f"value.{each.id}"]) if each.trust else "abstains" for each in approaches]
    say(*table([(each.name, text, f"{each.weight:.2%}") for each, text in zip(approaches, shown, strict=True)]), "")
    for note in (
        *(with_hints(f"{each.name}: {each.reason}", each.hints) for each in approaches if each.reason),
        *(with_hints(flag.message, flag.hints) for flag in found.flags),
    ):
        say(textwrap.fill(note, 100, initial_indent="  - ", subsequent_indent="    "))
    # The property's own grid comes first, if it has one. The other is of land sales, for the cost approach.
    concluded = [values[id] for id in ("value.sales_comparison", "value.land") if id in values]
    for grid, conclusion in zip(found.valuation.grids, concluded, strict=False):
        say("", *_grid_lines(grid, conclusion))
    say("", "This is an estimate, for screening.")
    return int(as_is.value is None)


def _grid_lines(grid: "CompsGrid", conclusion: "Value") -> list[str]:
    """The rows keep every dollar, so that they add up. What is concluded from them is written as any other figure."""
    from groundline_contracts.figures import as_shown, format_scalar

    headings = (
        "Sale",
        "Date",
        "Miles",
        "Price",
        *map(str.capitalize, grid.elements),
        "Net",
        "Gross",
        "Adjusted",
        "Weight",
    )
    rows = [
        (
            *(sale.name[:30], sale.date, f"{sale.distance_miles:.2f}", f"{sale.price:,.0f}"),
            *(f"{sale.adjustments[element]:+,.0f}" for element in grid.elements),
            *(f"{sale.net_adjustment:+.1%}", f"{sale.gross_adjustment:.1%}"),
            *(f"{sale.adjusted_price:,.0f}", f"{sale.weight:.2%}"),
        )
        for sale in grid.comparables
    ]
    worth, low, high = (format_scalar(as_shown(conclusion, each), "USD") for each in (grid.value, grid.low, grid.high))
    summary = f"Comparable {grid.kind} sales: {worth} ({conclusion.confidence}; 80% interval {low} to {high})"
    return [summary, *table([headings, *rows])]


def backtest(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.valuation import Backtest, BacktestQuery

    with connect("finance") as client:
        found = client.ask(BacktestQuery(sales=arguments.name), Backtest, _PATIENCE)
    if arguments.json:
        print_json(found)
        return
    sales = "invented sales" if found.invented else "sales"
    rows = [
        ("Median absolute error", f"{found.median_ape:.1%}", ""),
        ("Within 10%", f"{found.within_10_percent:.1%}", ""),
        ("Inside the 80% interval", f"{found.coverage:.1%}", ""),
        ("Median ratio", f"{found.median_ratio:.3f}", "IAAO range 0.90 to 1.10"),
        ("COD", f"{found.cod:.1f}", "IAAO range 5 to 15 for homes"),
        ("PRD", f"{found.prd:.3f}", "IAAO range 0.98 to 1.03"),
        ("PRB", "undefined" if found.prb is None else f"{found.prb:.3f}", "IAAO range -0.05 to 0.05"),
    ]
    say(
        f"{found.n:,} {sales} from {found.held_out_from} on, valued from the {found.fitted_to:,} before them",
        *table(rows),
    )
    if found.unvalued:
        say(f"{found.unvalued:,} more had too few comparables, and got no value.")
