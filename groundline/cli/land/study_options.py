"""The options that every kind of study takes on the command line."""

import argparse
from typing import Any

from groundline.cli.land.building_types import add_types_option, read_types
from groundline.terminal import dataset_name, existing_file, output_folder, pairs


def add_study_options(parser: argparse.ArgumentParser) -> None:
    add_request_options(parser)
    parser.add_argument("--decisions", action="store_true", help="add risk, sensitivity and break-even analysis")
    parser.add_argument("--plans", action="store_true", help="rank the building plans that fit")


def add_request_options(parser: argparse.ArgumentParser) -> None:
    about_set = "one of `groundline assumptions`, or a fact as fact.NAME=VALUE; may be repeated"
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help=about_set)
    about_file = "a set of assumptions, which --set overrides; may be repeated"
    parser.add_argument("--assumptions", action="append", type=existing_file, metavar="FILE.toml", help=about_file)
    parser.add_argument("--costs", type=existing_file, metavar="FILE.toml", help="your own unit costs")
    add_types_option(parser)
    parser.add_argument("--sales", type=dataset_name, metavar="NAME", help="the sales dataset to value the lot from")
    parser.add_argument("--rents", type=dataset_name, metavar="NAME", help="the one rents dataset to use")
    parser.add_argument("--out", type=output_folder, metavar="FOLDER", help="where to write the report's files")


def study_fields(arguments: argparse.Namespace) -> dict[str, Any]:
    """The fields of a `StudyRequest` that those options give."""
    from groundline.cli.land.studies import read_cost_file
    from groundline.cli.money.assumption_files import read_assumption_sets
    from groundline.stack.client import new_request_id

    return {
        "request_id": new_request_id(),
        "assumptions": read_assumption_sets(arguments.assumptions) | pairs(arguments.set, "--set"),
        "costs": read_cost_file(arguments.costs) if arguments.costs else None,
        "building_types": read_types(arguments.types),
        "sales": arguments.sales,
        "rents": arguments.rents,
        "extras": tuple(extra for extra in ("decisions", "plans") if getattr(arguments, extra, False)),
    }
