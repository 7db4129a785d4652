"""A lot's lines as a user sees them, numbered from 1, and the user's corrections to their labels."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.parcels import LOT_LINES_DOUBT, Beyond, LotLine, Parcel, Side
from groundline_parcels.lot_lines import measure_lot
from groundline_parcels.lot_lines.facts import FACTS
from groundline_parcels.lot_lines.outlines import Outlines
from groundline_parcels.lot_lines.surroundings import FACTS_AROUND, adjoining, facts_around

_NAMES = {
    **{side.label: side for side in Side},
    **{side.value.lower(): side for side in Side},
    "side": Side.INTERIOR,
    "interior": Side.INTERIOR,
    "street": Side.STREET,
    "exterior side": Side.STREET,
    "back": Side.REAR,
    "unknown": Side.UNKNOWN,
}
_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def _runs(parcel: Parcel) -> tuple[Outlines, list[Any]]:
    """The segments of each line, in order. A line ends at a corner, or where its label changes."""
    outlines = Outlines.of(shapely.from_wkb([parcel.wkb]))
    runs = []
    for line in dict.fromkeys(outlines.line.tolist()):
        members = np.flatnonzero(outlines.line == line)
        # A line may run past its ring's first vertex.
        members = np.roll(members, -1 - int(np.argmax(np.append(np.diff(members), 1.5))))
        labels = np.array([parcel.sides[n] for n in members])
        runs += np.split(members, np.flatnonzero(labels[1:] != labels[:-1]) + 1)
    return outlines, runs


def lines_of(parcel: Parcel) -> list[LotLine]:
    outlines, runs = _runs(parcel)
    lines = []
    streets = {n: line.street for line in parcel.across if line.street for n in line.segments}
    for number, run in enumerate(runs, 1):
        east, north = outlines.normal[run[0]]
        middle = int(run[len(run) // 2])
        points = [*outlines.degrees[run, :2].tolist(), outlines.degrees[run[-1], 2:].tolist()]
        lines.append(
            LotLine(
                number=number,
                side=Side(parcel.sides[run[0]]).label,
                feet=round(math.dist(outlines.feet[run[0], :2], outlines.feet[run[-1], 2:]), 1),
                faces=_COMPASS[round(math.atan2(north, east) / math.tau * 8) % 8],
                points=tuple((x, y) for x, y in points),
                beyond=Beyond(parcel.beyond[middle]).label if parcel.beyond else None,
                street=streets.get(middle),
            )
        )
    return lines


def corrected(parcel: Parcel, labels: str) -> Parcel:
    """`labels` changes some lines, as in "1=front,3=rear", or gives all of them, as in "FIRI" or "front,side,rear,side"."""
    _, runs = _runs(parcel)
    letters = np.array(list(parcel.sides))
    whole = labels.strip().upper()
    if re.fullmatch("[FRISU]+", whole) and len(whole) == len(letters) != len(runs):
        letters[:] = list(whole)
    else:
        for number, side in _changes(labels, len(runs)).items():
            letters[runs[number - 1]] = side.value
    sides = "".join(letters)
    facts = {name: fact for name, fact in parcel.facts.items() if name not in FACTS}
    facts |= measure_lot(shapely.from_wkb(parcel.wkb), sides)
    if Side.UNKNOWN in sides:
        facts[LOT_LINES_DOUBT] = "Some of the lot's lines are still unlabelled."
    return _surrounded(replace(parcel, sides=sides, facts=facts, supplied=(*parcel.supplied, "sides")))


def with_surroundings_of(joined: Parcel, parts: Sequence[Parcel], sources: Sequence[int]) -> Parcel:
    """A lot that is made of several. `sources` has, for each of its segments, a place in their joined `sides`."""
    if not all(part.beyond for part in parts):
        return joined
    lines, start = [], 0
    for part in parts:
        for line in part.across:
            if segments := tuple(n for n, source in enumerate(sources) if source - start in line.segments):
                # The neighbours that a part had may be the other parts.
                lines.append(replace(line, segments=segments, own_yard=None, neighbour_yards=None, attached=False))
        start += len(part.sides)
    beyond = "".join(part.beyond for part in parts)
    standing = shapely.union_all(shapely.from_wkb([part.footprint for part in parts]))
    footprint = None if standing.is_empty else shapely.normalize(standing).wkb
    return _surrounded(
        replace(joined, beyond="".join(beyond[n] for n in sources), across=tuple(lines), footprint=footprint)
    )


def _surrounded(parcel: Parcel) -> Parcel:
    """With the facts about its surroundings that follow from its present labels."""
    adjoins = adjoining(parcel.sides, parcel.across)
    stale = {"front_street", *adjoins, *(FACTS_AROUND if parcel.beyond else ())}
    facts = {name: fact for name, fact in parcel.facts.items() if name not in stale}
    facts |= {name: fact for name, fact in adjoins.items() if fact is not None}
    if parcel.beyond:
        normal = Outlines.of(shapely.from_wkb([parcel.wkb])).normal
        use, has_footprint = facts.get("existing_use"), parcel.footprint is not None
        facts |= facts_around(parcel.sides, parcel.beyond, parcel.across, normal, facts, use, has_footprint)
    return replace(parcel, facts=facts)


def _changes(labels: str, lines: int) -> dict[int, Side]:
    def refusal(why: str) -> InputError:
        mend = "Write them as in 1=front,3=rear; `groundline parcel show` numbers a lot's lines."
        return InputError("bad_sides", f"Cannot use the labels: {why} {mend}")

    items = [item.strip() for item in re.split("[,;]", labels.casefold()) if item.strip()]
    if "=" not in labels:
        items = list(items[0]) if len(items) == 1 and re.fullmatch("[frisu]+", items[0]) else items
        if len(items) != lines:
            raise refusal(f"the lot has {lines} lines, not {len(items)}.")
        items = [f"{number}={item}" for number, item in enumerate(items, 1)]
    changes = {}
    for item in items:
        number, _, name = (part.strip() for part in item.partition("="))
        if not (re.fullmatch("[0-9]{1,6}", number) and 1 <= int(number) <= lines):
            raise refusal(f"the lot's lines are numbered 1 to {lines}, and there is no line {number[:40]!r}.")
        if (side := _NAMES.get(re.sub(r"[\s_-]+", " ", name))) is None:
            hint = did_you_mean(name, _NAMES) or " Use front, rear, side, street side or unknown."
            raise refusal(f"there is no label {name[:40]!r}.{hint}")
        changes[int(number)] = side
    return changes
