"""Invented lots of any shape under typed-in standards, for laying schemes out on."""

import shapely

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.parcels import Parcel
from groundline_contracts.products import Product
from groundline_contracts.zoning import TypedLot
from groundline_geometry.layout.brief import Brief
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.study.typed_study import typed_jurisdiction
from groundline_parcels.lot_lines import measure_lot
from groundline_parcels.plane import TangentPlane

PLANE = TangentPlane(0.0, 0.0)


def lot(corners, sides, beyond="", house=None, **facts):
    """`corners` are in feet, and `house` is the shape that stands there."""
    shape = PLANE.to_degrees(shapely.Polygon(corners))
    footprint = None if house is None else PLANE.to_degrees(house).wkb
    facts = measure_lot(shape, sides) | facts
    return Parcel(parcel_id="invented", wkb=shape.wkb, sides=sides, beyond=beyond, footprint=footprint, facts=facts)


def rectangle(width, depth, alley=False, corner=False, **more):
    """Its front runs east from the origin, and a corner lot's side street lies to the east."""
    beyond = "S" + ("S" if corner else "L") + ("A" if alley else "L") + "L"
    return lot([(0, 0), (width, 0), (width, depth), (0, depth)], "FSRI" if corner else "FIRI", beyond, **more)


def town(*uses, **standards):
    return typed_jurisdiction(TypedLot(width=1, depth=1, standards=standards, uses=tuple(map(Product, uses))))


def laid_out(parcel, jurisdiction, assumptions=None, types=None, use=None):
    """The site with its candidates, and the evidence."""
    choices = Choices(CATALOGUE, assumptions or {})
    return analyse_site(parcel, jurisdiction, choices, {}, Brief.of(choices, types or {}, use))


def largest(site):
    return max(site.candidates, key=lambda each: (each.units, each.net_area))
