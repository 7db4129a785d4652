"""How the cost of one lot grows with its vertices and its area: `python -m benchmarks.vertices`.

Each lot is invented, and lies in the demo's R-63 district. A study with every plan of the catalogue is timed at each
number of vertices, and shown against the smallest.
"""

import argparse
import resource
import time
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from benchmarks.harness import machine
from benchmarks.screen_engines import cpu_seconds
from groundline_contracts.parcels import Parcel
from groundline_geometry.envelope.methods import Method, envelope_of
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.plans.study import with_plans
from groundline_geometry.store.jurisdictions import shipped_rules
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms
from groundline_geometry.zoning.zoning_map import map_of_one_district
from groundline_parcels.plane import TangentPlane

# How far the boundary is from the centre, in feet, at each angle.
OUTLINES = {
    "round": lambda angles, _: np.full_like(angles, 45.0),
    "along a creek": lambda angles, _: 50 + 9 * np.sin(5 * angles) + 2 * np.sin(23 * angles),
    "digitised with noise": lambda angles, random: 48 + random.normal(0, 0.05, len(angles)),
    "large": lambda angles, _: 600 + 90 * np.sin(5 * angles) + 20 * np.sin(23 * angles),
}


def parcel_of(outline: str, vertices: int) -> Parcel:
    angles = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    radii = OUTLINES[outline](angles, np.random.default_rng(0))
    shape = shapely.Polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]))
    sides = "".join("RIFI"[4 * n // vertices] for n in range(vertices))
    facts = {"lot_width": 90.0, "lot_depth": 90.0, "lot_frontage": 80.0, "lot_type": "interior"}
    return Parcel(parcel_id=outline, wkb=TangentPlane(0, 0).to_degrees(shape).wkb, sides=sides, facts=dict(facts))


def study(parcel: Parcel, jurisdiction: Jurisdiction) -> None:
    _, choices, stated = Terms.of(jurisdiction.rules, {})
    with_plans(*analyse_site(parcel, jurisdiction, choices, stated), parcel, jurisdiction, choices, stated)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vertices", type=int, nargs="+", default=[250, 2500, 10_000])
    counts = parser.parse_args().vertices
    print(machine())
    jurisdiction = replace(shipped_rules("demo"), map=map_of_one_district("R-63"))
    for outline in OUTLINES:
        seconds = [cpu_seconds(partial(study, parcel_of(outline, count), jurisdiction), 1) for count in counts]
        each = (f"{n:,} vertices {s:.2f} s ({s / seconds[0]:.1f}×)" for n, s in zip(counts, seconds, strict=True))
        print(f"{outline}: {'; '.join(each)}", flush=True)
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    side = (500 * 43_560) ** 0.5
    area = envelope_of(Lot(shapely.box(0, 0, side, side), "IRIF"), 25, Method.GRID).area
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    error = area / (side - 50) ** 2 - 1
    print(
        f"a grid on 500 acres: {time.process_time() - start:.1f} s, {grown:.0f} MB more at the peak, off by {error:.1e}"
    )


if __name__ == "__main__":
    main()
