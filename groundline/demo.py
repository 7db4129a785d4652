"""An invented block of lots with invented rules, as an OZFS feed."""

import json
from typing import Any

from groundline.stack_client import StackClient, new_request_id
from groundline_contracts.base import Scalar
from groundline_contracts.datasets import DatasetPublished, IngestRequest, SourceFile

ID = "demo"
PARCEL = "demo-1"
ASSUMPTIONS: dict[str, Scalar] = {"land.price": 150_000}

_WIDTHS, _DEPTH = (90, 60, 50, 50, 45, 70), 130
# In the open Atlantic, so that nobody takes it for a place.
_ORIGIN, _FEET_PER_DEGREE = (-40.0, 30.0), (316_556, 363_689)


def _degrees(*points: tuple[float, float]) -> list[list[float]]:
    return [[_ORIGIN[0] + x / _FEET_PER_DEGREE[0], _ORIGIN[1] + y / _FEET_PER_DEGREE[1]] for x, y in points]


def _feature(kind: str, coordinates: Any, **properties: Any) -> dict[str, Any]:
    return {"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties}


def _district(code: str, name: str, west: float, east: float, uses: list[str], **limits: float) -> dict[str, Any]:
    ring = _degrees((west, -10), (east, -10), (east, _DEPTH + 10), (west, _DEPTH + 10), (west, -10))
    bounds = {key: "min_val" if key.startswith("setback") else "max_val" for key in limits}
    constraints = {key: {bounds[key]: [{"expression": str(value)}]} for key, value in limits.items()}
    return _feature("Polygon", [ring], dist_abbr=code, dist_name=name, res_types_allowed=uses, constraints=constraints)


def _zoning() -> dict[str, Any]:
    yards = {"setback_front": 20, "setback_rear": 15, "setback_side_int": 5, "setback_side_ext": 10}
    labels = (("total_units == 1", "house"), ("total_units == 2", "duplex"), ("total_units > 2", "apartments"))
    return {
        "version": "0.5.0",
        "muni_name": "Demo (invented)",
        "date": "2026-01-01",
        "invented": True,
        "definitions": {"res_type": [{"condition": when, "expression": repr(label)} for when, label in labels]},
        "features": [
            _district(
                "M", "Multifamily", -10, 150, ["house", "duplex", "apartments"], **yards, height=35, unit_density=36
            ),
            _district("S", "Single-family", 150, 400, ["house"], **yards, height=35, lot_cov_bldg=35),
        ],
    }


def _parcels() -> dict[str, Any]:
    features = []
    for index, width in enumerate(_WIDTHS):
        west = sum(_WIDTHS[:index])
        corners = [(west, 0), (west + width, 0), (west + width, _DEPTH), (west, _DEPTH), (west, 0)]
        sides = ("front", "interior side", "rear", "interior side" if index else "exterior side")
        for n, side in enumerate(sides):
            features.append(
                _feature("LineString", _degrees(*corners[n : n + 2]), parcel_id=f"demo-{index + 1}", side=side)
            )
    return {"version": "0.5.0", "features": features}


def load(client: StackClient) -> DatasetPublished:
    documents = {"zoning": _zoning(), "parcels": _parcels()}
    files = {role: SourceFile(name=f"demo.{role}", text=json.dumps(document)) for role, document in documents.items()}
    return client.run(IngestRequest(request_id=new_request_id(), format="ozfs", name=ID, files=files), DatasetPublished)
