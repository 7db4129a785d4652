"""A `.parcel` file as lots: each polygon is assembled from its labelled lines."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.errors import did_you_mean
from groundline_contracts.parcels import Parcel, Side
from groundline_ingest.features import limits
from groundline_ingest.features.repair import TANGLED, is_tangled
from groundline_ingest.ozfs.document import Collection, as_text
from groundline_ingest.ozfs.rings import Outline, plain_outlines

_SIDES = {
    "front": Side.FRONT,
    "rear": Side.REAR,
    "interior side": Side.INTERIOR,
    "exterior side": Side.STREET,
    "unknown": Side.UNKNOWN,
}
# Feeds give a width and depth of 1 where they could not measure them.
_PLACEHOLDER_FEET = 1.0
# About a centimetre: line ends this close are taken to meet.
_GAP_DEGREES = 1e-7
# Each line is tried against all the others, so a lot of more lines than this must close as it is.
_MOST_JOINED = 300


@dataclass
class _Lot:
    # Its lines as GeoJSON features.
    features: list[dict[str, Any]] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    centre: dict[str, Any] = field(default_factory=dict)


def read_parcels(file: Collection, warnings: list[str]) -> tuple[list[Parcel], int]:
    lots = _gather(file)
    plain = plain_outlines([(lot.features, lot.sides) for lot in lots.values()])
    parcels = []
    for (parcel_id, lot), found in zip(lots.items(), plain, strict=True):
        outline = found or _assemble(file, parcel_id, lot)
        if isinstance(outline, str):
            warnings.append(f"Parcel {parcel_id} was set aside: {outline}.")
            continue
        wkb, sides = outline
        address = as_text(lot.centre["address"]) if lot.centre.get("address") else None
        parcels.append(
            Parcel(parcel_id=parcel_id, wkb=wkb, sides=sides, address=address, facts=_facts(lot.centre, sides))
        )
    if not parcels:
        raise file.refusal("no parcel's lines close into a polygon.")
    return parcels, len(lots) - len(parcels)


def _gather(file: Collection) -> dict[str, _Lot]:
    lots: dict[str, _Lot] = {}
    for number, feature in enumerate(file.features, 1):
        properties = feature["properties"]
        if "dist_abbr" in properties and "side" not in properties:
            raise file.refusal("this is a zoning file. Give the .zoning file first, then the .parcel file.")
        if properties.get("parcel_id") in (None, "") or "side" not in properties:
            if "version" not in file.header and "side" in properties:
                raise file.older("its features have no `parcel_id`")
            raise file.refusal(f"feature {number} needs both `parcel_id` and `side`.")
        parcel_id = as_text(properties["parcel_id"])
        lot = lots.get(parcel_id) or lots.setdefault(parcel_id, _Lot())
        side = as_text(properties["side"] or "unknown").lower().replace("_", " ")
        if side == "centroid":
            lot.centre = properties
        elif side not in _SIDES:
            hint = did_you_mean(side[:40], _SIDES) or f" Use one of: {', '.join(_SIDES)}."
            raise file.refusal(f"parcel {parcel_id} has a line whose side is {side[:40]!r}.{hint}")
        else:
            lot.features.append(feature)
            lot.sides.append(_SIDES[side])
    return lots


def _assemble(file: Collection, parcel_id: str, lot: _Lot) -> Outline | str:
    """The outline of lines that cross, overlap or fall just short of one another; or why there is none."""
    shapes = [file.shape_of(feature, f"parcel {parcel_id}") for feature in lot.features]
    lines = [line.boundary if line.area else line for line in shapes if line is not None]
    labels = [side for side, line in zip(lot.sides, shapes, strict=True) if line is not None]
    if shapely.get_num_coordinates(lines).sum() > limits.LOT_VERTICES:
        return f"it has more than {limits.LOT_VERTICES:,} vertices"
    if is_tangled(lines):
        return TANGLED
    shape = shapely.build_area(shapely.union_all(lines))
    if not shape.area and len(lines) <= _MOST_JOINED:
        shape = shapely.build_area(shapely.union_all(_with_ends_joined(lines)))
    if not shape.area:
        return "its lines do not close into a polygon"
    shape = shapely.normalize(shapely.remove_repeated_points(shape))
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]
    middles = shapely.points(np.concatenate([(ring[:-1] + ring[1:]) / 2 for ring in rings]))
    found, nearest = shapely.STRtree(lines).query_nearest(middles, all_matches=False)
    return shape.wkb, "".join(labels[line] for line in nearest[np.argsort(found)])


def _with_ends_joined(lines: list[Any]) -> list[Any]:
    joined: list[Any] = []
    for line in lines:
        joined.append(shapely.snap(line, shapely.multipoints(shapely.get_coordinates(joined)), _GAP_DEGREES))
    return joined


def _facts(centre: dict[str, Any], sides: str) -> dict[str, Scalar]:
    """The feed's `lot_area` is left behind: it carries the scale error of whatever projection measured it."""
    facts: dict[str, Scalar] = {}
    for name in ("lot_width", "lot_depth"):
        try:
            feet = float(centre[name])
        except (KeyError, OverflowError, TypeError, ValueError):
            continue
        if _PLACEHOLDER_FEET < feet < math.inf:
            facts[name] = feet
    if Side.STREET in sides or Side.UNKNOWN not in sides:
        facts["lot_type"] = "corner" if Side.STREET in sides else "regular"
    return facts
