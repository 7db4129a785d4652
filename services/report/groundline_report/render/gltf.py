"""The massing as a glTF 2.0 model: in metres, with the lot's centroid at the origin, y up and north along -z."""

import base64
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from groundline_contracts.base import encode
from groundline_contracts.reports import StudyReport
from groundline_contracts.units import METRES_PER_FOOT
from groundline_report.drawings.shapes import shape_of
from groundline_report.drawings.solids import Solid, solids_of
from groundline_report.outline.blocks import is_invented

_COLOURS = {
    "lot": (0.55, 0.75, 0.6, 1),
    "building": (0.87, 0.6, 0.25, 1),
    "existing": (0.5, 0.55, 0.58, 1),
    "neighbour": (0.8, 0.82, 0.84, 1),
}
# glTF's codes for 32-bit floats and for a buffer of vertices.
_FLOAT, _VERTICES = 5126, 34962

# Feet east, north and up.
_Corner = tuple[float, float, float]


def massing_gltf(report: StudyReport, sha256: str) -> bytes:
    """A node for each solid, named for its kind. Faces have no normals, so a viewer shades them flat."""
    meshes: list[tuple[str, list[_Corner]]] = [("lot", _flat(shape_of(report.site.outline), 0))]
    meshes += [(solid.kind, _faces(solid)) for solid in solids_of(report) if solid.top > solid.base]
    data, accessors = b"", []
    for _, corners in meshes:
        east, north, up = np.array(corners).T * METRES_PER_FOOT
        points = np.column_stack([east, up, -north]).round(4).astype("<f4")
        extent = {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
        layout = {"bufferView": 0, "byteOffset": len(data), "componentType": _FLOAT, "type": "VEC3"}
        accessors.append(layout | extent | {"count": len(points)})
        data += points.tobytes()
    about = {"report_sha256": sha256, "origin": report.site.centroid, "invented": is_invented(report)}
    return encode(
        {
            "asset": {"version": "2.0", "generator": "Groundline", "extras": about},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(meshes)))}],
            "nodes": [{"name": kind, "mesh": n} for n, (kind, _) in enumerate(meshes)],
            "meshes": [
                {"primitives": [{"attributes": {"POSITION": n}, "material": list(_COLOURS).index(kind)}]}
                for n, (kind, _) in enumerate(meshes)
            ],
            "materials": [
                {"name": kind, "pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0}}
                for kind, colour in _COLOURS.items()
            ],
            "accessors": accessors,
            "bufferViews": [{"buffer": 0, "byteLength": len(data), "byteStride": 12, "target": _VERTICES}],
            "buffers": [
                {
                    "byteLength": len(data),
                    "uri": f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}",
                }
            ],
        }
    )


def _flat(shape: Any, height: float) -> list[_Corner]:
    """Triangles that face up."""
    triangles = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(shape)))
    return [(x, y, height) for triangle in triangles for x, y in triangle.exterior.coords[:3]]


def _faces(solid: Solid) -> list[_Corner]:
    """A closed surface, each triangle anticlockwise from outside."""
    plan, low, high = shape_of(((solid.ring,),)), solid.base, solid.top
    corners = _flat(plan, high) + _flat(plan, low)[::-1]
    for a, b in pairwise(solid.ring):
        corners += [(*a, low), (*b, low), (*b, high), (*a, low), (*b, high), (*a, high)]
    return corners
