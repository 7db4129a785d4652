"""A use on a split lot, put together from what each part yields."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from groundline_contracts.evidence import Evidence, Kind, Value
from groundline_contracts.site import UseAnalysis
from groundline_geometry.capacity.outcomes import counted_parts, joined, outcomes_of
from groundline_geometry.capacity.sizing import Ruling

_ADDED = (
    "units",
    "floor_area",
    "footprint",
    "parking_spaces",
    "max_footprint",
    "max_floor_area",
    "envelope_area",
    "commercial_area",
)


def combine_parts(evidence: Evidence, rulings: Sequence[Ruling], parts: Mapping[str, UseAnalysis]) -> UseAnalysis:
    """`parts` narrate the `rulings`, by the stem of their ids. The lot's figures take the use's own prefix."""
    use = rulings[0].use
    stems, prefix = list(parts), f"use.{use.id}."
    counts, leading = counted_parts(use, np.array([outcomes_of(ruling) for ruling in rulings]))
    counted = [stem for stem, (adds,) in zip(stems, counts, strict=True) if adds]
    lead = stems[int(leading[0])]
    for id, value in list(evidence.values.items()):
        name = id.removeprefix(lead + prefix)
        if name == id or name.startswith("limit.") or (value.kind is not Kind.CALCULATION and name != "status"):
            continue
        if len(counted) > 1 and name in (*_ADDED, "storeys"):
            ids = (stem + prefix + name for stem in counted)
            _join(evidence, prefix + name, [evidence[each] for each in ids if each in evidence])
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

    def join(*numbers: float) -> Any:
        return joined(id.rpartition(".")[2], numbers).item()

    lenient = join(*(f.lenient if isinstance(f.lenient, int | float) else f.number for f in figures))
    evidence.of(evidence.engine._replace(topic=first.topic)).derive(
        id,
        first.label,
        first.unit,
        "the most of any part of the lot" if tallest else "the sum over the parts of the lot",
        figures,
        join,
        lenient=lenient,
    )
