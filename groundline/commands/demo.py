"""`groundline demo`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import pairs


def register(commands: Commands) -> None:
    parser = commands.add("demo", "study a lot in an invented neighbourhood", run)
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="override an assumption; may be repeated")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="where to write the report's files")


def run(arguments: argparse.Namespace) -> None:
    from groundline import demo
    from groundline.stack_client import connect, new_request_id
    from groundline.studies import STUDY_SERVICES, run_study, show_study
    from groundline_contracts.study import StudyRequest

    assumptions = demo.ASSUMPTIONS | pairs(arguments.set, "--set")
    request = StudyRequest(
        request_id=new_request_id(), jurisdiction=demo.ID, parcel_id=demo.PARCEL, assumptions=assumptions
    )
    with connect("ingest", *STUDY_SERVICES) as client:
        demo.load(client)
        study = run_study(client, request, arguments.out)
    show_study(study, arguments.json)
