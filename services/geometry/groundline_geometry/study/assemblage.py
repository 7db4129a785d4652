"""Adjoining parcels as one lot, with the lines between them dissolved, and what that adds to their sum."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Evidence, Result, Unknown, Value, weakest
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side
from groundline_contracts.site import Flag, SiteAnalysis
from groundline_geometry.capacity.yields import Yields
from groundline_geometry.engines import YIELD
from groundline_geometry.lots.shapes import segments_of
from groundline_geometry.screening.yields import capacity_rows
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms
from groundline_parcels.lot_lines import measure_lot
from groundline_parcels.lot_lines.corrections import with_surroundings_of
from groundline_parcels.plane import Shapes, TangentPlane

MOST_PARCELS = 50
# Neighbours are drawn separately, so a gap up to twice this wide is closed.
_GAP_FEET = 0.5
# Lots that meet only at a corner do not adjoin.
_LEAST_SHARED_FEET = 3.0
# As a share of the smaller parcel. Less is where two drawings of one line disagree.
_MOST_OVERLAP = 0.05
_ADDED_FACTS = (
    "assessed_land",
    "assessed_building",
    "assessed_total",
    "building_area",
    "existing_units",
    "existing_footprint",
)


def assemble(parcels: Sequence[Parcel]) -> Parcel:
    """Each outer line keeps its label, and the whole is measured anew. Facts of one lot, such as its age, are dropped."""
    ids = [parcel.parcel_id for parcel in parcels]
    if len(set(ids)) < len(ids):
        raise InputError("bad_assemblage", f"Parcel {max(ids, key=ids.count)} is named twice: give each parcel once.")
    parcels = sorted(parcels, key=lambda parcel: parcel.parcel_id)
    degrees = shapely.from_wkb([parcel.wkb for parcel in parcels])
    plane = TangentPlane.at_centroid(degrees[0])
    feet = plane.to_feet(degrees)
    _require_adjoining(parcels, feet)
    _require_distinct(parcels, feet)
    grown = shapely.union_all(shapely.buffer(feet, _GAP_FEET, join_style="mitre"))
    # Where two lots' lines meet in a straight run, the vertex must stay, since their labels may differ.
    corners = shapely.multipoints(shapely.get_coordinates(feet))
    # GEOS can shrink an outline to nothing where it has short edges that lie almost in line, so those go first.
    shrunk = grown.simplify(1e-3).buffer(-_GAP_FEET, join_style="mitre")
    if shrunk.is_empty:
        raise InputError(
            "bad_assemblage", f"The outlines of {', '.join(ids)} could not be joined: draw the site instead."
        )
    whole = shapely.normalize(shapely.snap(shrunk.simplify(1e-3), corners, 0.01))
    if not whole.is_valid:
        whole = shapely.make_valid(whole, method="structure", keep_collapsed=False)
    lines = shapely.linestrings(np.concatenate(list(map(segments_of, feet))))
    labels = "".join(p.sides for p in parcels)
    found, nearest = shapely.STRtree(lines).query_nearest(
        shapely.points(segments_of(whole).mean(axis=1)), all_matches=False
    )
    sources = nearest[np.argsort(found)].tolist()
    shape, sides = plane.to_degrees(whole), "".join(labels[line] for line in sources)
    name = " + ".join(parcel.parcel_id for parcel in parcels)
    facts = ({} if Side.UNKNOWN in sides else measure_lot(shape, sides)) | _shared_facts(parcels)
    joined = Parcel(parcel_id=name, wkb=shape.wkb, sides=sides, facts=facts, supplied=parcels[0].supplied)
    return with_surroundings_of(joined, parcels, sources)


def _require_adjoining(parcels: Sequence[Parcel], feet: Shapes) -> None:
    reach = shapely.buffer(feet, 2 * _GAP_FEET)
    joined = shapely.length(shapely.intersection(shapely.boundary(feet)[:, None], reach[None, :])) > _LEAST_SHARED_FEET
    reached = np.arange(len(parcels)) == 0
    for _ in parcels:
        reached = (joined | joined.T)[reached].any(axis=0)
    if not reached.all():
        apart = ", ".join(parcel.parcel_id for parcel, near in zip(parcels, reached, strict=True) if not near)
        message = (
            f"No chain of shared lot lines joins {apart} to {parcels[0].parcel_id}: assemble only adjoining parcels."
        )
        raise InputError("not_adjoining", message)


def _require_distinct(parcels: Sequence[Parcel], feet: Shapes) -> None:
    """Land in two parcels would count twice in the sum of the parts."""
    areas = shapely.area(feet)
    shared = np.triu(shapely.area(shapely.intersection(feet[:, None], feet[None, :])), 1)
    for one, other in np.argwhere(shared > _MOST_OVERLAP * np.minimum.outer(areas, areas)):
        both = f"{parcels[one].parcel_id} and {parcels[other].parcel_id}"
        message = f"{both} overlap by {shared[one, other]:,.0f} sq ft: leave one out, or mend the map."
        raise InputError("bad_assemblage", message)


def _shared_facts(parcels: Sequence[Parcel]) -> dict[str, Scalar]:
    facts: dict[str, Scalar] = {
        name: sum(float(parcel.facts[name]) for parcel in parcels)
        for name in _ADDED_FACTS
        if all(name in parcel.facts for parcel in parcels)
    }
    facts |= {"zip": parcels[0].facts["zip"]} if "zip" in parcels[0].facts else {}
    alleys = [parcel.facts.get("abuts_alley") for parcel in parcels]
    if any(alleys) or None not in alleys:
        facts["abuts_alley"] = any(alleys)
    if any(LOT_LINES_DOUBT in parcel.facts for parcel in parcels):
        facts[LOT_LINES_DOUBT] = "The lines of one of the assembled parcels are in doubt."
    return facts


def with_parts(
    site: SiteAnalysis,
    values: dict[str, Value],
    parcels: Sequence[Parcel],
    jurisdiction: Jurisdiction,
    choices: Choices,
    stated: Mapping[str, Scalar],
) -> SiteAnalysis:
    """Put on record the most dwellings on the whole, which is the last of `parcels`, and on its parts one by one."""
    batch = Batch(parcels, shapely.from_wkb([parcel.wkb for parcel in parcels]), jurisdiction)
    rows = capacity_rows(Yields(batch, Terms(jurisdiction.rules, choices, stated)))
    evidence = Evidence(YIELD, values)
    level = weakest(map(Confidence, rows["confidence"]))

    def record(name: str, label: str, formula: str, units: float) -> Value:
        result: Result = Unknown("The yield of a parcel here is not known.") if np.isnan(units) else int(units)
        return evidence.derive(
            f"assemblage.{name}", label, "units", formula, [evidence["site.boundary"]], result, at_most=level
        )

    *parts, whole = rows["max_units"]
    together = record("units", "Most dwellings, assembled", "the permitted use with the most", whole)
    apart = record("parts_units", "Most dwellings, parcel by parcel", "the sum of each parcel's most", sum(parts))
    gain = evidence.derive(
        "assemblage.gain",
        "Dwellings gained by assembling",
        "units",
        "assembled − apart",
        [together, apart],
        lambda a, b: a - b,
    )
    message = f"{len(parts)} parcels are studied as one lot, which needs them to be legally merged."
    if gain.value is not None:
        message += f" Together their most dwellings are {together.value}; one by one, {apart.value}."
    return replace(site, flags=(Flag(code="assemblage", message=message), *site.flags))
