"""`groundline demo`."""

import argparse

from groundline.cli import Commands
from groundline.study_options import add_study_options, study_fields
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    add_study_options(commands.add("demo", "study a lot and its market in an invented neighbourhood", run))


def run(arguments: argparse.Namespace) -> None:
    from groundline import demo
    from groundline.demo_market import run_demo_research
    from groundline.researching import research_summary
    from groundline.stack_client import connect
    from groundline.studies import STUDY_SERVICES, run_study, study_json, study_summary
    from groundline_contracts.study import StudyRequest

    fields = study_fields(arguments)
    fields |= {"assumptions": demo.ASSUMPTIONS | fields["assumptions"], "extras": ("decisions", "plans")}
    with connect("ingest", "analytics", *STUDY_SERVICES) as client:
        demo.load(client)
        study = run_study(client, StudyRequest(jurisdiction=demo.ID, parcel_id=demo.PARCEL, **fields), arguments.out)
        folder = arguments.out / "market" if arguments.out else None
        research = run_demo_research(client, demo.ID, demo.PARCEL, study.report.site.centroid, folder)
    if arguments.json:
        files = {extension: str(path) for extension, path in research.files.items()}
        print_json(study_json(study) | {"research": {"sha256": research.published.sha256, "files": files}})
    else:
        say(*study_summary(study), "", "", *research_summary(research))
