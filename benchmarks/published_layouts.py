"""Our schemes beside published ones, and beside what Cambridge builds: `python -m benchmarks.published_layouts`.

The layouts are Opticos Design's missing middle types, and the City of Portland's 2012 study of the cost of parking as
others report it. Each is given its lot, access, yards, storeys and stalls for each dwelling, and no cap on dwellings but
its type's. It is laid out with our default dwellings, and again with dwellings of the published size.
"""

import csv
import gzip
from collections import Counter
from statistics import median, quantiles
from typing import NamedTuple

import shapely

from benchmarks.harness import DATA
from groundline_contracts.parcels import Parcel
from groundline_contracts.schemes import Candidate, Option
from groundline_geometry.layout.building_types import BuildingType, building_types
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_jurisdictions.shipped import bundle_folder
from groundline_parcels.plane import TangentPlane
from tests.support.lots import laid_out, rectangle, town
from tests.support.screens import load_bundle

CAMBRIDGE = DATA / "cambridge_ma"


class Published(NamedTuple):
    name: str
    width: float
    depth: float
    alley: bool
    front_yard: float
    side_yard: float
    storeys: int
    units: int
    stalls: int
    # Gross, over all its buildings and storeys; None where the source does not say.
    floor_area: float | None
    type: str = "any"


# Opticos gives no storeys for its duplex, fourplex and cottages, nor Portland its lot's shape, yards and storeys: those
# are ours. The multiplex's two and a half storeys are tried as three.
LAYOUTS = (
    Published("Stacked duplex", 35, 100, True, 15, 5, 2, 2, 2, 24 * 42 * 2, "stacked_duplex"),
    Published("Fourplex", 50, 155, False, 25, 3, 2, 4, 4, 36 * 60 * 2),
    Published("Cottage court", 110, 150, True, 15, 5, 1, 8, 8, 24 * 35 * 8, "cottages"),
    Published("Courtyard building", 85, 110, True, 15, 5, 2, 7, 7, 67 * 47 * 2),
    Published("Multiplex", 95, 115, True, 15, 5, 3, 12, 9, 75 * 65 * 2.5),
    Published("Portland, parked", 100, 100, False, 0, 0, 4, 30, 19, None, "flats_over_shops"),
    Published("Portland, unparked", 100, 100, False, 0, 0, 4, 50, 0, None, "flats_over_shops"),
)


def ours(layout: Published, published_size: bool) -> Candidate | None:
    yards = {"setback_front": layout.front_yard, "setback_side_int": layout.side_yard, "setback_rear": layout.side_yard}
    assumptions = {"design.parking_per_unit": layout.stalls / layout.units, "design.type": layout.type}
    assumptions |= {"design.storeys": layout.storeys, "design.parking": "surface"}
    if published_size and layout.floor_area:
        is_flats = layout.type not in ("stacked_duplex", "cottages")
        assumptions["apartment.unit_size"] = layout.floor_area / layout.units * (0.85 if is_flats else 1)
    site, _ = laid_out(rectangle(layout.width, layout.depth, layout.alley), town("apartment", **yards), assumptions)
    return max(site.candidates or (), key=lambda each: each.units, default=None)


def compare_layouts() -> None:
    for layout in LAYOUTS:
        found = (ours(layout, published_size) for published_size in (False, True))
        default, sized = (f"{each.units} with {each.parking_spaces}" if each else "nothing" for each in found)
        print(
            f"{layout.name}: {layout.units} dwellings with {layout.stalls} stalls; ours {default}; at their size {sized}"
        )


def rows_of(name: str) -> list[dict[str, str]]:
    with gzip.open(CAMBRIDGE / name, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def number(text: str) -> float:
    return float(text or 0)


def spread(figures: list[float], form: str) -> str:
    low, middle, high = quantiles(figures, n=4)
    return f"{middle:{form}} (quartiles {low:{form}} to {high:{form}})"


def compare_permits(jurisdiction: Jurisdiction, parcels: dict[str, Parcel]) -> None:
    """On each permit's own lot, where its district is encoded: our largest scheme of the same class."""
    for name, fewest, most in (("One or two dwellings", 1, 2), ("Three or more", 3, 10_000)):
        theirs, our_own, missing = [], [], 0
        for row in rows_of("new_construction_permits.csv.gz"):
            units, area = number(row["proposed_count_of_dwelling"]), number(row["gross_square_footage"])
            # Under 300 sq ft a dwelling, a permit is for a shed, or its area is mistyped.
            if not fewest <= units <= most or area < 300 * units or row["mbl"] not in parcels:
                continue
            site, _ = laid_out(parcels[row["mbl"]], jurisdiction)
            if not any(use.buildable for use in site.uses):
                continue
            new = [each for each in site.candidates or () if each.option is Option.REBUILD]
            alike = [each for each in new if (each.units == units if most == 2 else each.units >= fewest)]
            if best := max(alike, key=lambda each: each.net_area, default=None):
                theirs.append((area / units, number(row["vehicle_parking_spaces"]) / units, units))
                our_own.append((best.floor_area / best.units, best.parking_spaces / best.units, best.units))
            missing += not best
        print(f"{name}: {len(theirs)} permits, and {missing} more on lots where we fit none")
        for who, figures in (("permits", theirs), ("ours", our_own)):
            areas, stalls, units = map(list, zip(*figures, strict=True))
            each = f"{spread(areas, ',.0f')} sq ft and {spread(stalls, '.2f')} stalls a dwelling"
            print(f"  {who}: {each}; median {median(units):g} dwellings")


def holds(kind: BuildingType, footprint: float, storeys: float, sides: tuple[float, float] | None) -> bool:
    if not kind.storeys[0] <= storeys <= kind.storeys[1]:
        return False
    if sides is None or kind.wings:
        return kind.width[0] * kind.depth[0] <= footprint <= kind.width[1] * kind.depth[1]
    turns = (sides, sides[::-1])
    return any(kind.width[0] <= x <= kind.width[1] and kind.depth[0] <= y <= kind.depth[1] for x, y in turns)


def compare_standing(parcels: dict[str, Parcel]) -> None:
    """Whether a type for that many dwellings has the storeys, and the footprint, of each standing home."""
    kinds = [
        each for each in building_types().values() if each.form and each.option == "rebuild" and not each.on_request
    ]
    tally = Counter[str]()
    for row in rows_of("lots_fy2023_building_summary.csv.gz"):
        parcel, footprint = parcels.get(row["ML"]), number(row["first_floor_area"])
        units, storeys = parcel and parcel.facts.get("existing_units"), round(number(row["num_stories"]) + 0.01)
        if not parcel or not isinstance(units, int | float) or not (units and footprint and storeys):
            continue
        suited = [
            each for each in kinds if each.form != "open_plan" and each.dwellings[0] <= units <= each.dwellings[1]
        ]
        tally["by area"] += 1
        tally["held by area"] += any(holds(each, footprint, storeys, None) for each in suited)
        if parcel.footprint:
            tally["by outline"] += 1
            tally["held by outline"] += any(holds(each, footprint, storeys, _sides(parcel)) for each in suited)
    for measure in ("by area", "by outline"):
        held, count = tally[f"held {measure}"], tally[measure]
        print(f"Standing homes that a type could hold, {measure}: {held:,} of {count:,} ({held / max(count, 1):.0%})")


def _sides(parcel: Parcel) -> tuple[float, float]:
    """Of the rectangle with the main building's area and proportions."""
    shape = max(shapely.get_parts(shapely.from_wkb(parcel.footprint)), key=shapely.area)
    shape = TangentPlane.at_centroid(shape).to_feet(shape)
    box = shapely.oriented_envelope(shape)
    first, second, third = shapely.points(shapely.get_coordinates(box)[:3])
    scale = (shape.area / box.area) ** 0.5
    return first.distance(second) * scale, second.distance(third) * scale


def main() -> None:
    compare_layouts()
    jurisdiction, parcels = load_bundle(bundle_folder("cambridge-ma"), CAMBRIDGE)
    by_id = {parcel.parcel_id: parcel for parcel in parcels}
    compare_permits(jurisdiction, by_id)
    compare_standing(by_id)


if __name__ == "__main__":
    main()
