"""Which gaps between lots are streets, and which street each is, from the lots' addresses and from one another.

A lot that is open on one side only must front there, so its address names that street for the lots beside and opposite.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.parcels import Street
from groundline_parcels.addresses import bare_street, is_alley_name, street_key, street_of
from groundline_parcels.compiled import compiled, compiled_part
from groundline_parcels.lot_lines import exposure
from groundline_parcels.lot_lines.exposure import ALLEY, GAP, NEIGHBOUR, OPEN, PASSAGE, STREET, Exposure
from groundline_parcels.lot_lines.grid import Grid, cell_of
from groundline_parcels.lot_lines.outlines import Floats, Ints, Outlines

# In place of a street's number: one whose name is not known, and none at all.
UNNAMED, NO_STREET = -1, -2

# A named way no wider than this is an alley, unless lots have their addresses on it.
_ALLEY_FEET = 22.0
_NARROWEST_LANE_FEET = 12.0
# A side street on which no lot has its address is known by its width alone.
_SIDE_STREET_FEET = 36.0
# How far along a street one lot's line speaks for another's.
_BESIDE_FEET, _OPPOSITE_FEET = 123.0, 63.0
# Frontages this far apart, as on either side of an alley, are still next door.
NEXT_DOOR_FEET = 29.0
_LEAST_LINE_FEET = 5.0
_MOST_BLOCKS = 8


class StreetNames(NamedTuple):
    """Streets by number: first the centrelines, those of one name sharing a number, and then those known by address."""

    names: list[str]
    # For each number: an `exposure` class of centreline, and whether it is a main street.
    classes: Ints
    principal: Any
    of_centreline: Ints
    # For each lot: the street of its address, or UNNAMED.
    of_address: Ints

    @staticmethod
    def of(streets: Sequence[Street], addresses: Sequence[str | None]) -> "StreetNames":
        keys = [(street_key(street.name) or n, street.alley) for n, street in enumerate(streets)]
        numbers = {key: n for n, key in enumerate(keys)}
        named = {
            key: n for (key, _), n in sorted(numbers.items(), key=lambda item: not item[0][1]) if isinstance(key, str)
        }
        named = {bare_street(key): n for key, n in named.items()} | named
        names, of_address = [street.name for street in streets], []
        classes = [_class_of(street) for street in streets]
        for written in (street_of(address) if address else "" for address in addresses):
            key = street_key(written)
            if key and key not in named and bare_street(key) not in named:
                named[key] = len(names)
                names.append(written)
                classes.append(exposure.ALLEY_LINE if is_alley_name(written) else exposure.STREET_LINE)
            of_address.append(named.get(key, named.get(bare_street(key), UNNAMED)))
        of_centreline = np.array([numbers[key] for key in keys], np.int64)
        # One more than there are names, so that UNNAMED picks a street that is neither an alley nor a main one.
        principal = np.zeros(len(names) + 1, np.bool_)
        principal[of_centreline[[street.principal for street in streets]]] = True
        classes.append(exposure.STREET_LINE)
        return StreetNames(names, np.array(classes), principal, of_centreline, np.array(of_address, np.int64))


def _class_of(street: Street) -> int:
    if not street.alley:
        return exposure.STREET_LINE
    return exposure.ALLEY_LINE if street.name else exposure.UNNAMED_LINE


class Witnesses(NamedTuple):
    """What the lots nearby say of each segment."""

    # The street that those which surely front beside or opposite it are on, or NO_STREET.
    street: Ints
    # How many of those lie next door to it.
    fronting_beside: Ints
    # How many lots with this lot's own street for their address have an open line beside it, and opposite it.
    addressed_beside: Ints
    addressed_opposite: Ints

    @staticmethod
    def silent(count: int) -> "Witnesses":
        return Witnesses(np.full(count, NO_STREET), *(np.zeros(count, np.int64) for _ in range(3)))


def find_streets(
    outlines: Outlines, segments: Floats, length: Floats, span: float, seen: Exposure, names: StreetNames
) -> Witnesses:
    """Settle in `seen` which narrow streets are alleys, and which gaps are streets."""
    lot, kind, lots = outlines.lot, seen.kind, len(names.of_address)
    has_centrelines, own = bool(len(names.of_centreline)), names.of_address[lot]
    is_an_address = np.bincount(names.of_address[names.of_address >= 0], minlength=len(names.classes)) > 0

    def lots_with(some: Any) -> Any:
        """For each segment, whether its lot has a line among `some`."""
        return (np.bincount(lot, length * some, lots) >= _LEAST_LINE_FEET)[lot]

    def make_street(some: Any, street: Any) -> None:
        kind[some], seen.street[some] = STREET, street[some]

    narrow = (kind == STREET) & (seen.gap > 2 * _LEAST_LINE_FEET) & (seen.gap <= _ALLEY_FEET)
    kind[narrow & ~is_an_address[seen.street]] = ALLEY
    seen.street_feet[kind == ALLEY] = np.inf

    wide = np.isin(kind, (STREET, GAP, OPEN))
    east, north = (np.bincount(lot, length * wide * outlines.normal[:, axis], lots) for axis in (0, 1))
    one_way = (np.hypot(east, north) > 0.85 * np.bincount(lot, length * wide, lots))[lot] & wide
    may_be_street = (kind == STREET) | (own >= 0) | ((kind == GAP) & (not has_centrelines))
    is_sure = one_way & may_be_street & lots_with(wide) & (names.classes[own] == exposure.STREET_LINE)
    sure_street = np.where(is_sure, np.where(kind == STREET, seen.street, own), NO_STREET)
    is_open = np.flatnonzero((kind != NEIGHBOUR) & (kind != ALLEY))
    heard = Witnesses.silent(len(kind))
    grid = Grid.of(segments[is_open], is_open, span)
    _hear(is_open, segments, outlines.normal, lot, own, seen, sure_street, grid, heard)

    # With centrelines, open land is a street only where addresses say so.
    named = (heard.street >= 0) | ((heard.street == UNNAMED) & (kind == GAP) & (not has_centrelines))
    if not has_centrelines:
        make_street(is_sure & (kind == GAP), own)
    make_street(named & (kind >= GAP), np.where(is_sure, own, heard.street))

    # An address that no line has yet accounted for. A centreline that no address matches may only be spelt otherwise.
    accounted = lots_with((kind == STREET) & ((seen.street == own) | ~is_an_address[seen.street]))
    has_street = lots_with(kind == STREET)
    is_lane = (kind == PASSAGE) & (seen.gap >= _NARROWEST_LANE_FEET) & ~lots_with(wide)
    support = 3 * heard.addressed_opposite + heard.addressed_beside
    may_be_own = (kind >= GAP) | is_lane
    may_be_own &= (own >= 0) & (names.classes[own] == exposure.STREET_LINE) & ~accounted & (length >= _LEAST_LINE_FEET)
    may_be_own &= (support > 0) | ((kind == GAP) & ~(has_street & has_centrelines))
    make_street(_best_face(outlines, np.where(may_be_own, 1.0 + support + (kind == GAP), 0.0)) & (kind >= PASSAGE), own)

    # A street that has no centreline runs on along its gap, from one block to the next.
    for _ in range(_MOST_BLOCKS):
        unmapped = (kind == STREET) & (seen.street >= len(names.of_centreline)) & (seen.gap < exposure.REACH_FEET)
        waiting = np.flatnonzero((kind == GAP) & (seen.gap >= _SIDE_STREET_FEET))
        further = Witnesses.silent(len(kind))
        _hear(
            waiting,
            segments,
            outlines.normal,
            lot,
            own,
            seen,
            np.where(unmapped, seen.street, NO_STREET),
            grid,
            further,
        )
        if not (further.street >= 0).any():
            break
        make_street(further.street >= 0, further.street)

    if not has_centrelines:
        # A gap at the back may be a stream or a railway, but one that meets the lot's street is a side street.
        east, north = (np.bincount(lot, length * (kind == STREET) * outlines.normal[:, axis], lots) for axis in (0, 1))
        facing = outlines.normal[:, 0] * east[lot] + outlines.normal[:, 1] * north[lot]
        behind = facing < -0.7 * np.hypot(east, north)[lot]
        make_street((kind == GAP) & (seen.gap >= _SIDE_STREET_FEET) & ~behind, np.full(len(kind), UNNAMED))
    return heard


def _best_face(outlines: Outlines, score: Floats) -> Any:
    """Each lot's segments that look the same way as its best one, unless one that looks another way is as good."""
    lot, lots = outlines.lot, len(outlines.starts) - 1
    best = np.lexsort((-score, lot))[outlines.starts[:-1]][lot]
    same_way = (outlines.normal * outlines.normal[best]).sum(axis=1) > 0.7
    has_rival = np.bincount(lot, ~same_way & (score >= score[best]), lots) > 0
    return same_way & (score[best] > 0) & ~has_rival[lot]


@compiled
def _hear(
    asking: Ints,
    segments: Floats,
    normal: Floats,
    lot: Ints,
    own: Ints,
    seen: Exposure,
    sure_street: Ints,
    grid: Grid,
    heard: Witnesses,
) -> None:
    # One more than the last segment that heard each, since a segment may lie in several cells.
    met_by = np.zeros(len(lot), np.int64)
    for n in asking:
        x, y = (segments[n, 0] + segments[n, 2]) / 2, (segments[n, 1] + segments[n, 3]) / 2
        half = math.hypot(segments[n, 2] - x, segments[n, 3] - y)
        reach, nearest, for_own, for_others = exposure.REACH_FEET + half, math.inf, 0.0, 0.0
        west, east = cell_of(grid, x - reach), cell_of(grid, x + reach)
        for row in range(cell_of(grid, y - reach), cell_of(grid, y + reach) + 1):
            for member in range(grid.starts[row * grid.across + west], grid.starts[row * grid.across + east + 1]):
                other = grid.owner[grid.members[member]]
                if lot[other] == lot[n] or met_by[other] == n + 1:
                    continue
                met_by[other] = n + 1
                ahead, aside = _offset(segments[other], x, y, normal[n, 0], normal[n, 1])
                aside = max(aside - half, 0.0)
                facing = normal[n, 0] * normal[other, 0] + normal[n, 1] * normal[other, 1]
                beside = facing > 0.8 and aside < _BESIDE_FEET and abs(ahead) < 12 + 0.2 * aside
                opposite = facing < -0.7 and aside < _OPPOSITE_FEET and 10 < ahead < min(seen.gap[n] + 25, reach - half)
                if not (beside or opposite):
                    continue
                if own[other] == own[n] and own[n] >= 0 and seen.kind[other] != STREET:
                    heard.addressed_beside[n] += beside
                    heard.addressed_opposite[n] += opposite
                street = sure_street[other]
                if street != NO_STREET:
                    heard.fronting_beside[n] += beside and aside < NEXT_DOOR_FEET
                    if street == own[n]:
                        for_own += 1 / (20 + aside)
                    else:
                        for_others += 1 / (20 + aside)
                        if aside < nearest:
                            heard.street[n], nearest = street, aside
        if for_own > for_others:
            heard.street[n] = own[n]


@compiled_part
def _offset(segment: Floats, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """How far ahead of a point, and how far to its side, the nearest part of a segment lies."""
    ax, ay, ex, ey = segment[0] - x, segment[1] - y, segment[2] - segment[0], segment[3] - segment[1]
    along = min(max(-(ax * ex + ay * ey) / max(ex * ex + ey * ey, 1e-12), 0.0), 1.0)
    px, py = ax + along * ex, ay + along * ey
    return px * dx + py * dy, abs(py * dx - px * dy)
