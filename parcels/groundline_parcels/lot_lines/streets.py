"""Which gaps between lots are streets, and which street each is, from the lots' addresses and from one another.

A lot that is open on one side only must front there, so its address names that street for the lots beside and opposite.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.parcels import Street
from groundline_parcels.addresses import bare_street, is_alley_name, street_key, street_of
from groundline_parcels.compiled import compiled_in_place, compiled_part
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
_SIDE_STREET_FEET, _WIDEST_FEET = 36.0, 100.0
_CLIPPED_CORNER_FEET = 25.0
# A gap under this share of a street's usual width is not that street, unless more lots than this say that it is.
_NARROWER, _MOST_BACK_LOTS = 0.8, 2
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
    # How many those are, how many of them name this lot's own street, and how many lie next door to it.
    speaking: Ints
    agreeing: Ints
    fronting_beside: Ints
    # How many lots with this lot's own street for their address have an open line beside it, and opposite it.
    addressed_beside: Ints
    addressed_opposite: Ints

    @staticmethod
    def silent(count: int) -> "Witnesses":
        return Witnesses(np.full(count, NO_STREET), *(np.zeros(count, np.int64) for _ in range(5)))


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

    is_open = np.flatnonzero((kind != NEIGHBOUR) & (kind != ALLEY))
    grid = Grid.of(segments[is_open], is_open, span)

    def hear(asking: Any, speaking: Any, street: Any) -> Witnesses:
        heard, said = Witnesses.silent(len(kind)), np.where(speaking, street, NO_STREET)
        _hear(np.flatnonzero(asking), segments, outlines.normal, lot, own, seen, said, grid, heard, np.zeros_like(lot))
        return heard

    def facing_of(some: Any) -> tuple[Any, Any]:
        """For each segment, the sum of the outward normals of its lot's lines among `some`, weighted by length."""
        east, north = (np.bincount(lot, length * some * outlines.normal[:, axis], lots) for axis in (0, 1))
        return east[lot], north[lot]

    def all_one_way(some: Any) -> Any:
        east, north = facing_of(some)
        feet = np.hypot(east, north)
        # A narrow corner lot's long side outweighs its front, which is still as wide as the lot.
        aside = some & (outlines.normal[:, 0] * east + outlines.normal[:, 1] * north < 0.5 * feet)
        has_an_open_end = np.bincount(lot, length * aside, lots)[lot] * feet > 0.7 * outlines.areas()[lot]
        is_straight = feet > 0.85 * np.bincount(lot, length * some, lots)[lot]
        return some & lots_with(some) & is_straight & ~has_an_open_end

    wide, has_address = np.isin(kind, (STREET, GAP, OPEN)), (own >= 0) & (names.classes[own] == exposure.STREET_LINE)
    may_be_street = (kind == STREET) | (own >= 0) | ((kind == GAP) & (not has_centrelines))
    is_sure = all_one_way(wide) & may_be_street & (names.classes[own] == exposure.STREET_LINE)
    is_lane = (kind == PASSAGE) & (seen.gap >= _NARROWEST_LANE_FEET) & ~lots_with(wide)
    on_a_lane = all_one_way(is_lane) & has_address

    # A back lot opens on a court or an alley, and borrows its address from the street that the court leads to.
    by_address = (is_sure | on_a_lane) & has_address
    narrowest = _NARROWER * _usual_widths(by_address, own, seen.gap, len(names.classes))
    is_court = (kind != STREET) & (seen.gap < narrowest[own])
    is_back_lot = by_address & is_court & (hear(by_address & is_court, by_address, own).agreeing <= _MOST_BACK_LOTS)
    is_sure &= ~is_back_lot
    heard = hear((kind != NEIGHBOUR) & (kind != ALLEY), is_sure, np.where(kind == STREET, seen.street, own))

    # With centrelines, open land is a street only where addresses say so.
    named = (heard.street >= 0) | ((heard.street == UNNAMED) & (kind == GAP) & (not has_centrelines))
    aliases = (own * len(names.classes) + seen.street)[is_sure & (kind == STREET) & (own >= 0)]
    if not has_centrelines:
        make_street(is_sure & (kind == GAP), own)
    make_street(named & (kind >= GAP), np.where(is_sure, own, heard.street))
    # A street that is barely wide enough pinches here and there.
    make_street((heard.street >= 0) & (kind == PASSAGE) & (seen.gap > _ALLEY_FEET), heard.street)

    # An address that no line has yet accounted for. A centreline may be its street under another name.
    is_alias = np.isin(own * len(names.classes) + seen.street, aliases) & ~is_an_address[seen.street]
    accounted = lots_with((kind == STREET) & ((seen.street == own) | is_alias))
    like_a_street = (seen.gap >= _SIDE_STREET_FEET) & (seen.gap <= _WIDEST_FEET)
    support = 3 * heard.addressed_opposite + heard.addressed_beside
    may_be_own = ((kind >= GAP) | is_lane) & has_address & ~accounted & (length >= _LEAST_LINE_FEET)
    may_be_own &= (support > 0) | ((kind == GAP) & (like_a_street | ~(lots_with(kind == STREET) & has_centrelines)))
    may_be_own &= ~(is_court & lots_with(wide & ~is_court))
    found = _best_face(outlines, np.where(may_be_own, 1.0 + support + (kind == GAP), 0.0)) & (kind >= PASSAGE)
    make_street(found, own)

    # A street that has no centreline runs on along its gap, from one block to the next.
    for _ in range(_MOST_BLOCKS):
        unmapped = (kind == STREET) & (found | (seen.street >= len(names.of_centreline)))
        unmapped &= ~is_back_lot & ~(found & is_court) & np.isfinite(seen.gap)
        further = hear((kind == GAP) & (seen.gap >= _SIDE_STREET_FEET), unmapped, seen.street)
        if not (further.street >= 0).any():
            break
        make_street(further.street >= 0, further.street)

    if not has_centrelines:
        # A gap at the back may be a stream or a railway, but one that meets the lot's street is a side street.
        east, north = facing_of(kind == STREET)
        behind = outlines.normal[:, 0] * east + outlines.normal[:, 1] * north < -0.7 * np.hypot(east, north)
        # So is a lane that is wider than an alley, if it is the only way to several lots and is their address.
        may_be_lane = (kind == PASSAGE) & (seen.gap > _ALLEY_FEET)
        lane = hear(may_be_lane, on_a_lane & ~is_back_lot, own)
        is_side = ((kind == GAP) | (lane.speaking > 1)) & ~behind
        meets = _joined(outlines, is_side | (length < _CLIPPED_CORNER_FEET), kind == STREET)
        is_only_way = ~lots_with(kind == STREET) & (seen.gap >= _SIDE_STREET_FEET)
        make_street(is_side & (meets | is_only_way), np.maximum(lane.street, UNNAMED))
    return heard


def _usual_widths(some: Any, street: Ints, gap: Floats, count: int) -> Floats:
    """For each street, the median gap in front of the segments among `some` that are on it."""
    counted = np.flatnonzero(some & np.isfinite(gap))
    counted = counted[np.lexsort((gap[counted], street[counted]))]
    streets, first, lines = np.unique(street[counted], return_index=True, return_counts=True)
    widths = np.zeros(count)
    widths[streets] = gap[counted[first + lines // 2]]
    return widths


def _joined(outlines: Outlines, some: Any, to: Any) -> Any:
    """The segments among `some` that lead unbroken along their lot's boundary to one among `to`."""
    first, last, unbroken = outlines.starts[:-1], outlines.starts[1:] - 1, some | to
    begins = ~unbroken
    begins[first] = True
    run = np.cumsum(begins)
    reaches = np.bincount(run, to) > 0
    # A boundary's last run goes on into its first.
    closed = unbroken[first]
    ends = run[first[closed]], run[last[closed]]
    reaches[ends[0]] = reaches[ends[1]] = reaches[ends[0]] | reaches[ends[1]]
    return some & reaches[run]


def _best_face(outlines: Outlines, score: Floats) -> Any:
    """Each lot's segments that look the same way as its best one, unless one that looks another way is as good."""
    lot, lots = outlines.lot, len(outlines.starts) - 1
    best = np.lexsort((-score, lot))[outlines.starts[:-1]][lot]
    same_way = (outlines.normal * outlines.normal[best]).sum(axis=1) > 0.7
    has_rival = np.bincount(lot, ~same_way & (score >= score[best]), lots) > 0
    return same_way & (score[best] > 0) & ~has_rival[lot]


@compiled_in_place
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
    met_by: Ints,
) -> None:
    """`met_by` is one more than the last segment that heard each, since a segment may lie in several cells."""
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
                    heard.speaking[n] += 1
                    if street == own[n]:
                        heard.agreeing[n] += 1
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
