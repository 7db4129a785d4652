"""`query.geometry.versions`."""

from groundline_contracts.versions import GeometryVersions, versions_in
from groundline_geometry import engines
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(GeometryVersions)
def versions(query: GeometryVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
