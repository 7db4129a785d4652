"""How well lot lines are labelled, and how fast maps are read: `python -m benchmarks.maps --release FOLDER`.

FOLDER is a checkout of a release, after `make test`. Each checkout measures its own readers in its own process, so this
file uses only names that the release has.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from groundline_ingest.maps import read_map
from groundline_ingest.ozfs import read_feed
from groundline_jurisdictions.bundle.loader import read_manifest
from groundline_jurisdictions.layers import Layers
from groundline_jurisdictions.shipped import MANIFEST, bundle_folder

DATA = Path(os.environ.get("GROUNDLINE_TEST_DATA") or Path(__file__).parents[2] / "shared/data")
# New York's codes. It calls a flag lot, like any other between its neighbours, an inside one.
_CITY_TYPES = {3: {"corner"}, 4: {"through"}, 5: {"interior", "flag"}}
_CITY_COLUMNS = {"city_type": "LotType", "city_front": "LotFront", "irregular": "IrrLotCode"}


def lots_of(layers: Layers, folder: Path) -> list[dict[str, Any]]:
    with read_map(layers, {layer.location: folder / layer.location for layer in layers.each()}) as found:
        return [parcel.facts for parcel in found.parcels]


def red_hook(with_centrelines: bool) -> dict[str, float]:
    layers = {
        "parcels": {"file": "lots_red_hook_24v1.parquet", "id": "BBL", "address": "Address", "facts": _CITY_COLUMNS},
        "districts": {"file": "zoning_2024_11.parquet", "code": "ZONEDIST"},
        "streets": {"file": "streets.parquet", "name": "NAME"} if with_centrelines else None,
    }
    lots = lots_of(msgspec.convert(layers, Layers), DATA / "brooklyn_ny")
    typed = [lot for lot in lots if lot["city_type"] in _CITY_TYPES]

    def agreeing(some: list[dict[str, Any]]) -> float:
        return statistics.fmean(lot.get("lot_type") in _CITY_TYPES[lot["city_type"]] for lot in some)

    return {
        "types agree": agreeing(typed),
        "types agree on regular lots": agreeing([lot for lot in typed if lot["irregular"] is False]),
        "inside lots with two frontages": statistics.fmean(
            lot["city_type"] == 5 and lot.get("lot_type") in ("corner", "through") for lot in typed
        ),
        "frontages within 10%": statistics.fmean(
            abs(lot.get("lot_frontage", 0) / lot["city_front"] - 1) < 0.1 for lot in lots if lot["city_front"]
        ),
        "lots in doubt": statistics.fmean("lot_lines_doubt" in lot for lot in lots),
    }


def least_seconds(work: Callable[[], object], rounds: int) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(rounds))


def measure() -> dict[str, float]:
    cambridge = read_manifest("cambridge-ma", (bundle_folder("cambridge-ma") / MANIFEST).read_text()).layers
    feed = DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel"
    return {
        **{f"Red Hook, with centrelines: {name}": share for name, share in red_hook(True).items()},
        **{f"Red Hook, without: {name}": share for name, share in red_hook(False).items()},
        "CPU seconds to read Paradise's feed": least_seconds(lambda: read_feed(*feed, []), 9),
        "CPU seconds to read Cambridge's map": least_seconds(lambda: lots_of(cambridge, DATA / "cambridge_ma"), 2),
    }


def measured_by(python: Path) -> dict[str, float]:
    """With -P, this file's folder is not searched, so its neighbours hide no library."""
    return dict(json.loads(subprocess.check_output([python, "-P", __file__, "--json"], cwd=python.parent)))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    parser.add_argument("--json", action="store_true", help="print this checkout's figures alone")
    arguments = parser.parse_args()
    if arguments.json or not arguments.release:
        print(json.dumps(measure(), indent=1))
        return
    theirs = measured_by(arguments.release.absolute() / ".venv/bin/python")
    for name, now in measured_by(Path(sys.executable)).items():
        print(f"{name}: {now:.3f}, {now / theirs[name]:.2f} times the release's {theirs[name]:.3f}")


if __name__ == "__main__":
    main()
