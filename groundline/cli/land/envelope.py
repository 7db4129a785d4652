"""`groundline envelope`."""

import argparse
import math
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("envelope", "the buildable area of every polygon in a map file, under one setback", run)
    parser.add_argument("file", metavar="FILE", help="a map file of any format, or an ArcGIS layer's URL")
    parser.add_argument("--setback", type=_feet, required=True, metavar="FEET", help="from every lot line")
    parser.add_argument(
        "--method",
        choices=["auto", "half-plane", "exact", "grid"],
        default="auto",
        help="by default, the fastest that is exact",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.csv", help="a row for each feature")
    parser.add_argument("--crs", help="the coordinate system, such as EPSG:2284, where the file lacks or misstates it")
    parser.add_argument("--layer", help="which layer, where the file holds several")
    parser.add_argument("--id", metavar="COLUMN", help="a column to copy to the output, as `id`")


def _feet(text: str) -> float:
    try:
        feet = float(text)
    except ValueError:
        feet = math.nan
    if not 0 <= feet < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a setback: give a number of feet, 0 or more")
    return feet


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.land.envelopes import write_envelopes

    method = None if arguments.method == "auto" else arguments.method
    summary = write_envelopes(
        arguments.file,
        arguments.out,
        arguments.setback,
        method,
        crs=arguments.crs,
        layer=arguments.layer,
        id=arguments.id,
    )
    if arguments.json:
        print_json(summary)
    else:
        counts = f"{summary.features:,} rows, {summary.errors:,} with an error, {summary.repaired:,} repaired"
        say(f"Wrote {summary.out}: {counts}. Read as {summary.format} in {summary.crs}.")
