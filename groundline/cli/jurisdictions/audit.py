"""`groundline jurisdiction audit`."""

import argparse
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.terminal import add_jurisdiction, print_json, say, table

if TYPE_CHECKING:
    from groundline_contracts.audit import Audit, Cause

_MOST_ROWS = 10
_SECONDS = 3600


def register(commands: Commands) -> None:
    add_jurisdiction(commands.add("jurisdiction audit", "test a jurisdiction's rules against the town as built", audit))


def audit(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline_contracts.audit import Audit, AuditQuery

    with connect_for(arguments.jurisdiction, "geometry") as client:
        result = client.ask(AuditQuery(jurisdiction=arguments.jurisdiction), Audit, timeout=_SECONDS)
    if arguments.json:
        print_json(result)
    elif not result.lots:
        say(f"{result.jurisdiction_name} has no lots to audit. Add a parcel layer to its bundle, and load it again.")
    else:
        say(*_answers(result), "", *_homes(result))


def _answers(result: "Audit") -> Iterator[str]:
    yield f"{result.jurisdiction_name}: {result.usable:,} of {result.lots:,} lots ({result.usable_share:.1%}) get a usable answer."
    yield "An answer is usable where the dwellings are known, and a zero does not merely wait on a fact."
    yield from _causes(f"Usable answers that rest on a presumption: {result.presumed:,}", result.presumptions)
    yield from _causes(f"What the other {result.lots - result.usable:,} wait on", result.waits_on)
    undecided = [each for each in result.districts if each.undecided][:_MOST_ROWS]
    if undecided:
        yield from ("", "The districts that leave most undecided")
        yield from table([[each.district or "unmapped", f"{each.undecided:,} of {each.lots:,}"] for each in undecided])


def _homes(result: "Audit") -> Iterator[str]:
    if not result.homes:
        yield "No record shows a standing home. Map the parcels' `land_use` or `existing_units` to test the rules on them."
        return
    share = f"{result.homes_refused_share:.1%}"
    yield f"Of {result.homes:,} lots that hold a home, the rules give no dwelling to {result.homes_refused:,} ({share})."
    for count, sentence in (
        (result.homes_that_may_rebuild, "Of those, {:,} may be rebuilt as nonconforming."),
        (result.homes_over_the_limit, "On another {:,} they give fewer dwellings than stand."),
        (result.homes_unknown, "On another {:,} the answer is not known."),
    ):
        yield from [sentence.format(count)] if count else []
    yield from _causes("Why they are refused", result.refusals)


def _causes(title: str, causes: "Sequence[Cause]") -> Iterator[str]:
    if causes:
        yield from ("", title)
    for cause in causes[:_MOST_ROWS]:
        most_first = sorted(cause.districts.items(), key=lambda item: -item[1])
        districts = ", ".join(f"{code} {lots:,}" for code, lots in most_first)
        yield f"  {cause.lots:>7,}  {cause.name}: {cause.label}"
        yield f"           in {districts}; such as {', '.join(cause.examples)}"
    if len(causes) > _MOST_ROWS:
        yield f"  ...and {len(causes) - _MOST_ROWS} more: --json lists them all."
