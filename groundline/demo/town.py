"""The invented neighbourhood of the `demo` bundle. `python -m groundline.demo.town` writes its layers.

Sixteen blocks, A to P, lie in four rows from the south-west. Each has a south face (lots 101 on, from the west) and a
north face (201 on). A face begins with lots of set widths, among them the golden parcels; the seed draws the rest.
"""

import json
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundline_jurisdictions.shipped import bundle_folder
from groundline_parcels.plane import feet_per_degree

Ring = list[tuple[float, float]]
Feature = dict[str, Any]

SEED = 30
# In the open Atlantic, so that nobody takes it for a place.
_ORIGIN = (-40.0, 30.0)
# Feet. The depths are not round, so that no lot's area sits exactly on a minimum.
_BLOCK, _STREET = 600, 60
_DEPTHS, _ALLEYS = (202, 122, 152, 152), (0, 16, 16, 16)
_STREETS = ("Alder Street", "Birch Street", "Cedar Street", "Dogwood Street", "Elm Street")
_AVENUES = ("First Avenue", "Second Avenue", "Third Avenue", "Fourth Avenue", "Fifth Avenue")


class Face(NamedTuple):
    district: str
    set_widths: tuple[int, ...]
    drawn_widths: tuple[int, ...]


_FACES = {
    "A": (Face("R-1", (130, 110, 80), (105, 120)), Face("R-2", (110, 95), (92, 100, 110))),
    "B": (Face("R-3", (90, 80), (78, 85, 95)), Face("R-4", (80, 65), (55, 62, 70))),
    "C": (Face("R-5", (70, 80, 100, 60), (52, 55, 60)), Face("R-5", (70, 90, 90, 60, 55), (45, 52, 60))),
    "D": (Face("R-5", (70, 60, 60, 60), (52, 60, 65)), Face("R-5A", (70, 55), (45, 52, 60))),
    "E": (Face("R-5A", (60, 52), (42, 52, 55)), Face("R-6", (60, 55, 120), (35, 44, 52))),
    "F": (Face("R-6", (36, 24, 40, 40), (22, 24, 28, 32)), Face("R-6", (52,), (22, 25, 30, 35, 52))),
    "G": (Face("R-7", (45, 32, 44), (26, 32, 36, 44)), Face("R-8", (40, 30, 56), (26, 30, 36))),
    "H": (Face("R-6", (62, 55, 55), (32, 44, 52)), Face("R-7", (80,), (32, 36, 44))),
    "I": (Face("R-43", (90, 120), (55, 70, 90)), Face("R-48", (80, 100), (45, 60, 80))),
    "J": (Face("R-53", (80, 90, 32), (45, 60, 80)), Face("R-53", (600,), ())),
    "K": (Face("R-63", (100, 60), (35, 45, 60)), Face("R-63", (70, 80, 80, 80), (35, 45, 60))),
    "L": (Face("R-73", (120, 120), (70, 90, 110)), Face("R-53", (80, 120, 80), (45, 60, 80))),
    "M": (Face("UB", (60, 50, 50), (30, 40, 50)), Face("B-1", (70, 120), (40, 50, 60))),
    "N": (Face("B-2", (120, 62, 180), (80, 110)), Face("B-2", (110, 110), (70, 90, 120))),
    "O": (Face("TOD-1", (120, 100), (60, 80, 110)), Face("R-48", (100,), (50, 70, 100))),
    "P": (Face("TOD-1", (70, 60), (40, 50, 60)), Face("PUD", (150, 150), (140, 160))),
}


def _box(west: float, south: float, east: float, north: float) -> Ring:
    return [(west, south), (east, south), (east, north), (west, north)]


# Lots that are no plain rectangle, in feet from block C's south-west corner. A lot with no outline is taken in by another.
_SHAPED: dict[str, Ring] = {
    # A flag lot, and the lot in front of it.
    "C-102": [(70, 0), (90, 0), (90, 110), (150, 110), (150, 202), (70, 202)],
    "C-151": _box(90, 0, 150, 110),
    # An L-shaped lot, and the landlocked lot in its crook.
    "C-103": [(150, 0), (250, 0), (250, 100), (190, 100), (190, 202), (150, 202)],
    "C-152": _box(190, 100, 250, 202),
    # A through lot.
    "C-104": _box(250, 0, 310, 404),
    "C-204": [],
}
# Zones drawn by block, in feet from its south-west corner. The first cuts into L-202, and grazes L-203.
_REZONED: dict[str, tuple[str, float, float]] = {"L": ("R-63", 150, 200.5)}
_OVERLAYS: tuple[tuple[str, str, Ring], ...] = (
    ("HISTORIC", "F", _box(-30, -30, 630, 290)),
    ("HISTORIC", "K", _box(-30, -30, 630, 160)),
    ("DESIGN", "H", _box(-30, -30, 630, 290)),
    ("TRANSIT", "K", _box(70, 160, 270, 350)),
    ("VIEW", "K", _box(150, 160, 230, 350)),
    ("GREEN", "H", _box(-30, -30, 117, 290)),
)
_EXCLUSIONS: tuple[tuple[str, str, Ring], ...] = (
    ("FLOODWAY", "D", [(130, 82), (190, 82), (630, 20), (630, 202), (130, 202)]),
    ("EASEMENT", "D", _box(95, 0, 105, 202)),
)


def _corner(block: str) -> tuple[float, float]:
    row, column = divmod(ord(block) - ord("A"), 4)
    return column * (_BLOCK + _STREET), _south_of(row)


def _south_of(row: int) -> float:
    return sum(2 * _DEPTHS[before] + _ALLEYS[before] + _STREET for before in range(row))


def _degrees(east: float, north: float) -> list[float]:
    """On the WGS84 ellipsoid, with lengths true along each parallel and the first meridian."""
    halfway = _ORIGIN[1] + north / feet_per_degree(_ORIGIN[1])[1] / 2
    latitude = _ORIGIN[1] + north / float(feet_per_degree(halfway)[1])
    longitude = _ORIGIN[0] + east / float(feet_per_degree(latitude)[0])
    return [round(longitude, 10), round(latitude, 10)]


def _polygon(block: str, ring: Ring, **properties: Any) -> Feature:
    west, south = _corner(block)
    points = [_degrees(west + x, south + y) for x, y in [*ring, ring[0]]]
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [points]}}


def _line(name: str, points: Ring) -> Feature:
    geometry = {"type": "LineString", "coordinates": [_degrees(*point) for point in points]}
    return {"type": "Feature", "properties": {"name": name}, "geometry": geometry}


def _widths(face: Face, draw: random.Random) -> list[int]:
    widths = list(face.set_widths)
    while face.drawn_widths and _BLOCK - sum(widths) >= max(face.drawn_widths) + min(face.drawn_widths):
        widths.append(face.drawn_widths[int(draw.random() * len(face.drawn_widths))])
    return [*widths, _BLOCK - sum(widths)] if face.drawn_widths else widths


def _parcel(id: str, ring: Ring, draw: random.Random) -> Feature:
    block, north_face = id[0], id[2] == "2"
    row, column = divmod(ord(block) - ord("A"), 4)
    area = sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)) / 2
    built = round(min(area * (0.15 + 0.25 * draw.random()), 9000))
    is_vacant = draw.random() <= 0.2 or id == "K-101"
    if is_vacant:
        built = 0
    land = round(0.4 * 14 * area * (0.85 + 0.3 * draw.random()))
    building = round(0.4 * 150 * built)
    return _polygon(
        block,
        ring,
        parcel_id=id,
        address=f"{200 * column + 100 + 2 * int(id[3:]) - north_face} {_STREETS[row + north_face]}",
        lot_sqft=area,
        land_value=land,
        building_value=building,
        total_value=land + building,
        building_sqft=built,
        year_built=1905 + int(100 * draw.random()) if built else None,
        # The town has no footprints, so its record says what they would: every building is detached, and none stands far back.
        party_walls=0,
        deeper_front_yard=0,
    )


def _parcels(draw: random.Random) -> Iterator[Feature]:
    rings = {}
    for index, (block, faces) in enumerate(_FACES.items()):
        depth, alley = _DEPTHS[index // 4], _ALLEYS[index // 4]
        for side, face in enumerate(faces):
            widths, south = _widths(face, draw), side * (depth + alley)
            for n, width in enumerate(widths):
                west = sum(widths[:n])
                rings[f"{block}-{side + 1}{n + 1:02}"] = _box(west, south, west + width, south + depth)
    return (_parcel(id, ring, draw) for id, ring in sorted((rings | _SHAPED).items()) if ring)


def _districts() -> Iterator[Feature]:
    west, east = -_STREET / 2, _BLOCK + _STREET / 2
    for index, (block, (south, north)) in enumerate(_FACES.items()):
        middle = _DEPTHS[index // 4] + _ALLEYS[index // 4] / 2
        top = 2 * middle + _STREET / 2
        yield _polygon(block, _box(west, -_STREET / 2, east, middle), district=south.district)
        spans: list[tuple[str, float, float]] = [(north.district, west, east)]
        if block in _REZONED:
            code, start, end = _REZONED[block]
            spans = [(north.district, west, start), (code, start, end), (north.district, end, east)]
        for code, start, end in spans:
            yield _polygon(block, _box(start, middle, end, top), district=code)


def _centrelines() -> Iterator[Feature]:
    xs = [column * (_BLOCK + _STREET) - _STREET / 2 for column in range(5)]
    ys = [_south_of(row) - _STREET / 2 for row in range(5)]
    yield from (_line(name, [(x, y) for x in xs]) for name, y in zip(_STREETS, ys, strict=True))
    yield from (_line(name, [(x, y) for y in ys]) for name, x in zip(_AVENUES, xs, strict=True))
    for row, alley in enumerate(_ALLEYS):
        if alley:
            yield _line("", [(x, _south_of(row) + _DEPTHS[row] + alley / 2) for x in xs])


def layers(seed: int = SEED) -> dict[str, str]:
    """GeoJSON text by file name, a feature to a line."""
    features = {
        "parcels": _parcels(random.Random(seed)),
        "districts": _districts(),
        "streets": _centrelines(),
        "overlays": (_polygon(block, ring, code=code) for code, block, ring in _OVERLAYS),
        "exclusions": (_polygon(block, ring, code=code) for code, block, ring in _EXCLUSIONS),
    }
    opening = '{"type":"FeatureCollection","description":"Invented: no real place","features":[\n'
    return {
        f"{name}.geojson": opening + ",\n".join(json.dumps(one, separators=(",", ":")) for one in each) + "\n]}\n"
        for name, each in features.items()
    }


if __name__ == "__main__":
    for name, text in layers().items():
        (bundle_folder("demo") / name).write_text(text, encoding="utf-8")
