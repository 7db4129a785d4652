"""A drawing as a document holds it, and the figures that its marks stand for."""

from collections.abc import Sequence

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence


class Detail(msgspec.Struct):
    """A figure that a report holds outside its evidence graph, such as a month's interest or a lot line's length.

    The report engine makes evidence of it when a reader asks, as sure as the weakest of `inputs`.
    """

    label: str
    value: Scalar
    unit: str
    formula: str
    inputs: Sequence[str]
    at_most: Confidence = Confidence.VERIFIED


# Where a figure came from: an id in the report's values, or a detail.
Source = str | Detail


class Drawing(msgspec.Struct, tag=True):
    svg: str
    caption: str = ""
    shaded: bool = False
    # Colours, each with what it stands for.
    legend: Sequence[tuple[str, str]] = ()
    # Those that its marks name in `data-evidence`.
    details: Sequence[Detail] = ()
    # On paper, the most points that it may take.
    height: float = 230
