"""`groundline research` and `groundline checklist`."""

import argparse

from groundline.cli import Commands
from groundline.cli.market.market_options import add_market_options, market_filters
from groundline.cli.reports.names import add_report, full_hash
from groundline.terminal import dataset_name, output_folder, pairs, print_json, say, table
from groundline_contracts.errors import InputError
from groundline_contracts.market import DEFAULT_RADIUS


def register(commands: Commands) -> None:
    parser = commands.add("research", "a stored report on a market, with its zoning and requirements if asked", run)
    add_market_options(parser)
    group = parser.add_argument_group("what must I obtain?")
    group.add_argument("--requirements", type=dataset_name, metavar="ID", help="such as savannah-ga")
    group.add_argument("--answer", action="append", metavar="NAME=VALUE", help="may be repeated")
    group.add_argument("--ask", action="store_true", help="ask the questions that can still change the result")
    group.add_argument("--city-limits", type=dataset_name, metavar="NAME", help="boundaries of towns, for a hint")
    group = parser.add_argument_group("does zoning allow it here?")
    group.add_argument("--jurisdiction", type=dataset_name, metavar="ID", help="the parcel's")
    group.add_argument("--parcel", metavar="PARCEL", help="also the centre of the radius search")
    group.add_argument("--set", action="append", metavar="fact.NAME=VALUE", help="a fact that the zoning rules ask for")
    parser.add_argument("--out", type=output_folder, metavar="FOLDER", help="where to write the report's files")

    parser = commands.add("checklist", "tick off a research report's requirements; the report never changes", checklist)
    add_report(parser)
    parser.add_argument("--tick", action="extend", nargs="+", default=[], metavar="ITEM", help="mark as done")
    parser.add_argument("--untick", action="extend", nargs="+", default=[], metavar="ITEM", help="mark as not done")
    parser.add_argument("--note", metavar="TEXT", help="kept with the items that are ticked or unticked")
    parser.add_argument("--name", metavar="NAME", help="one of several checklists; it keeps its ticks on a new report")
    commands.add("checklists", "list your checklists", list_checklists)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.market.researching import research_document, research_summary, run_research
    from groundline.stack.client import new_request_id
    from groundline_contracts.research import MarketRequest

    if bool(arguments.jurisdiction) != bool(arguments.parcel):
        raise InputError("bad_option", "Give --jurisdiction and --parcel together.")
    if arguments.set and not arguments.parcel:
        raise InputError("bad_option", "--set states a fact about a parcel: give --jurisdiction and --parcel.")
    filters, answers = market_filters(arguments), pairs(arguments.answer, "--answer")
    if arguments.ask:
        from groundline.cli.market.questionnaire import interview
        from groundline_analytics.requirements.bundle import shipped_bundle

        if not arguments.requirements:
            raise InputError("bad_option", "--ask needs --requirements, such as savannah-ga.")
        category = {"category": filters.category} if filters.category else {}
        answers = interview(shipped_bundle(arguments.requirements), category | answers).answers
    request = MarketRequest(
        request_id=new_request_id(),
        dataset=arguments.name,
        filters=filters,
        requirements=arguments.requirements,
        answers=answers,
        jurisdiction=arguments.jurisdiction,
        parcel_id=arguments.parcel.strip() if arguments.parcel else None,
        radius=(arguments.parcel and arguments.radius) or DEFAULT_RADIUS,
        assumptions=pairs(arguments.set, "--set"),
        census=arguments.census,
        neighbourhoods=arguments.boundaries,
        city_limits=arguments.city_limits,
    )
    with connect_for(
        request.jurisdiction, "analytics", "report", *(["geometry"] if request.parcel_id else [])
    ) as client:
        research = run_research(client, request, arguments.out)
    if arguments.json:
        print_json(research_document(research))
    else:
        say(*research_summary(research))


def checklist(arguments: argparse.Namespace) -> None:
    from groundline.cli.market.market_text import status_words
    from groundline.stack.client import checked, connect
    from groundline_contracts.research import Checklist, ChecklistQuery, Tick

    marks = [(item, True) for item in arguments.tick] + [(item, False) for item in arguments.untick]
    if arguments.note and not marks:
        raise InputError("bad_option", "--note needs an item: give --tick or --untick as well.")
    ticks = tuple(Tick(item=item, done=done, note=arguments.note or None) for item, done in marks)
    with connect("report") as client:
        report = full_hash(client, arguments.sha256)
        name = " ".join((arguments.name or "").split()) or None
        query = ChecklistQuery(report=report, ticks=ticks, name=name, save=name is not None)
        found = client.ask(checked(query), Checklist)
    if arguments.json:
        print_json(found)
        return
    rows = [
        (
            "[x]" if item.done else "[ ]",
            item.requirement.id,
            item.requirement.title,
            status_words(item.requirement),
            item.note or (f"after {', '.join(item.waiting_on)}" if item.waiting_on and not item.done else ""),
        )
        for item in found.items
    ]
    say(found.name, *table(rows, indent=""), f"{sum(item.done for item in found.items)} of {len(rows)} done")
    if found.set_aside:
        say(f"Kept from another version, which listed them: {', '.join(tick.item for tick in found.set_aside)}")


def list_checklists(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.research import ChecklistEntry, ChecklistsQuery

    with connect("report") as client:
        found = client.ask(ChecklistsQuery(), list[ChecklistEntry])
    if arguments.json:
        print_json({"checklists": found})
        return
    rows = [(entry.report[:12], str(entry.done), entry.name) for entry in found]
    say(*table([("REPORT", "DONE", "NAME"), *rows], indent="") if rows else ["You have no checklist yet."])
