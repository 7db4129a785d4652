"""A rectangle as a parcel, for a lot that is typed in or a golden parcel that is on no map."""

import shapely

from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.zoning import Rectangle
from groundline_parcels.plane import TangentPlane

_NOWHERE = TangentPlane(0.0, 0.0)


def drawn_parcel(name: str, lot: Rectangle) -> Parcel:
    """Its front faces south, and a corner lot's side street lies to the east."""
    x, y = lot.width / 2, lot.depth / 2
    shape = _NOWHERE.to_degrees(shapely.Polygon([(-x, -y), (x, -y), (x, y), (-x, y)]))
    return Parcel(
        parcel_id=name,
        wkb=shape.wkb,
        sides=Side.FRONT + (Side.STREET if lot.corner else Side.INTERIOR) + Side.REAR + Side.INTERIOR,
        facts={
            "lot_width": lot.width,
            "lot_depth": lot.depth,
            "lot_frontage": lot.width,
            "lot_street_frontage": lot.width + lot.depth * lot.corner,
            "lot_type": "corner" if lot.corner else "interior",
        },
        supplied=("boundary", "sides"),
    )
