"""The massing as solids, which the picture and the glTF model both show."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Ring, Role
from groundline_report.drawings.boundary import front_bearing, is_anticlockwise
from groundline_report.uses import headline_envelope, headline_use, shapes_of

# A standing building is drawn this high for each storey on record.
STOREY_FEET = 10


class Solid(NamedTuple):
    kind: Literal["building", "existing", "neighbour"]
    # Anticlockwise.
    ring: Ring
    base: float
    top: float
    storeys: int = 1


def solids_of(report: StudyReport) -> list[Solid]:
    """Nothing, where there is no building to show."""
    own = list(_laid_out(report) if report.site.candidates is not None else _by_area(report))
    around = [
        Solid("neighbour", each.ring, 0, (each.storeys or 0) * STOREY_FEET)
        for each in report.site.surroundings.buildings
    ]
    return [
        each if is_anticlockwise(each.ring) else each._replace(ring=each.ring[::-1]) for each in own and own + around
    ]


def _laid_out(report: StudyReport) -> Iterator[Solid]:
    for shape in shapes_of(report, Role.BUILDING, Role.EXISTING):
        storeys = shape.last_storey - shape.first_storey + 1
        yield Solid(
            "building" if shape.role is Role.BUILDING else "existing", shape.ring, shape.base, shape.top, storeys
        )


def _by_area(report: StudyReport) -> Iterator[Solid]:
    """A report stored before schemes were laid out gives only a footprint's area."""
    from groundline_report.drawings.shapes import front_part

    use = headline_use(report)
    envelope = headline_envelope(report)
    values = report.values
    if use and use.buildable and envelope and envelope.strict:
        storeys = int(values["yield.storeys"].number)
        top = storeys * values[f"{use.product}.storey_height"].number
        for ring in front_part(envelope.strict, front_bearing(report.site), values["yield.footprint"].number):
            yield Solid("building", ring, 0, top, storeys)
