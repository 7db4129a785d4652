"""The facts that follow from a lot's labels and from what lies across its lines. A change of labels changes them."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from groundline_contracts.base import Scalar
from groundline_contracts.parcel_facts import SURROUNDINGS
from groundline_contracts.parcels import Across, Beyond, Side
from groundline_parcels.lot_lines.facts import Facts
from groundline_parcels.lot_lines.outlines import Floats

FACTS_AROUND = frozenset({*SURROUNDINGS, "existing_front_yard", "party_walls_low", "party_walls_high"})

_FRONT, _REAR, _INTERIOR, _STREET_SIDE, _UNKNOWN = (side.value for side in Side)
_Found = dict[str, Scalar | None]


def facts_around(
    labels: str, beyond: str, across: Sequence[Across], normal: Floats, known: Facts, use: object, has_footprint: bool
) -> Facts:
    """`normal` points out of each segment, `known` says whether the lot abuts an alley, and `use` is its existing one."""
    found: _Found = {}
    streets: dict[str, Across] = {}
    alleys: dict[str, Across] = {}
    for line in reversed(across):
        middle = line.segments[len(line.segments) // 2]
        if line.adjoins or line.attached:
            continue
        (streets if beyond[middle] == Beyond.STREET else alleys)[labels[middle]] = line
    if front := streets.get(_FRONT):
        found |= _along_the_front(front)
    if side := streets.get(_STREET_SIDE):
        found |= {"side_street": side.street, "side_street_width": side.width, "reversed_corner": side.fronted_beside}
        found["side_street_front_yard"] = min(side.neighbour_yards or (), default=None)
    elif _UNKNOWN not in labels and _STREET_SIDE not in labels:
        found["reversed_corner"] = False
    if "abuts_alley" in known and not (alleys and _UNKNOWN in labels):
        found |= {"alley_at_rear": _REAR in alleys, "alley_at_side": _INTERIOR in alleys}
    if alleys:
        found["alley_width"] = min(filter(None, (line.width for line in alleys.values())), default=None)
    if use or has_footprint:
        found |= _party_walls(labels, beyond, across, normal, use, has_footprint)
    return {name: fact for name, fact in found.items() if fact is not None}


def adjoining(labels: str, across: Iterable[Across]) -> dict[str, bool | None]:
    """The bundle's `adjoins` facts whose districts lie beyond some line. One is unknown where that line is unlabelled."""
    beside: dict[tuple[str, str], set[str]] = {}
    for line in across:
        for fact in line.adjoins.items():
            beside.setdefault(fact, set()).update(labels[n] for n in line.segments)
    return {name: _has_label(found, wanted) for (name, wanted), found in beside.items()}


def _has_label(found: set[str], wanted: str) -> bool | None:
    if found & set(wanted):
        return True
    return None if _UNKNOWN in found else False


def _along_the_front(front: Across) -> _Found:
    found: _Found = {"front_street": front.street, "front_street_width": front.width}
    found["existing_front_yard"] = front.own_yard
    if front.neighbour_yards is not None:
        found["neighbours_built"] = len(front.neighbour_yards)
    if yards := front.neighbour_yards:
        found["neighbour_front_yard"] = round(fmean(yards), 1)
        found |= {"neighbour_front_yard_min": min(yards), "neighbour_front_yard_max": max(yards)}
    if front.block_yards:
        found |= {
            f"block_front_yard_{end}": feet for end, feet in zip(("min", "mean", "max"), front.block_yards, strict=True)
        }
    return found


def _party_walls(
    labels: str, beyond: str, across: Sequence[Across], normal: Floats, use: object, has_footprint: bool
) -> _Found:
    """From the footprints; or else as far as the records of the lot and its neighbours settle it."""
    if use not in ("row_house", "semi_detached") and Beyond.PARTY_WALL not in beyond:
        return {"party_walls": 0} if has_footprint or use in ("detached", "vacant") else {}
    walls = _hands(labels, normal, (n for n, letter in enumerate(beyond) if letter == Beyond.PARTY_WALL))
    if not walls:
        walls = _hands(labels, normal, (n for line in across if line.attached for n in line.segments))
        if len(walls) != 1:
            # Between two attached houses, this one may still be the end of its own row.
            by_use: dict[object, _Found] = {
                "semi_detached": {"party_walls": 1},
                "row_house": {"party_walls_low": 1, "party_walls_high": 2},
            }
            return by_use.get(use, {"party_walls": 0} if _UNKNOWN not in labels else {})
    return {"party_walls": len(walls), "party_side": min(walls) if len(walls) == 1 and _FRONT in labels else None}


def _hands(labels: str, normal: Floats, segments: Iterable[int]) -> set[str]:
    """On which sides of the lot, seen from its front, these segments lie."""
    east, north = normal[max(labels.find(_FRONT), 0) if _FRONT in labels else max(labels.find(_UNKNOWN), 0)].tolist()
    rightward = (north * -normal[n, 0] + east * normal[n, 1] for n in segments if labels[n] == _INTERIOR)
    return {"right" if share > 0 else "left" for share in rightward if abs(share) > 0.5}
