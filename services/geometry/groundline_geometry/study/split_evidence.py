"""A use on a split lot, put together from what each part yields."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from msgspec.structs import replace

from groundline_contracts.evidence import Evidence, Kind, Value
from groundline_contracts.site import UseAnalysis
from groundline_geometry.zoning.parts import counted_parts
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.model import UseType

_ADDED = ("units", "floor_area", "footprint", "parking_spaces", "max_footprint", "max_floor_area", "envelope_area")


def combine_parts(evidence: Evidence, use: UseType, parts: Mapping[str, UseAnalysis]) -> UseAnalysis:
    """`parts` are by the stem of their ids. The lot's figures go on record under the use's own prefix."""
    stems, prefix = list(parts), f"use.{use.id}."

    def column(name: str) -> list[list[float]]:
        return [[evidence[stem + prefix + name].number if part.buildable else 0] for stem, part in parts.items()]

    ranks = np.array([[STATUS_RANK[part.status]] for part in parts.values()])
    counts, leading = counted_parts(use, ranks, column("units"), column("floor_area"))
    counted, lead = [stem for stem, (adds,) in zip(stems, counts, strict=True) if adds], stems[int(leading[0])]
    for id, value in list(evidence.values.items()):
        name = id.removeprefix(lead + prefix)
        if name == id or name.startswith("limit.") or (value.kind is not Kind.CALCULATION and name != "status"):
            continue
        if len(counted) > 1 and name in (*_ADDED, "storeys"):
            _join(evidence, prefix + name, [evidence[stem + prefix + name] for stem in counted])
        else:
            evidence.restate(prefix + name, value, "the figure for the part of the lot that yields most")
    drawings = [drawing for stem in counted if (drawing := parts[stem].envelope)]
    envelope = parts[lead].envelope
    if envelope and len(drawings) > 1:
        strict = tuple(piece for drawing in drawings for piece in drawing.strict)
        lenient = tuple(piece for drawing in drawings for piece in drawing.lenient or drawing.strict)
        envelope = replace(envelope, strict=strict, lenient=None if lenient == strict else lenient)
    standards = tuple(id for stem in dict.fromkeys([lead, *counted]) for id in parts[stem].standards)
    return replace(parts[lead], standards=standards, envelope=envelope)


def _join(evidence: Evidence, id: str, figures: list[Value]) -> None:
    first, tallest = figures[0], id.endswith(".storeys")
    join: Callable[[Iterable[float]], float] = max if tallest else sum
    lenient = join(f.lenient if isinstance(f.lenient, int | float) else f.number for f in figures)
    evidence.of(evidence.engine._replace(topic=first.topic)).derive(
        id,
        first.label,
        first.unit,
        "the most of any part of the lot" if tallest else "the sum over the parts of the lot",
        figures,
        lambda *numbers: join(numbers),
        lenient=lenient,
    )
