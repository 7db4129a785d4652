"""A stored report as a PDF, a workbook or a drawing. These are made on demand, so that studies stay fast."""

from typing import ClassVar, Literal

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Sha256
from groundline_contracts.jobs import Query

Extension = Literal["pdf", "xlsx", "geojson", "dxf", "gltf"]

# What each kind of report can be rendered as.
RENDERINGS: dict[str, tuple[Extension, ...]] = {
    "study": ("pdf", "xlsx", "geojson", "dxf", "gltf"),
    "market": ("pdf", "xlsx"),
}


class RenderReport(Query, frozen=True, kw_only=True):
    """Answered with a `Rendering`. Asking again gives the stored one."""

    subject: ClassVar[str] = subjects.query("report.render")

    sha256: Sha256
    extension: Extension


class Rendering(Contract, frozen=True, kw_only=True):
    # Of the rendered file, in the object store.
    sha256: str
    extension: Extension
