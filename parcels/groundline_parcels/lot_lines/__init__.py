"""Front, side, street side and rear, worked out for plain polygons from their neighbours and the street centrelines.

Ingest labels a city's lots with it, and the geometry service a user's own. It reads no store.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Side, Street
from groundline_parcels.addresses import bare_street, parse_address, street_key
from groundline_parcels.lot_lines import exposure, frontage, sides
from groundline_parcels.lot_lines.facts import ALONE, LANDLOCKED, Facts, Finding
from groundline_parcels.lot_lines.outlines import Floats, Ints, Outlines, segments_of
from groundline_parcels.plane import feet_per_degree

# Less of a lot line than this says nothing of what lies beyond it.
_LEAST_FEET = 8.0
_NEAR_FEET = 100.0


class Labelled(NamedTuple):
    sides: str
    facts: Facts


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
    number, addressed = _number_streets(streets, addresses)
    kind, street, street_feet = _exposure(outlines, len(lots), streets, number)
    length, rule = _lengths(outlines), sides.CORNER_RULES.index(corner_front)
    letters, results = np.full(len(kind), sides.UNKNOWN, np.uint8), np.zeros((len(lots), len(Finding._fields)))
    sides.label(outlines, length, kind, street, street_feet, addressed, rule, False, letters, results)

    def has(segments: Any, feet: float = _LEAST_FEET) -> Any:
        return np.bincount(outlines.lot[: len(kind)], length[: len(kind)] * segments, len(lots)) >= feet

    on_passage, enclosed = has(kind == exposure.PASSAGE), ~has(kind == exposure.OPEN)
    on_alley = has(kind == exposure.ALLEY) if streets else on_passage
    # Open land beside a lot means something only on a map that shows the lot's neighbours.
    unexplained = (kind >= exposure.GAP) & (street_feet < _NEAR_FEET) & np.isin(letters, (sides.REAR, sides.INTERIOR))
    beside_open_land = has(unexplained, 3 * _LEAST_FEET) & has(kind == exposure.NEIGHBOUR)
    parts = shapely.get_num_geometries(np.array(lots, dtype=object))
    lines = np.diff(np.maximum.reduceat(outlines.line, outlines.starts[:-1]), prepend=-1)
    starts, text = outlines.starts.tolist(), letters.tobytes().decode()
    labelled = []
    for n, finding in enumerate(map(Finding._make, results.round(1).tolist())):
        labels = text[starts[n] : starts[n + 1]]
        if finding.found == frontage.NOT_FOUND:
            facts = dict(LANDLOCKED if enclosed[n] else ALONE)
        else:
            facts = finding.measures() | finding.doubts(parts[n], lines[n], beside_open_land[n])
            if finding.tied:
                labels = Side.UNKNOWN * len(labels)
            elif finding.front_street >= 0 and (name := streets[int(finding.front_street)].name):
                facts["front_street"] = name
        # A narrow gap with no centreline may or may not be an alley.
        if on_alley[n] or (not on_passage[n] and (streets or enclosed[n])):
            facts["abuts_alley"] = bool(on_alley[n])
        labelled.append(Labelled(labels, facts))
    return labelled


def measure_lot(shape: Any, labels: str) -> Facts:
    """The facts that follow from labels that someone has given."""
    outlines, letters = Outlines.of(np.array([shape], dtype=object)), np.frombuffer(labels.encode(), np.uint8).copy()
    kind = np.where(np.isin(letters, (sides.FRONT, sides.STREET_SIDE)), exposure.STREET, exposure.NEIGHBOUR)
    results, nowhere = np.zeros((1, len(Finding._fields))), np.full(len(kind), np.inf)
    # Each line counts as a street of its own.
    sides.label(outlines, _lengths(outlines), kind, outlines.line, nowhere, np.full(1, -1), 0, True, letters, results)
    finding = Finding._make(results[0].round(1).tolist())
    if Side.FRONT not in labels or finding.found == frontage.NOT_FOUND:
        return {}
    return finding.measures() | ({"lot_type": "corner"} if Side.STREET in labels else {})


def _number_streets(streets: Sequence[Street], addresses: Sequence[str | None]) -> tuple[Ints, Ints]:
    """A number for each centreline, shared by those of one name; and the number of each address's street, or -1."""
    keys = [(street_key(street.name) or n, street.alley) for n, street in enumerate(streets)]
    numbers = {key: n for n, key in enumerate(keys)}
    named = {key: n for (key, alley), n in numbers.items() if isinstance(key, str) and not alley}
    named = {bare_street(key): n for key, n in named.items()} | named
    wanted = [parse_address(address).street if address else "" for address in addresses]
    addressed = [named.get(key, named.get(bare_street(key), -1)) for key in wanted]
    return np.array([numbers[key] for key in keys], np.int64), np.array(addressed, np.int64)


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
