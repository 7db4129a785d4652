"""Front, side, street side and rear, worked out for plain polygons from their neighbours and the street centrelines.

Ingest labels a city's lots with it, and the geometry service a user's own. It reads no store.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import LOT_LINES_DOUBT, Side, Street
from groundline_runtime.addresses import bare_street, parse_address, street_key
from groundline_runtime.lot_lines import exposure, frontage, sides
from groundline_runtime.lot_lines.outlines import Floats, Ints, Outlines, feet_per_degree, segments_of

# Every fact that labelling may give a lot.
MEASURES = ("lot_frontage", "lot_width", "lot_depth")
FACTS = frozenset(
    {"lot_type", "lot_street_frontage", "abuts_alley", "front_street", LOT_LINES_DOUBT}
    | {name + end for name in MEASURES for end in ("", "_low", "_high")}
)

_DOUBTS = {
    frontage.BY_NEAREST_STREET: "No centreline runs along the lot, so its front is the line nearest to a street.",
    frontage.BY_GAP: "No centreline is near the lot, so its front is where it faces a gap between lots.",
}
_TIED = "The lot is on a corner, and the map does not settle which frontage is its front."
_LANDLOCKED = "The lot touches no street, so which line is its front is not known."
_ALONE = "No street or neighbour is mapped near the lot, so its lines are not labelled."
_IN_PARTS = "The lot is in several parts, so its width and depth are rough."
_IRREGULAR = "The lot has so many lines that its rear, width and depth are rough."
_MOST_PLAIN_LINES = 16
_ALLEY_FEET = 8.0


class Labelled(NamedTuple):
    sides: str
    facts: dict[str, Scalar]


def reach_in_degrees(latitude: float) -> Floats:
    """How far east and north of a lot its neighbours and streets can matter."""
    return (exposure.REACH_FEET + 10) / feet_per_degree(min(abs(latitude), 89.0))


def label_lots(
    lots: Sequence[Any],
    neighbours: Sequence[Any],
    streets: Sequence[Street],
    addresses: Sequence[str | None],
    corner_front: str = "shortest",
) -> list[Labelled]:
    """Shapes are in longitude and latitude, within a few miles of each other. `neighbours` are not labelled."""
    outlines = Outlines.of(np.array([*lots, *neighbours], dtype=object))
    # Segments of one street share a number; each unnamed one has its own.
    keys = [(street_key(street.name) or n, street.alley) for n, street in enumerate(streets)]
    numbers = {key: n for n, key in enumerate(keys)}
    kind, street, street_feet = _exposure(
        outlines, len(lots), streets, np.array([numbers[key] for key in keys], np.int64)
    )
    named = {key: n for (key, alley), n in numbers.items() if isinstance(key, str) and not alley}
    named = {bare_street(key): n for key, n in named.items()} | named
    wanted = [parse_address(address).street if address else "" for address in addresses]
    addressed = [named.get(key, named.get(bare_street(key), -1)) for key in wanted]
    letters = np.full(len(kind), sides.UNKNOWN, np.uint8)
    length, results = _lengths(outlines), np.zeros((len(lots), 8))
    rule = sides.CORNER_RULES.index(corner_front)
    sides.label(
        outlines, length, kind, street, street_feet, np.array(addressed, np.int64), rule, False, letters, results
    )

    def share_facing(*kinds: int) -> Any:
        return np.bincount(outlines.lot[: len(kind)], length[: len(kind)] * np.isin(kind, kinds), len(lots))

    on_alley = share_facing(exposure.ALLEY, *(() if streets else (exposure.PASSAGE,))) >= _ALLEY_FEET
    may_be_alley = share_facing(exposure.PASSAGE) >= _ALLEY_FEET
    enclosed = share_facing(exposure.OPEN) < _ALLEY_FEET
    starts, text = outlines.starts.tolist(), letters.tobytes().decode()
    lines = (
        np.maximum.reduceat(outlines.line, outlines.starts[:-1])
        - np.minimum.reduceat(outlines.line, outlines.starts[:-1])
        + 1
    )
    in_parts = shapely.get_num_geometries(np.array(lots, dtype=object)) > 1
    labelled = []
    for n, result in enumerate(results.round(1).tolist()):
        labels, found = text[starts[n] : starts[n + 1]], int(result[sides.FOUND])
        facts: dict[str, Scalar]
        if found == frontage.NOT_FOUND:
            landlocked: dict[str, Scalar] = {"lot_type": "landlocked", "lot_frontage": 0.0, "lot_street_frontage": 0.0}
            facts = landlocked | {LOT_LINES_DOUBT: _LANDLOCKED} if enclosed[n] else {LOT_LINES_DOUBT: _ALONE}
        else:
            facts = _measures(result)
            rough = _IN_PARTS if in_parts[n] else _IRREGULAR if lines[n] > _MOST_PLAIN_LINES else None
            if doubt := _TIED if result[sides.TIED] else _DOUBTS.get(found, rough):
                facts |= _ranges(result) | {LOT_LINES_DOUBT: doubt}
            if result[sides.TIED]:
                labels = Side.UNKNOWN * len(labels)
            elif result[sides.FRONT_STREET] >= 0 and (name := streets[int(result[sides.FRONT_STREET])].name):
                facts["front_street"] = name
        # A narrow gap with no centreline may or may not be an alley.
        if on_alley[n] or (not may_be_alley[n] and (streets or enclosed[n])):
            facts["abuts_alley"] = bool(on_alley[n])
        labelled.append(Labelled(labels, facts))
    return labelled


def measure_lot(shape: Any, labels: str) -> dict[str, Scalar]:
    """The facts that follow from labels that someone has given."""
    outlines, letters = Outlines.of(np.array([shape], dtype=object)), np.frombuffer(labels.encode(), np.uint8).copy()
    kind = np.where(np.isin(letters, (sides.FRONT, sides.STREET_SIDE)), exposure.STREET, exposure.NEIGHBOUR)
    # Each line counts as a street of its own.
    results, nowhere = np.zeros((1, 8)), np.full(len(kind), np.inf)
    sides.label(outlines, _lengths(outlines), kind, outlines.line, nowhere, np.full(1, -1), 0, True, letters, results)
    if Side.FRONT not in labels or results[0, sides.FOUND] == frontage.NOT_FOUND:
        return {}
    return _measures(results[0].round(1).tolist()) | ({"lot_type": "corner"} if Side.STREET in labels else {})


def _exposure(outlines: Outlines, lots: int, streets: Sequence[Street], number: Ints) -> tuple[Ints, Ints, Floats]:
    count = outlines.starts[lots]
    points = outlines.degrees[:count, :2]
    latitude = float(points[:, 1].mean())
    origin, scale = np.tile(points.min(axis=0) - reach_in_degrees(latitude), 2), np.tile(feet_per_degree(latitude), 2)
    segments = (outlines.degrees - origin) * scale
    span = float(segments[:count].max()) + exposure.REACH_FEET
    leftward = np.where(outlines.turn[:, None] > 0, segments, segments[:, [2, 3, 0, 1]])
    lines, owner = shapely.get_parts(
        shapely.from_wkb(np.array([s.wkb for s in streets], dtype=object)), return_index=True
    )
    centrelines, line = segments_of(lines)
    kind, street, feet = np.zeros(count, np.int64), np.full(count, -1), np.full(count, np.inf)
    exposure.expose(
        segments,
        outlines.normal,
        outlines.lot,
        exposure.Grid.of(np.ascontiguousarray(leftward), outlines.lot, span),
        exposure.Grid.of((centrelines - origin) * scale, number[owner[line]], span),
        np.array([s.alley for s in streets], np.int64),
        kind,
        street,
        feet,
    )
    kind[outlines.hole[:count]] = exposure.NEIGHBOUR
    return kind, street, feet


def _lengths(outlines: Outlines) -> Floats:
    """Along each segment's line, so that a zigzag from snapping adds nothing."""
    run = outlines.feet[:, 2:] - outlines.feet[:, :2]
    lengths: Floats = np.abs(run[:, 0] * outlines.normal[:, 1] - run[:, 1] * outlines.normal[:, 0])
    return lengths


def _measures(result: list[float]) -> dict[str, Scalar]:
    return {
        "lot_type": sides.LOT_TYPES[int(result[sides.TYPE])],
        "lot_frontage": result[sides.FRONTAGE],
        "lot_street_frontage": result[sides.ALL_FRONTAGE],
        "lot_width": result[sides.WIDTH],
        "lot_depth": result[sides.DEPTH],
    }


def _ranges(result: list[float]) -> dict[str, Scalar]:
    """With another line for the front, width and depth would change places. A guessed street may be none."""
    low, high = sorted((result[sides.WIDTH], result[sides.DEPTH]))
    ranges: dict[str, Scalar] = {
        "lot_width_low": low,
        "lot_width_high": high,
        "lot_depth_low": low,
        "lot_depth_high": high,
    }
    front = result[sides.FRONTAGE]
    if result[sides.FOUND] != frontage.BY_CENTRELINE:
        ranges |= {"lot_frontage_low": 0.0, "lot_frontage_high": front}
    elif result[sides.TIED]:
        ranges |= {
            "lot_frontage_low": front,
            "lot_frontage_high": max(front, round(result[sides.ALL_FRONTAGE] - front, 1)),
        }
    return ranges
