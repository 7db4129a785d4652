"""Front, side, street side and rear, worked out for plain polygons from their neighbours, addresses and centrelines.

Ingest labels a city's lots with it, and the geometry service a user's own. It reads no store.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Across, Side, Street
from groundline_parcels.lot_lines import exposure, frontage, sides
from groundline_parcels.lot_lines.across import Block, Standing, read_across
from groundline_parcels.lot_lines.exposure import Exposure
from groundline_parcels.lot_lines.facts import ALONE, LANDLOCKED, OFF_THE_STREET, Facts, Finding
from groundline_parcels.lot_lines.grid import Grid
from groundline_parcels.lot_lines.outlines import Floats, Outlines, segments_of
from groundline_parcels.lot_lines.streets import StreetNames, find_streets
from groundline_parcels.lot_lines.surroundings import facts_around
from groundline_parcels.plane import feet_per_degree

# Less of a lot line than this says nothing of what lies beyond it.
_LEAST_FEET = 8.0
_NEAR_FEET = 100.0
# Far enough to label the lots across the street, and those along most of a block.
_CONTEXT_FEET = 450.0
# Land that so many lots with no street depend on is their common land.
_LEAST_SERVED = 3
_ENDS_UNLABELLED = str.maketrans(Side.FRONT + Side.REAR, Side.UNKNOWN * 2)


class Labelled(NamedTuple):
    sides: str
    facts: Facts
    beyond: str = ""
    across: tuple[Across, ...] = ()


def reach_in_degrees(latitude: float) -> Floats:
    """How far east and north of a lot its neighbours and streets can matter."""
    return _CONTEXT_FEET / feet_per_degree(min(abs(latitude), 89.0))


def label_lots(
    lots: Sequence[Any],
    neighbours: Sequence[Any],
    streets: Sequence[Street],
    addresses: Sequence[str | None],
    corner_front: str | Sequence[str] = "shortest",
    standing: Standing | None = None,
) -> list[Labelled]:
    """Shapes are in longitude and latitude, within a few miles of each other. No labels are returned for `neighbours`.

    `addresses` may go on to theirs. `corner_front` is one rule, or like `standing` has an entry for every shape.
    """
    shapes = np.array([*lots, *neighbours], dtype=object)
    outlines, standing = Outlines.of(shapes), standing or Standing.unknown(len(shapes))
    names = StreetNames.of(streets, [*addresses, *[None] * (len(shapes) - len(addresses))])
    rules = [corner_front] * len(shapes) if isinstance(corner_front, str) else corner_front
    length, plane = _lengths(outlines), _Plane.about(shapes[: len(lots)])
    segments = plane.segments(outlines.degrees)
    seen = _exposure(outlines, segments, plane, streets, names)
    _close_off_nested(shapes, outlines, seen)
    heard = find_streets(outlines, segments, length, plane.span, seen, names)
    kind, lot = seen.kind, outlines.lot

    def has(some: Any, feet: float = _LEAST_FEET) -> Any:
        return np.bincount(lot, length * some, len(shapes)) >= feet

    on_common_land = _on_common_land(outlines, seen, has((kind == exposure.STREET) | (kind >= exposure.GAP)))
    rule = np.array([sides.CORNER_RULES.index(each) for each in rules], np.int64)
    is_way = on_common_land | (kind == exposure.ALLEY) | (kind == exposure.PASSAGE)
    claims = sides.Claims(
        rule, names.of_address, heard.fronting_beside > 0, _importance(lot, seen, names, rule), is_way
    )
    letters, face = np.full(len(kind), sides.UNKNOWN, np.uint8), np.full(len(kind), -1)
    results = np.zeros((len(shapes), len(Finding._fields)))
    sides.label(outlines, length, seen, claims, False, letters, face, results)

    # Open land beside a lot means something only on a map that shows the lot's neighbours.
    may_be_street = seen.street_feet < _NEAR_FEET if streets else True
    unexplained = (kind >= exposure.GAP) & may_be_street & np.isin(letters, (sides.REAR, sides.INTERIOR))
    beside_open_land = has(unexplained, 3 * _LEAST_FEET) & has(kind == exposure.NEIGHBOUR)
    letters[results[lot, sides.TIED] > 0] = sides.UNKNOWN
    face[results[lot, sides.FOUND] == frontage.BY_ACCESS] = -1
    front_face = results[:, sides.FRONT_FACE].astype(np.int64)
    block = Block(outlines, segments, length, seen, letters, face, front_face)
    beyond, across = read_across(block, names.names, standing.moved(plane.shapes), bool(streets), len(lots))

    on_passage, enclosed, served = has(kind == exposure.PASSAGE), ~has(kind == exposure.OPEN), has(on_common_land)
    on_alley = has(kind == exposure.ALLEY) if streets else on_passage
    parts = shapely.get_num_geometries(shapes)
    lines = np.diff(np.maximum.reduceat(outlines.line, outlines.starts[:-1]), prepend=-1)
    starts, text = outlines.starts.tolist(), letters.tobytes().decode()
    labelled = []
    for n, finding in enumerate(map(Finding._make, results[: len(lots)].round(1).tolist())):
        own = slice(starts[n], starts[n + 1])
        labels = text[own]
        if finding.found == frontage.NOT_FOUND:
            facts = dict(LANDLOCKED if enclosed[n] else ALONE)
        elif finding.found == frontage.BY_ACCESS:
            facts = finding.measures() | OFF_THE_STREET | {"on_common_land": bool(served[n])}
            labels = labels.translate(_ENDS_UNLABELLED)
        else:
            facts = finding.measures() | finding.doubts(parts[n], lines[n], beside_open_land[n])
        # A narrow gap with no centreline may or may not be an alley.
        if on_alley[n] or (not on_passage[n] and (streets or enclosed[n])):
            facts["abuts_alley"] = bool(on_alley[n])
        has_footprint = standing.footprints[n] is not None
        facts |= facts_around(
            labels, beyond[own], across[n], outlines.normal[own], facts, standing.uses[n], has_footprint
        )
        labelled.append(Labelled(labels, facts, beyond[own], across[n]))
    return labelled


def measure_lot(shape: Any, labels: str) -> Facts:
    """The facts that follow from labels that someone has given to one lot."""
    outlines = Outlines.of(np.array([shape], dtype=object))
    letters, count = np.frombuffer(labels.encode(), np.uint8).copy(), len(labels)
    kind = np.where(np.isin(letters, (sides.FRONT, sides.STREET_SIDE)), exposure.STREET, exposure.NEIGHBOUR)
    # Fronts are on one street, and street sides on another.
    seen = Exposure.unseen(count)._replace(kind=kind, street=letters.astype(np.int64))
    nowhere, results = np.zeros(count, np.bool_), np.zeros((1, len(Finding._fields)))
    claims = sides.Claims(np.zeros(1, np.int64), np.full(1, -1), nowhere, np.zeros(count), nowhere)
    sides.label(outlines, _lengths(outlines), seen, claims, True, letters, np.full(count, -1), results)
    finding = Finding._make(results[0].round(1).tolist())
    if Side.FRONT not in labels or finding.found == frontage.NOT_FOUND:
        return {}
    return finding.measures() | ({"lot_type": "corner"} if Side.STREET in labels else {})


class _Plane(NamedTuple):
    """One plane for some lots and all that is near them, in feet from its south-west corner."""

    origin: Floats
    scale: Floats
    span: float

    @staticmethod
    def about(lots: Any) -> "_Plane":
        low, high = shapely.total_bounds(lots).reshape(2, 2)
        latitude = (low[1] + high[1]) / 2
        reach, scale = reach_in_degrees(latitude), feet_per_degree(latitude)
        return _Plane(low - reach, scale, float(((high - low + 2 * reach) * scale).max()))

    def segments(self, degrees: Floats) -> Floats:
        return (degrees - np.tile(self.origin, 2)) * np.tile(self.scale, 2)

    def shapes(self, shapes: Any) -> Any:
        return shapely.transform(shapes, lambda points: (points - self.origin) * self.scale)


def _exposure(
    outlines: Outlines, segments: Floats, plane: _Plane, streets: Sequence[Street], names: StreetNames
) -> Exposure:
    leftward = np.where(outlines.turn[:, None] > 0, segments, segments[:, [2, 3, 0, 1]])
    lines, owner = shapely.get_parts(
        shapely.from_wkb(np.array([s.wkb for s in streets], dtype=object)), return_index=True
    )
    centrelines, line = segments_of(lines)
    lot_grid = Grid.of(np.ascontiguousarray(leftward), outlines.lot, plane.span)
    street_grid = Grid.of(plane.segments(centrelines), names.of_centreline[owner[line]], plane.span)
    seen = Exposure.unseen(len(segments))
    exposure.expose(segments, outlines.normal, outlines.lot, lot_grid, street_grid, names.classes, seen)
    seen.kind[outlines.hole] = exposure.NEIGHBOUR
    return seen


def _close_off_nested(shapes: Any, outlines: Outlines, seen: Exposure) -> None:
    """A lot may be drawn on top of a larger one, such as a campus. What looks open around it is that lot's land."""
    outer, inner = shapely.STRtree(shapes).query(shapes)
    bounds = shapely.bounds(shapes) * [1, 1, -1, -1]
    within = (bounds[outer] < bounds[inner]).all(axis=1)
    outer, inner = outer[within], inner[within]
    covered = shapely.contains_xy(shapes[outer], *outlines.degrees[outlines.starts[inner], :2].T)
    for site, lot in zip(outer[covered].tolist(), inner[covered].tolist(), strict=True):
        own = np.arange(outlines.starts[lot], outlines.starts[lot + 1])
        middles = (outlines.degrees[own, :2] + outlines.degrees[own, 2:]) / 2
        beyond = middles + outlines.normal[own] * _LEAST_FEET / feet_per_degree(middles[:, 1])
        closed = own[(seen.kind[own] >= exposure.PASSAGE) & shapely.contains_xy(shapes[site], *beyond.T)]
        seen.kind[closed], seen.gap[closed], seen.neighbour[closed] = exposure.NEIGHBOUR, 0.0, site


def _on_common_land(outlines: Outlines, seen: Exposure, has_street: Any) -> Any:
    """The segments by which lots with no street touch land that serves several of them."""
    lots = len(has_street)
    touches = (seen.kind == exposure.NEIGHBOUR) & (seen.neighbour >= 0) & ~has_street[outlines.lot]
    pairs = np.unique(seen.neighbour[touches] * lots + outlines.lot[touches])
    area = outlines.areas()
    serves_several = np.bincount(pairs // lots, minlength=lots) >= _LEAST_SERVED
    return touches & serves_several[seen.neighbour] & (area[seen.neighbour] > 2 * area[outlines.lot])


def _importance(lot: Any, seen: Exposure, names: StreetNames, rule: Any) -> Floats:
    """A street's claim to be a lot's principal one: first its class, then the lot's address, then the businesses on it."""
    on_street = (seen.kind == exposure.STREET) & (seen.street >= 0)
    is_business = rule[lot] == sides.CORNER_RULES.index("principal")
    pairs = np.unique(seen.street[on_street & is_business] * len(rule) + lot[on_street & is_business])
    businesses = np.bincount(pairs // len(rule), minlength=len(names.classes))[seen.street]
    is_address = seen.street == names.of_address[lot]
    importance: Floats = on_street * (2.0 * names.principal[seen.street] + is_address + businesses / (1 + len(rule)))
    return importance


def _lengths(outlines: Outlines) -> Floats:
    """Along each segment's line, so that a zigzag from snapping adds nothing."""
    run = outlines.feet[:, 2:] - outlines.feet[:, :2]
    lengths: Floats = np.abs(run[:, 0] * outlines.normal[:, 1] - run[:, 1] * outlines.normal[:, 0])
    return lengths
