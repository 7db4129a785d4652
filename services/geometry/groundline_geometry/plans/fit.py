"""A plan against the setbacks of a batch of lots: TRUE under the strict ones, MAYBE under the lenient only, else FALSE."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Side
from groundline_contracts.plans import Plan
from groundline_geometry.capacity.confidence import LotConfidence, envelope_confidence
from groundline_geometry.envelope.cache import BatchEnvelopes
from groundline_geometry.envelope.methods import Truths
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS, LESSER, Lots
from groundline_geometry.plans.checks import PASSES, Checked, compared, verdict_of
from groundline_geometry.plans.fitting import SLACK_FEET
from groundline_geometry.plans.placing import Placed, place
from groundline_geometry.plans.variables import PlanVariables
from groundline_geometry.zoning.batch import Group
from groundline_geometry.zoning.setbacks import BY_SIDE, DISTRICT_EDGE, SETBACKS, setbacks_of
from groundline_geometry.zoning.site import ENDS
from groundline_jurisdictions.intervals import Interval, Numbers
from groundline_parcels.plane import Floats, Shape

_UNLABELLED = KINDS.index(Side.UNKNOWN)
_COLUMNS = {name: KINDS.index(side) for side, name in BY_SIDE.items()}


class Yard(NamedTuple):
    """The land that a building may take at one end of the setbacks' range."""

    lots: Lots
    setbacks: Floats
    area: Floats
    method: Whole


class Fit(NamedTuple):
    verdict: Whole
    # Under the strict setbacks where it fits those, else under the lenient.
    placed: Placed
    strict: Yard
    lenient: Yard
    confidence: LotConfidence


def fit_of(plan: Plan, group: Group, variables: PlanVariables, district_edge: Callable[[], Shape]) -> Fit:
    """`district_edge` gives the district's boundary in longitude and latitude."""
    yards = []
    for end in ENDS:
        envelopes = group.envelopes
        if DISTRICT_EDGE in group.site.standards:
            feet = variables.limit_at(end, *DISTRICT_EDGE)
            envelopes = BatchEnvelopes(_kept_from(district_edge(), feet, envelopes.lots), envelopes.method)
        setbacks = setbacks_of(variables, end, from_district_edge=False)
        yards.append(Yard(envelopes.lots, envelopes.table(setbacks), *envelopes.of(setbacks)))
    (strict, lenient), confidence = yards, envelope_confidence(group, variables)
    size = (plan.bldg_info.width, plan.bldg_info.depth)
    readable = ~_by_lot(confidence.unknown, len(group.rows))
    # An envelope smaller than the building holds it at no angle.
    least = (size[0] - SLACK_FEET) * (size[1] - SLACK_FEET) - 0.01
    first = place(strict.lots, strict.setbacks, *size, readable & (strict.area >= least))
    eased = ~readable | (lenient.area != strict.area)
    second = place(lenient.lots, lenient.setbacks, *size, ~first.fits & eased & (lenient.area >= least))
    placed = Placed(*(np.where(first.fits[:, None], a, b) for a, b in zip(first, second, strict=True)))
    return Fit(verdict_of(first.fits, second.fits), placed, strict, lenient, confidence)


def _by_lot(truths: Numbers, count: int) -> Truths:
    return np.broadcast_to(truths, (count, 1))[:, 0]


def _kept_from(edge: Shape, feet: Numbers, lots: Lots) -> Lots:
    """The same lots, with the land that is within a distance of the district's edge barred."""
    barred, distances = dict(lots.barred), np.broadcast_to(feet, (len(lots), 1))[:, 0]
    for row in np.flatnonzero(distances > 0).tolist():
        lot, reach = lots.lot(row), distances[row]
        around = lot.plane.to_degrees(shapely.box(*(np.array(lot.shape.bounds) + np.array([-2, -2, 2, 2]) * reach)))
        if not (near := shapely.clip_by_rect(edge, *around.bounds)).is_empty:
            strip = lot.plane.to_feet(near).buffer(reach, quad_segs=64)
            barred[row] = strip if row not in barred else strip.union(barred[row])
    return lots.rows(np.arange(len(lots)), barred)


def setback_checks(fit: Fit, variables: PlanVariables) -> Iterator[Checked]:
    """What the fit leaves open: a maximum setback, or a sum on a lot that lacks the line to which its shortfall goes.

    The placement shows a distance that can be had. Another might do better, so a miss is FALSE only where the least
    setbacks themselves rule the limit out.
    """
    has, gaps = fit.strict.lots.has, fit.placed.gaps
    unlabelled, least = has[:, [_UNLABELLED]], fit.lenient.setbacks
    front, rear, inner, street = (gaps[:, [column]] for column in _COLUMNS.values())
    inner = np.minimum(inner, gaps[:, [KINDS.index(LESSER)]])
    for (name, bound), standard in variables.site.standards.items():
        if name not in SETBACKS or (bound == "min" and not name.endswith("_sum")):
            continue
        limit = variables.both_ends((name, bound))
        if bound == "min":
            absorbed, doubled = (rear, front) if name == "setback_front_sum" else (inner, street)
            takes_it = has[:, [_COLUMNS["setback_rear" if name == "setback_front_sum" else "setback_side_int"]]]
            open_here = ~(takes_it | unlabelled) & fit.placed.fits[:, None] & np.isinf(absorbed)
            checked = compared(standard, limit, Interval(2 * doubled + 2 * SLACK_FEET, np.inf))
        else:
            open_here = np.ones_like(unlabelled)
            actual = Interval(0.0, np.inf)
            if name in _COLUMNS:
                column = [_COLUMNS[name]]
                open_here = has[:, column] | unlabelled
                actual = Interval(least[:, column], np.maximum(gaps[:, column] - SLACK_FEET, least[:, column]))
            elif name == "setback_front_sum":
                actual = Interval(0.0, front + rear - 2 * SLACK_FEET)
            checked = compared(standard, limit, actual, "Measured from the placement found.")
        yield checked._replace(verdict=np.where(open_here, checked.verdict, PASSES))
