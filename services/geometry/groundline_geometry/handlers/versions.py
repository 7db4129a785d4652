"""`query.geometry.versions`."""

from groundline_contracts.versions import GeometryVersions, versions_in
from groundline_geometry import engines
from groundline_runtime.handlers import answer

versions = answer(GeometryVersions)(lambda *_: versions_in(engines))
