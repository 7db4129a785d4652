"""The usual lot of a `.parcel` file, whose lines meet end to end in one ring. All of those are built at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

# A polygon as WKB, and a `Side` letter for each of its segments.
Outline = tuple[bytes, str]
_Point = tuple[float, float]

# Checking a longer ring may take as long as mending it.
_MOST_VERTICES = 1_000


def plain_outlines(lots: Sequence[tuple[list[dict[str, Any]], Sequence[str]]]) -> list[Outline | None]:
    """Each lot is given as its line features and their sides. One that is not so plain has None."""
    rings = {n: ring for n, lot in enumerate(lots) if (ring := _ring(*lot))}
    outlines: list[Outline | None] = [None] * len(lots)
    if not rings:
        return outlines
    points = np.array([point for ring, _ in rings.values() for point in ring], np.float64)
    owner = np.repeat(np.arange(len(rings)), [len(ring) for ring, _ in rings.values()])
    on_earth: Any = (np.abs(points) <= (180, 90)).all(axis=1)
    edges = shapely.linearrings(np.where(on_earth[:, None], points, 0), indices=owner)
    shapes = shapely.polygons(edges)
    is_sound = shapely.is_valid(shapes) & (np.bincount(owner, ~on_earth) == 0)
    # Each ring begins at its least point, so its normal form differs at most in running the other way.
    found = zip(rings.items(), shapely.to_wkb(shapely.normalize(shapes)), shapely.is_ccw(edges), is_sound, strict=True)
    for (n, (_, sides)), wkb, is_reversed, sound in found:
        if sound:
            outlines[n] = wkb, sides[::-1] if is_reversed else sides
    return outlines


def _ring(features: list[dict[str, Any]], sides: Sequence[str]) -> tuple[list[_Point], str] | None:
    """Its points from the least one on, and a letter for the segment that leaves each."""
    try:
        lines = [[(x + 0.0, y + 0.0) for x, y in each["geometry"]["coordinates"]] for each in features]
        meeting: dict[_Point, list[int]] = {}
        for n, line in enumerate(lines):
            meeting.setdefault(line[0], []).append(n)
            meeting.setdefault(line[-1], []).append(n)
        points: list[_Point] = []
        letters, n, at = "", 0, lines[0][0]
        for _ in lines:
            line = lines[n] if lines[n][0] == at else lines[n][::-1]
            points += line[:-1]
            letters += sides[n] * (len(line) - 1)
            one, other = meeting[at := line[-1]]
            n = other if one == n else one
    except (LookupError, TypeError, ValueError, OverflowError):
        return None
    are_lines = all(each["geometry"].get("type") == "LineString" for each in features)
    if not (are_lines and at == lines[0][0] and 3 <= len(set(points)) == len(points) <= _MOST_VERTICES):
        return None
    first = points.index(min(points))
    return points[first:] + points[:first], letters[first:] + letters[:first]
