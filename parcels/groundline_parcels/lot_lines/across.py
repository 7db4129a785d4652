"""What lies across each lot's lines: streets and alleys, party walls, and the yards of the buildings along the block."""

import math
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Across, Beyond
from groundline_parcels.linking import linked_groups
from groundline_parcels.lot_lines import exposure, sides
from groundline_parcels.lot_lines.exposure import Exposure
from groundline_parcels.lot_lines.frontage import MOST_FACES
from groundline_parcels.lot_lines.outlines import Floats, Ints, Outlines
from groundline_parcels.lot_lines.streets import NEXT_DOOR_FEET

ATTACHED_USES = ("row_house", "semi_detached")

_NEIGHBOUR_FEET = 100.0
_LEAST_WALL_FEET = 12.0
# A party wall has building on both sides of it for this far, which allows for footprints that are drawn a little off.
_THROUGH_WALL_FEET = np.array([-4.0, -2.0, 0.0, 2.0, 4.0])
_WALL_STEP_FEET = 4.0
_MOST_WALL_STEPS = 100


class Standing(NamedTuple):
    """What stands on each lot."""

    # Its `existing_use`, or None.
    uses: Sequence[str | None]
    # Its buildings as one shape, or None; and whether it is known to have none.
    footprints: Any
    is_bare: Any

    @staticmethod
    def unknown(count: int) -> "Standing":
        return Standing([None] * count, np.full(count, None), np.zeros(count, np.bool_))

    def moved(self, move: Callable[[Any], Any]) -> "Standing":
        return self._replace(footprints=move(self.footprints))


class Block(NamedTuple):
    """Labelled lots in one plane. All but the last have a row for each segment."""

    outlines: Outlines
    segments: Floats
    length: Floats
    seen: Exposure
    letters: sides.Letters
    # Which of its lot's frontages a segment is part of, or -1; and for each lot, which is the front.
    face: Ints
    front_face: Ints


def read_across(
    block: Block, names: Sequence[str], standing: Standing, has_centrelines: bool, lots: int
) -> tuple[str, list[tuple[Across, ...]]]:
    """A `Beyond` letter for every segment, and for each of the first `lots` its lines, the front first."""
    seen, lot = block.seen, block.outlines.lot
    houses = _largest_parts(standing.footprints)
    is_alley = (block.face < 0) & (seen.kind == (exposure.ALLEY if has_centrelines else exposure.PASSAGE))
    is_attached = np.array([use in ATTACHED_USES for use in standing.uses])
    is_shared = (block.face < 0) & (seen.kind == exposure.NEIGHBOUR)
    by_attached = is_shared & is_attached[lot] & is_attached[seen.neighbour] & (seen.neighbour >= 0)
    letters = np.full(len(lot), Beyond.OPEN.value, "S1")
    letters[is_shared] = Beyond.LOT.value
    letters[_party_walls(block, houses, is_shared)] = Beyond.PARTY_WALL.value
    letters[is_alley] = Beyond.ALLEY.value
    letters[block.face >= 0] = Beyond.STREET.value

    def way(piece: int) -> dict[str, Any]:
        street, width = int(seen.street[piece]), float(seen.gap[piece])
        is_on_it = street >= 0 and seen.kind[piece] != exposure.PASSAGE
        return {
            "street": names[street] or None if is_on_it else None,
            "width": round(width, 1) if 5 < width < math.inf else None,
        }

    found: list[list[Across]] = [[] for _ in range(lots)]
    frontages = _Frontages(block, houses, standing.is_bare)
    for n, (owner, segments, piece) in enumerate(frontages.lines.each(lots)):
        line = Across(segments=segments, **way(piece), **frontages.beside(n))
        found[owner].insert(0 if block.face[piece] == block.front_face[owner] else len(found[owner]), line)
    for owner, segments, piece in _Lines.of(block, is_alley, block.outlines.line).each(lots):
        found[owner].append(Across(segments=segments, **way(piece)))
    for owner, segments, _ in _Lines.of(block, by_attached, block.outlines.line).each(lots):
        found[owner].append(Across(segments=segments, attached=True))
    return letters.tobytes().decode(), [tuple(lines) for lines in found]


class _Lines(NamedTuple):
    """Segments gathered into lines, in the order of their lots."""

    block: Block
    members: Ints
    starts: Ints
    # For each member, its line; and for each line, its longest member.
    line: Ints
    piece: Ints

    @staticmethod
    def of(block: Block, some: Any, key: Ints) -> "_Lines":
        members = np.flatnonzero(some)
        members = members[np.argsort(key[members], kind="stable")]
        _, starts, line = np.unique(key[members], return_index=True, return_inverse=True)
        return _Lines(block, members, starts, line, members[np.lexsort((-block.length[members], line))[starts]])

    def each(self, lots: int) -> Iterator[tuple[int, tuple[int, ...], int]]:
        """A line's lot, its places in that lot's `sides`, and its longest segment."""
        outlines = self.block.outlines
        places = (self.members - outlines.starts[outlines.lot[self.members]]).tolist()
        bounds = [*self.starts.tolist(), len(places)]
        for n, (owner, piece) in enumerate(zip(outlines.lot[self.piece].tolist(), self.piece.tolist(), strict=True)):
            if owner < lots:
                yield owner, tuple(places[bounds[n] : bounds[n + 1]]), piece


class _Frontages:
    """Every lot's frontages, each linked to the next along its street."""

    def __init__(self, block: Block, houses: Any, is_bare: Any) -> None:
        lot, is_frontage = block.outlines.lot, (block.face >= 0) & (block.face < MOST_FACES)
        lines = self.lines = _Lines.of(block, is_frontage, lot * MOST_FACES + block.face)
        count = len(lines.starts)
        self._labels = block.letters[lines.piece].tolist()
        self._feet = np.bincount(lines.line, block.length[lines.members], count).tolist()
        self._is_bare = is_bare[lot[lines.piece]].tolist()
        following = _following(lines) if count else np.zeros(0, np.int64)
        linked, preceding = np.flatnonzero(following >= 0), np.full(count, -1)
        preceding[following[linked]] = linked
        self._links = following.tolist(), preceding.tolist()
        self._yards: list[float] = []
        if count and not shapely.is_missing(houses).all():
            edges = shapely.linestrings(block.segments[lines.members].reshape(-1, 2, 2))
            yards = np.minimum.reduceat(shapely.distance(edges, houses[lot[lines.members]]), lines.starts)
            self._yards = yards.round(1).tolist()
            # All that are linked lie along one side of a block.
            self._block = linked_groups(count, linked, following[linked]).tolist()
            self._fronts: dict[int, list[int]] = {}
            for n in np.flatnonzero(np.isfinite(yards) & (block.letters[lines.piece] == sides.FRONT)).tolist():
                self._fronts.setdefault(self._block[n], []).append(n)

    def beside(self, n: int) -> dict[str, Any]:
        """The fields of `Across` that tell of the lots along the same street."""
        labels = [self._labels[links[n]] for links in self._links if links[n] >= 0]
        known = sides.FRONT in labels or sides.UNKNOWN not in labels
        found: dict[str, Any] = {"fronted_beside": sides.FRONT in labels if known else None}
        if not self._yards:
            return found
        if not math.isnan(self._yards[n]):
            found["own_yard"] = self._yards[n]
        nearest = [yard for links in self._links for yard in self._next_building(n, links)]
        # A building that the layer lacks leaves the neighbours' yards unknown, and so does a lot beyond the layer.
        if not any(map(math.isnan, nearest)) and (nearest or "own_yard" in found or self._is_bare[n]):
            found["neighbour_yards"] = tuple(nearest)
        if others := [self._yards[other] for other in self._fronts.get(self._block[n], ()) if other != n]:
            found["block_yards"] = min(others), round(fmean(others), 1), max(others)
        return found

    def _next_building(self, start: int, links: list[int]) -> list[float]:
        n, passed = links[start], 0.0
        while n >= 0 and n != start and passed < _NEIGHBOUR_FEET:
            if not self._is_bare[n]:
                return [self._yards[n]]
            n, passed = links[n], passed + max(self._feet[n], 1.0)
        return []


def _following(lines: _Lines) -> Ints:
    """For each frontage, the other lot's that begins where it ends, or -1."""
    block = lines.block
    normal, lot = block.outlines.normal[lines.piece], block.outlines.lot[lines.piece]
    points, line = block.segments[lines.members].reshape(-1, 2), lines.line.repeat(2)
    order = np.lexsort((points[:, 1] * normal[line, 0] - points[:, 0] * normal[line, 1], line))
    begins = points[order[2 * lines.starts]]
    ends = points[order[np.append(2 * lines.starts[1:], len(order)) - 1]]
    one, other = shapely.STRtree(shapely.points(begins)).query(shapely.points(ends), "dwithin", NEXT_DOOR_FEET)
    fits = (lot[one] != lot[other]) & ((normal[one] * normal[other]).sum(axis=1) > 0.6)
    one, other = one[fits], other[fits]
    nearest_first = np.lexsort((other, np.hypot(*(ends[one] - begins[other]).T)))
    linked, first = np.unique(one[nearest_first], return_index=True)
    following = np.full(len(lot), -1)
    following[linked] = other[nearest_first[first]]
    return following


def _largest_parts(footprints: Any) -> Any:
    """The main building of each lot, as against its garage or shed."""
    parts, owner = shapely.get_parts(footprints, return_index=True)
    order = np.argsort(shapely.area(parts), kind="stable")
    largest = np.full(len(footprints), None)
    largest[owner[order]] = parts[order]
    return largest


def _party_walls(block: Block, houses: Any, is_shared: Any) -> Any:
    """The segments that run through a building which is the main one of both lots."""
    lot, other, line = block.outlines.lot, block.seen.neighbour, block.outlines.line
    built = ~shapely.is_missing(houses)
    tried = np.flatnonzero(is_shared & (other >= 0) & built[lot] & built[other])
    tried = tried[shapely.dwithin(houses[lot[tried]], houses[other[tried]], 1.0)]
    steps = np.clip(block.length[tried] / _WALL_STEP_FEET, 1, _MOST_WALL_STEPS).astype(np.int64)
    segment = tried.repeat(steps)
    share = (np.arange(len(segment)) - (np.cumsum(steps) - steps).repeat(steps) + 0.5) / steps.repeat(steps)
    points = block.segments[segment, :2] + share[:, None] * (block.segments[segment, 2:] - block.segments[segment, :2])
    # Two walls that are drawn a few inches apart are one.
    pairs = shapely.buffer(shapely.union(houses[lot[tried]], houses[other[tried]]), 0.5, quad_segs=1).repeat(steps)
    inside = np.ones(len(segment), np.bool_)
    for feet in _THROUGH_WALL_FEET:
        inside &= shapely.contains_xy(pairs, *(points + feet * block.outlines.normal[segment]).T)
    walled = np.bincount(line[segment], inside * block.length[segment] / steps.repeat(steps), line.max() + 1)
    return is_shared & (walled[line] >= _LEAST_WALL_FEET)
