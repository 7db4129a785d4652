"""`groundline demo`."""

import argparse
import sys
from contextlib import ExitStack

from groundline.cli import Commands
from groundline.cli.land.study_options import add_study_options, study_fields
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("demo", "study a lot and its market in an invented neighbourhood", run)
    add_study_options(parser)
    parser.set_defaults(decisions=True)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.land.studies import STUDY_SERVICES, run_study, study_json, study_summary
    from groundline.cli.market.market_text import headline_lines
    from groundline.demo import loading
    from groundline.demo.market import run_demo_research
    from groundline.stack.client import connect
    from groundline_contracts.study import StudyRequest

    fields = study_fields(arguments)
    fields["assumptions"] = loading.ASSUMPTIONS | fields["assumptions"]
    engines = ("analytics", *STUDY_SERVICES)
    # The first time, the engines compile their kernels while the town is loaded.
    with connect("ingest", later=engines) as loader, ExitStack() as stack:
        print("Loading the invented town and its sales.", file=sys.stderr)
        loading.load(loader)
        client = stack.enter_context(connect(*engines))
        print(f"Studying lot {loading.PARCEL}, with its affordable bonus taken up, and its market.", file=sys.stderr)
        study = run_study(
            client, StudyRequest(jurisdiction=loading.ID, parcel_id=loading.PARCEL, **fields), arguments.out
        )
        folder = arguments.out / "market" if arguments.out else None
        research = run_demo_research(client, loading.ID, loading.PARCEL, study.report.site.centroid, folder)
    if arguments.json:
        files = {extension: str(path) for extension, path in research.files.items()}
        print_json(study_json(study) | {"research": {"sha256": research.published.sha256, "files": files}})
    else:
        market = headline_lines(research.report.metrics, research.report.values)
        say(*study_summary(study), "", "Invented cafés nearby", *market, f"Report:  {research.files['html']}")
