"""`groundline parcel find` and `groundline parcel show`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import add_jurisdiction, print_json, say, table


def register(commands: Commands) -> None:
    finder = commands.add(
        "parcel find", "search by id, address or point", find, "find a parcel and check its lot lines"
    )
    add_jurisdiction(finder)
    finder.add_argument(
        "text", nargs="+", metavar="TEXT", help='an id, an address or its start, or "latitude,longitude"'
    )
    finder.add_argument("--limit", type=int, default=10, metavar="N", help="how many (default 10)")
    shower = commands.add("parcel show", "a lot's numbered lines, with its frontage, width, depth and type", show)
    add_jurisdiction(shower)
    shower.add_argument("parcel", metavar="PARCEL", help="an id, an address or a point; with --polygon, any name")
    shower.add_argument("--polygon", type=Path, metavar="FILE", help="your own lot, in any map format")
    shower.add_argument("--crs", help="the polygon's coordinate system, where its file does not say")
    shower.add_argument("--sides", metavar="LABELS", help='try corrected labels, such as "1=front,3=rear"')


def find(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline_contracts.parcels import ParcelMatches, ParcelSearch

    query = ParcelSearch(jurisdiction=arguments.jurisdiction, text=" ".join(arguments.text), limit=arguments.limit)
    with connect_for(arguments.jurisdiction, "geometry") as client:
        found = client.ask(query, ParcelMatches)
    if arguments.json:
        print_json(found)
    elif found.matches:
        rows = [(m.parcel_id, m.address or "", f"{m.latitude:.6f},{m.longitude:.6f}", m.matched) for m in found.matches]
        say(*table([("PARCEL", "ADDRESS", "POINT", "MATCH"), *rows], indent=""))
    else:
        say(f"No parcel matches {query.text!r}.")


def show(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.jurisdictions.map_files import read_boundary
    from groundline_contracts.parcels import LotLines, LotLinesQuery

    query = LotLinesQuery(
        jurisdiction=arguments.jurisdiction,
        parcel_id=arguments.parcel,
        boundary=read_boundary(arguments.polygon, arguments.crs) if arguments.polygon else None,
        sides=arguments.sides,
    )
    with connect_for(arguments.jurisdiction, "geometry") as client:
        lot = client.ask(query, LotLines, timeout=120)
    if arguments.json:
        print_json(lot)
        return
    lines = [
        (str(line.number), line.side, f"{line.feet:,.1f}", line.faces, line.street or line.beyond or "")
        for line in lot.lines
    ]
    say(
        ", ".join(filter(None, [f"Parcel {lot.parcel_id}", lot.address])),
        *table([("LINE", "LABEL", "FEET", "FACES", "ACROSS IT"), *lines]),
        "",
        *table([(name, str(fact)) for name, fact in sorted(lot.facts.items())]),
    )
