"""A stored report laid out for a browser, which then has nothing to compute, draw or format."""

from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Scalar, Sha256
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_contracts.jobs import Query
from groundline_contracts.parcels import LotLine

Point = tuple[float, float]


class Written(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """A figure as every report writes it."""

    text: str
    lenient: str | None = None


def written(value: Scalar | None, unit: str, lenient: Scalar | None = None) -> Written:
    return Written(
        text="unknown" if value is None else format_scalar(value, unit),
        lenient=None if lenient is None else format_scalar(lenient, unit),
    )


class View(Contract, frozen=True, kw_only=True):
    title: str
    # HTML with all text escaped, by the name of the document's part. A figure names its value in `data-evidence`.
    parts: dict[str, str]
    # Evidence for the figures that the parts show and the report holds outside its graph.
    details: dict[str, Value]
    # Every value and detail, by id.
    figures: dict[str, Written]
    # A study's lot, as rings of longitude and latitude.
    boundary: tuple[tuple[Point, ...], ...] = ()


class ViewReport(Query, frozen=True, kw_only=True):
    """Answered with a `View`."""

    subject: ClassVar[str] = subjects.query("report.view")

    sha256: Sha256


class DrawSite(Query, frozen=True, kw_only=True):
    """Answered with a `View` whose parts are a study's `plan`, with its lot lines numbered, and its `massing`."""

    subject: ClassVar[str] = subjects.query("report.draw_site")

    sha256: Sha256
    lot_lines: Annotated[tuple[LotLine, ...], msgspec.Meta(max_length=1000)] = ()
    # Degrees from facing the front of the lot.
    turn: Annotated[float, msgspec.Meta(ge=-360, le=360)] = 32
