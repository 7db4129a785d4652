"""`groundline study`, `study-lot` and `uses`."""

import argparse

from groundline.cli import Commands
from groundline.cli.land.study_options import add_study_options, study_fields
from groundline.terminal import (
    PARCEL_FORMS,
    add_jurisdiction,
    bullets,
    existing_file,
    pairs,
    print_json,
    say,
)
from groundline_contracts.errors import InputError
from groundline_contracts.products import Product


def register(commands: Commands) -> None:
    parser = commands.add("study", "what may be built on a parcel, what it costs, and whether it pays", study)
    add_jurisdiction(parser)
    parser.add_argument("parcel", nargs="?", metavar="PARCEL", help=PARCEL_FORMS)
    parser.add_argument("--with", action="append", dest="others", metavar="PARCEL", help="join a neighbouring parcel")
    parser.add_argument(
        "--polygon", type=existing_file, metavar="FILE", help="study this boundary in place of a parcel"
    )
    parser.add_argument("--crs", help="the polygon's coordinate system, where its file does not say")
    parser.add_argument("--sides", metavar="1=front,3=rear", help="correct the labels of lot lines")
    parser.add_argument("--use", metavar="USE", help="make this use the headline, by its id in the jurisdiction")
    add_study_options(parser)

    parser = commands.add("study-lot", "study a lot from its dimensions and standards, with no map", study_lot)
    parser.add_argument("--width", type=_feet, required=True, metavar="FEET", help="along the street")
    parser.add_argument("--depth", type=_feet, required=True, metavar="FEET", help="back from the street")
    parser.add_argument("--corner", action="store_true", help="it has a street along one side too")
    about = "such as setback_front=20, height=35 or lot_coverage=40; may be repeated"
    rules = parser.add_mutually_exclusive_group(required=True)
    rules.add_argument("--standard", action="append", metavar="NAME=VALUE", help=about)
    rules.add_argument("--district", nargs=2, metavar=("ID", "CODE"), help="a bundle's rules, as in richmond-va R-6")
    about = "what is permitted, by default house and apartment; may be repeated. With --district, the headline use"
    parser.add_argument("--use", action="append", metavar="USE", help=about)
    parser.add_argument("--name", help="what the report calls the lot")
    add_study_options(parser)

    parser = commands.add("uses", "whether each use is allowed on a parcel, and why", uses)
    add_jurisdiction(parser)
    parser.add_argument("parcel", metavar="PARCEL", help=PARCEL_FORMS)
    parser.add_argument("--set", action="append", metavar="fact.NAME=VALUE", help="state a fact; may be repeated")


def study(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.jurisdictions.map_files import read_boundary
    from groundline.cli.land.studies import STUDY_SERVICES, run_study, show_study
    from groundline_contracts.study import StudyRequest

    name = (arguments.parcel or (arguments.polygon.stem if arguments.polygon else "")).strip()
    if not name:
        mend = f"as in `groundline study demo K-101`: {PARCEL_FORMS}. Or give a boundary with --polygon."
        raise InputError("bad_option", f"Name a jurisdiction and then a parcel, {mend}")
    request = StudyRequest(
        jurisdiction=arguments.jurisdiction,
        parcel_id=name,
        with_parcels=tuple(other.strip() for other in arguments.others or ()),
        boundary=read_boundary(arguments.polygon, arguments.crs) if arguments.polygon else None,
        sides=arguments.sides,
        use=arguments.use,
        **study_fields(arguments),
    )
    with connect_for(arguments.jurisdiction, *STUDY_SERVICES) as client:
        done = run_study(client, request, arguments.out)
    show_study(done, arguments.json)


def study_lot(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.land.studies import STUDY_SERVICES, run_study, show_study
    from groundline_contracts.study import StudyRequest
    from groundline_contracts.zoning import TYPED, USUAL_USES, TypedLot
    from groundline_jurisdictions.typed_rules import typed_rules

    width = arguments.width
    depth = arguments.depth
    standards = pairs(arguments.standard, "--standard")
    jurisdiction, district = arguments.district or (TYPED, None)
    uses = arguments.use or []
    if district and len(uses) > 1:
        raise InputError("bad_option", "The district says what is permitted, so --use names just one headline use.")
    if not district and (unknown := [use for use in uses if use not in list(Product)]):
        raise InputError("bad_option", f"There is no use {unknown[0]!r}: give one of {', '.join(Product)}.")
    products = USUAL_USES if district or not uses else tuple(map(Product, uses))
    lot = TypedLot(
        width=width, depth=depth, corner=arguments.corner, standards=standards, uses=products, district=district
    )
    if district is None:
        # Mistakes are reported before a stack is started.
        typed_rules(lot.standards, lot.uses)
    name = arguments.name or f"{width:g} by {depth:g} ft"
    request = StudyRequest(
        jurisdiction=jurisdiction,
        parcel_id=name,
        typed=lot,
        use=uses[0] if district and uses else None,
        **study_fields(arguments),
    )
    with connect_for(jurisdiction, *STUDY_SERVICES, needs_map=False) as client:
        done = run_study(client, request, arguments.out)
    show_study(done, arguments.json)


def uses(arguments: argparse.Namespace) -> None:
    from groundline.cli.hints import with_hints
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline_contracts.site import UseStatus
    from groundline_contracts.zoning import UseStatuses, UseStatusQuery

    facts = pairs(arguments.set, "--set")
    query = UseStatusQuery(jurisdiction=arguments.jurisdiction, parcel_id=arguments.parcel.strip(), assumptions=facts)
    with connect_for(arguments.jurisdiction, "geometry") as client:
        found = client.ask(query, UseStatuses)
    if arguments.json:
        print_json(found)
        return
    say(f"{found.address or found.parcel_id}: {found.district or 'no district'}")
    for status in UseStatus:
        # Uses under one clause are listed together.
        names: dict[str, list[str]] = {}
        for use in (use for use in found.uses if use.status is status):
            names.setdefault(
                f"{with_hints(use.reason or '', use.hints)} [{use.citation}; {use.confidence}]".strip(), []
            ).append(use.name)
        if names:
            heading = status.replace("_", " ").capitalize()
            say("", heading, *bullets(f"{'; '.join(listed)}. {why}" for why, listed in names.items()))
    if found.flags:
        say("", "Read before relying on it", *bullets(flag.message for flag in found.flags))


def _feet(text: str) -> float:
    try:
        feet = float(text.lower().replace(",", "").removesuffix("feet").removesuffix("ft").removesuffix("'"))
    except ValueError:
        feet = 0
    if not 1 <= feet <= 20_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a length from 1 to 20,000 feet")
    return feet
