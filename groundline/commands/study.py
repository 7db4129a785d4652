"""`groundline study`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import dataset_name, existing_file, pairs


def register(commands: Commands) -> None:
    parser = commands.add("study", "what may be built on a parcel, what it costs, and whether it pays", run)
    parser.add_argument("jurisdiction", type=dataset_name, metavar="ID")
    parser.add_argument("parcel", metavar="PARCEL")
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="override an assumption; may be repeated")
    parser.add_argument("--costs", type=existing_file, metavar="FILE.toml", help="your own unit costs")
    parser.add_argument("--sales", type=dataset_name, metavar="NAME", help="the sales dataset to value the lot from")
    parser.add_argument("--decisions", action="store_true", help="add risk, sensitivity and break-even analysis")
    parser.add_argument("--plans", action="store_true", help="rank the building plans that fit")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="where to write the report's files")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack_client import connect, new_request_id
    from groundline.studies import STUDY_SERVICES, read_cost_file, run_study, show_study
    from groundline_contracts.study import StudyRequest

    request = StudyRequest(
        request_id=new_request_id(),
        jurisdiction=arguments.jurisdiction,
        parcel_id=arguments.parcel.strip(),
        assumptions=pairs(arguments.set, "--set"),
        costs=read_cost_file(arguments.costs) if arguments.costs else None,
        sales=arguments.sales,
        extras=tuple(extra for extra in ("decisions", "plans") if getattr(arguments, extra)),
    )
    with connect(*STUDY_SERVICES) as client:
        study = run_study(client, request, arguments.out)
    show_study(study, arguments.json)
