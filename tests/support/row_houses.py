"""An invented neighbourhood of narrow lots, written as Richmond publishes its layers, with their faults.

Blocks lie on a turned grid. Each has two faces of lots 14 to 35 ft wide, back to back across an alley; some have a
cross alley, shallow lots that face the side street, and a carriage house with no street at all.
"""

import random
import shutil
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pyogrio
import shapely
from shapely import affinity

from tests.support.maps import on_earth

STATE_PLANE = "EPSG:2284"
_LENGTH, _STREET, _ALLEY, _TURN = 420, 60, 15, 37
_DEPTHS = (110, 135, 95, 150)
# By row of blocks, from the south. The two business districts hold shops, and a few houses that they no longer permit.
_DISTRICTS = (
    ("R-6", "R-6", "R-6", "R-7"),
    ("R-6", "R-6", "R-48", "R-63"),
    ("R-6", "R-6", "R-8", "UB-PO3"),
    ("R-6", "R-53", "RO-2", "B-3"),
)
# LandUse, Property_1 and how common it is.
_HOMES = (
    ("Single Family", "R Two Story", 74),
    ("Duplex (2 Family)", "R Two Family Converted", 12),
    ("Multi-Family", "R Apartment 5-11 Units", 6),
    ("Vacant", "R Single Family Vacant", 4),
    ("Commercial", "B General Retail/Service", 2),
    ("Institutional", "B Religious/Church/Synagogue", 1),
)
_SHOPS = (
    ("Commercial", "B General Retail/Service", 55),
    ("Mixed-Use", "B Mixed Use", 20),
    ("Office", "B General Office", 12),
    ("Vacant", "B Commercial Vacant Land", 8),
    ("Single Family", "R Two Story", 5),
)
_WIDTHS, _WIDTH_WEIGHTS = (14, 15.6, 17, 18, 20, 22, 24, 25, 28, 30, 35, 50), (1, 4, 6, 9, 14, 14, 10, 10, 8, 8, 4, 3)


def write_row_houses(folder, seed=1, footprints=False, streets=True):
    """Returns each lot's cells by its id, with `kind`, which no layer holds."""
    town = _Town(random.Random(seed))
    south = 0
    for depth, codes in zip(_DEPTHS, _DISTRICTS, strict=True):
        for column, code in enumerate(codes):
            town.block(column * (_LENGTH + _STREET), south, depth, code)
        town.line(
            "Centerlines",
            (-_STREET, south - _STREET / 2),
            (4 * (_LENGTH + _STREET), south - _STREET / 2),
            f"{depth}th St",
        )
        south += 2 * depth + _ALLEY + _STREET
    town.line(
        "Centerlines", (-_STREET, south - _STREET / 2), (4 * (_LENGTH + _STREET), south - _STREET / 2), "Cemetery Rd"
    )
    for column, name in enumerate(("Ash", "Beech", "Cherry", "Damson", "Elder")):
        x = column * (_LENGTH + _STREET) - _STREET / 2
        town.line("Centerlines", (x, -_STREET), (x, south - _STREET / 2), f"N {name} Ave")
    town.cemetery(south)
    wanted = ["Parcels", "ZoningDistricts", *["Centerlines"] * streets, *["Structures"] * footprints]
    for name in wanted:
        # One layer is labelled as longitude and latitude, and holds feet.
        _write_zipped(folder, name, town.layers[name], "EPSG:4326" if name == "ZoningDistricts" else STATE_PLANE)
    return town.lots


class _Town:
    def __init__(self, chance):
        self.chance, self.layers, self.lots, self.blocks = chance, defaultdict(list), {}, 0

    def line(self, layer, start, end, name="", kind=1):
        self.layers[layer].append((shapely.LineString([start, end]), {"FullName": name, "StreetType": kind}))

    def block(self, west, south, depth, code):
        self.blocks += 1
        east, north, middle = west + _LENGTH, south + 2 * depth + _ALLEY, south + depth + _ALLEY / 2
        # A district's edge is drawn by another hand, so some graze the last lot of the block before.
        graze = _STREET / 2 + 0.4 if self.blocks % 3 == 0 and west else 0
        zone = shapely.box(west - _STREET / 2 - graze, south - _STREET / 2, east + _STREET / 2, north + _STREET / 2)
        self.layers["ZoningDistricts"] = [
            (shape.difference(zone), cells) for shape, cells in self.layers["ZoningDistricts"]
        ]
        self.layers["ZoningDistricts"].append((zone, {"Name": code}))
        name = {1: "Walnut Al", 6: "Scuffle Lane", 9: "Sidewalk Al", 11: "Mews Pl"}.get(self.blocks, "")
        has_end = self.blocks % 2 == 0
        start = west + 75 + _ALLEY if has_end else west
        self.line(
            "Centerlines",
            (start - _ALLEY / 2 if has_end else west - _STREET / 2, middle),
            (east + _STREET / 2, middle),
            name,
            4,
        )
        kinds = _SHOPS if code[0] in "BU" else _HOMES
        if has_end:
            self.line(
                "Centerlines",
                (start - _ALLEY / 2, south - _STREET / 2),
                (start - _ALLEY / 2, north + _STREET / 2),
                "",
                4,
            )
            self.face((west, north), (0, -1), north - south, 75, kinds)
        self.face((start, south), (1, 0), east - start, depth, kinds, carriage_house=self.blocks % 4 == 1)
        self.face((east, north), (-1, 0), east - start, depth, kinds)

    def face(self, origin, direction, length, depth, kinds, carriage_house=False):
        """Lots along a street, from `origin`. They lie to the left of `direction`."""
        dx, dy = direction
        placed = [dx, -dy, dy, dx, *origin]
        edges = [0.0]
        while length - edges[-1] > 45:
            # Houses were built a few at a time, so neighbours are alike.
            width = self.chance.choices(_WIDTHS, _WIDTH_WEIGHTS)[0]
            edges += [
                at for n in range(1, self.chance.randint(2, 5)) if (at := edges[-1] + n * width) < length - 18
            ] or [length]
        edges = sorted({*edges, length})
        yard = self.chance.choice((0, 6, 10, 14, 22))
        for number, (left, right) in enumerate(pairwise(edges)):
            use, finer, _ = self.chance.choices(kinds, [kind[2] for kind in kinds])[0]
            back = depth - 30 if carriage_house and number == 4 else depth
            if back < depth:
                self.lot(
                    affinity.affine_transform(shapely.box(left, back, right, depth), placed),
                    "Vacant",
                    "R Garage",
                    "alley only",
                )
            outline = shapely.Polygon([(left, 0), (right, 0), (right, back / 2), (right, back), (left, back)])
            kind = "corner" if left == 0 or right == length else "inner"
            self.lot(affinity.affine_transform(outline, placed), use, finer, kind, width=right - left)
            if use != "Vacant":
                gap = 0 if right - left < 24 else 3
                house = shapely.box(left + gap, yard, right - gap, min(yard + 55, back - 5))
                self.layers["Structures"].append(
                    (affinity.affine_transform(house, placed), {"OBJECTID": len(self.lots)})
                )

    def cemetery(self, south):
        self.lot(shapely.box(0, south, 1800, south + 900), "Public-Open Space", "B Cemetery", "cemetery")
        self.layers["ZoningDistricts"].append(
            (shapely.box(-30, south - _STREET / 2, 1900, south + 950), {"Name": "R-5"})
        )
        self.line("Centerlines", (900, south - _STREET / 2), (900, south + 880))

    def lot(self, shape, use, finer, kind, width=None):
        number, built = len(self.lots), use not in ("Vacant", "Public-Open Space")
        land, building = round(shape.area * 60), 350_000 * built
        cells = {
            "PIN": f"W000{self.blocks:04}{number:04}",
            "LandSqFt": self.chance.choice((0, 1)) if number % 7 == 0 else round(shape.area),
            "LandValue": land,
            "DwellingVa": building,
            "TotalValue": land + building,
            "LandUse": use,
            "Property_1": finer,
            "TaxExemptC": "102" if use in ("Institutional", "Public-Open Space") else "",
            "AsrLocatio": str(100 + 2 * number),
        }
        self.lots[cells["PIN"]] = cells | {"kind": kind, "width": width}
        self.layers["Parcels"].append((shape, cells))
        if use == "Multi-Family" and number % 2:
            units = (
                cells | {"PIN": f"{cells['PIN']}U{unit}", "Property_1": "R Condo Residential"} for unit in range(6)
            )
            self.layers["Parcels"] += [(shape, unit) for unit in units]
        if number % 150 == 40:
            # An unnamed centreline that runs through a taxed lot.
            self.line("Centerlines", *shapely.get_coordinates(shape.buffer(-3))[[0, 2]].tolist(), "", 4)


def _write_zipped(folder, name, rows, declared):
    """Turned, with every vertex moved by up to an inch or two; a vertex that two lots share moves once."""
    shapes = np.array([affinity.rotate(shape, _TURN, origin=(0, 0)) for shape, _ in rows])
    shapes = shapely.transform(shapes, lambda points: points + 0.12 * np.sin(points.round(2)[:, ::-1] * 7.3))
    names = list(rows[0][1])
    columns = [np.array([cells[column] for _, cells in rows]) for column in names]
    columns = [column.astype(object) if column.dtype.kind == "U" else column for column in columns]
    kind = "LineString" if name == "Centerlines" else "Polygon"
    (folder / name).mkdir()
    wkb = shapely.to_wkb(on_earth(shapes, STATE_PLANE))
    pyogrio.raw.write(folder / name / f"{name}.shp", wkb, columns, names, crs=declared, geometry_type=kind)
    shutil.make_archive(folder / name, "zip", folder / name)
    shutil.rmtree(folder / name)
