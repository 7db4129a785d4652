"""`groundline plans`: the catalogue of building plans, and how plans fare on one parcel."""

import argparse

from groundline.cli import Commands
from groundline.terminal import PARCEL_FORMS, add_jurisdiction, pairs, print_json, say, table


def register(commands: Commands) -> None:
    parser = commands.add("plans list", "list the catalogue's plans", list_plans, "try building plans on a parcel")
    parser.add_argument("name", nargs="?", metavar="NAME", help="print this plan as a .bldg file")
    parser = commands.add("plans match", "check a plan, or the whole catalogue, against one parcel", match)
    add_jurisdiction(parser)
    parser.add_argument("parcel", metavar="PARCEL", help=PARCEL_FORMS)
    parser.add_argument("--plan", metavar="FILE.bldg", help="a building, or the name of one in the catalogue")
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="state a fact; may be repeated")


def list_plans(arguments: argparse.Namespace) -> None:
    from groundline_geometry.plans.catalogue import catalogue, plan_named

    if arguments.json or arguments.name:
        print_json(plan_named(arguments.name) if arguments.name else catalogue())
        return
    rows = [
        (
            id,
            p.name,
            str(p.units),
            str(p.storeys),
            f"{p.bldg_info.width:g} x {p.bldg_info.depth:g}",
            f"{p.floor_area:,.0f}",
        )
        for id, p in catalogue().items()
    ]
    say(*table([("NAME", "PLAN", "DWELLINGS", "STOREYS", "FEET", "SQ FT"), *rows], indent=""))


def match(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.land.plan_files import read_plan
    from groundline.cli.land.plan_matches import check_lines, match_lines
    from groundline_contracts.plans import MatchPlans, PlanMatch

    question = MatchPlans(
        jurisdiction=arguments.jurisdiction,
        parcel_id=arguments.parcel.strip(),
        plan=None if arguments.plan is None else read_plan(arguments.plan),
        assumptions=pairs(arguments.set, "--set"),
    )
    with connect_for(arguments.jurisdiction, "geometry") as client:
        matches = client.ask(question, list[PlanMatch])
    if arguments.json:
        print_json(matches)
    else:
        say(*match_lines(matches, {}), *(["", *check_lines(matches[0])] if question.plan else ()))
