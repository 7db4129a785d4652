"""The screening engines' CPU for each lot of Paradise: `python -m benchmarks.screen_engines [--peer COMMAND]`.

Groundline's time covers decoding and projecting the lots, placing them on the map, every check and the fit of a
building, the yield of every use, and the residual land value of each scheme. It leaves out reading the feed, which
is done once at ingest and is printed apart.

The peer's command is given the zoning, parcel and building files as three more arguments. If its last line of output
is a number, that is taken as its CPU seconds, so that it can leave out its own start-up; otherwise all of its CPU
counts. With no peer, the baseline is a plain Shapely loop that finds one envelope a lot, and checks nothing.

Each district has a fixed cost, which 421 lots do not spread far. So the checks are also timed on the town's lots
repeated to the size of the chunks in which a city is screened.
"""

import argparse
import gc
import resource
import shlex
import subprocess
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import shapely

from benchmarks.harness import DATA, machine
from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.parcels import Parcel
from groundline_contracts.plans import Plan
from groundline_contracts.screen import ScreenRequest
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.screening import value_rows
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.screening.screen import Screener
from groundline_geometry.study.analysis import Jurisdiction
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_ingest.ozfs import read_feed
from groundline_ingest.ozfs.building import read_building
from groundline_runtime.worker.process import OBJECTS_BETWEEN_COLLECTIONS

FOLDER = DATA / "paradise_tx"
FEED = FOLDER / "Paradise.zoning", FOLDER / "Paradise.parcel"
CHUNK = ScreenRequest(request_id="benchmark", jurisdiction="paradise").chunk_size


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    """The mean of some runs, after one that compiles and fills caches."""
    work()
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def screen(jurisdiction: Jurisdiction, parcels: list[Parcel], plan: Plan | None) -> None:
    request = ScreenRequest(request_id="benchmark", jurisdiction="paradise", plan=plan)
    rows, schemes = Screener(jurisdiction, request).screen(parcels)
    if any(rows["error"]):
        raise RuntimeError(next(filter(None, rows["error"])))
    value_rows(schemes, rows["assessed_value"], Choices(catalogue_with(), {}), None)


def shapely_loop(parcels: list[Parcel]) -> None:
    for parcel in parcels:
        lot = Lot.from_parcel(parcel)
        lot.shape.difference(shapely.union_all(shapely.buffer(shapely.linestrings(lot.segments), 25, quad_segs=16)))


def peer_seconds(command: str, building: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    output = subprocess.run([*shlex.split(command), *FEED, building], check=True, capture_output=True, text=True).stdout
    try:
        return float(output.splitlines()[-1])
    except (IndexError, ValueError):
        return spent() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--buildings", type=int, default=4, help="how many of the four sample buildings to try")
    parser.add_argument("--repeats", type=int, default=10)
    arguments = parser.parse_args()
    print(machine())
    # As a worker does once it has started.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    start = time.process_time()
    feed, _ = read_feed(*FEED, [])
    parcels, dataset = list(feed.parcels), Dataset(kind="jurisdiction", sha256="", source=feed.source)
    print(f"reading the feed, once at ingest: {(time.process_time() - start) / len(parcels) * 1000:.3f} ms a lot")
    jurisdiction = Jurisdiction(dataset, feed.rules, ZoningMap(feed.zones))
    chunk = list(islice(cycle(parcels), CHUNK))

    def ms_a_lot(lots: list[Parcel], plan: Plan | None) -> float:
        return cpu_seconds(partial(screen, jurisdiction, lots, plan), arguments.repeats) / len(lots) * 1000

    yields = ms_a_lot(parcels, None)
    print(f"the scheme of every use, priced: {yields:.3f} ms a lot")
    for building in sorted(FOLDER.glob("*.bldg"))[: arguments.buildings]:
        plan = read_building(building)
        if arguments.peer:
            name, seconds = "the peer", peer_seconds(arguments.peer, building)
        else:
            name, seconds = "the Shapely loop", cpu_seconds(partial(shapely_loop, parcels), 1)
        baseline = seconds / len(parcels) * 1000
        print(f"{building.stem}: {name} takes {baseline:.2f} ms a lot")
        checks = ms_a_lot(parcels, plan)
        ours = {"every check": checks, "with the schemes": checks + yields, "in a full chunk": ms_a_lot(chunk, plan)}
        for work, ms in ours.items():
            print(f"  {work}: {ms:.3f} ms a lot, which is {baseline / ms:.0f} times as fast")


if __name__ == "__main__":
    main()
