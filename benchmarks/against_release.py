"""This checkout beside another release, as a user meets each: `python -m benchmarks.against_release COMMAND`.

COMMAND is the other release's `groundline`. Only the command line and NATS are used, so any two versions compare.
"""

import argparse
import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import DATA, machine
from benchmarks.study import IN_FLIGHT, timed
from groundline_contracts import subjects

FEED = [DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel"]
LOTS_STUDIED = 200


class Installation:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.folder = command, folder
        # With no compiled kernels, as after an install. The servers' programs are already cached.
        self.environment = os.environ | {
            "GROUNDLINE_HOME": str(folder / "home"),
            "NUMBA_CACHE_DIR": str(folder / "kernels"),
        }

    def seconds(self, *arguments: object) -> float:
        start = time.perf_counter()
        subprocess.run([*self.command, *map(str, arguments)], env=self.environment, check=True, capture_output=True)
        return time.perf_counter() - start

    @contextmanager
    def running(self) -> Iterator[dict]:
        endpoints = self.folder / "home/endpoints.json"
        with subprocess.Popen(
            [*self.command, "up", "--port", "0"], env=self.environment, stdout=subprocess.DEVNULL
        ) as up:
            try:
                while not endpoints.exists():
                    if up.poll() is not None:
                        raise RuntimeError("the stack did not start")
                    time.sleep(0.1)
                yield json.loads(endpoints.read_text())
            finally:
                up.terminate()


def measure(installation: Installation) -> dict[str, float]:
    figures = {"first demo, s": installation.seconds("demo")}
    figures["a study with no stack running, s"] = statistics.median(
        installation.seconds("study", "demo", "K-101") for _ in range(3)
    )
    parcels = sorted({feature["properties"]["parcel_id"] for feature in json.loads(FEED[1].read_text())["features"]})
    with installation.running() as endpoints:
        installation.seconds("ingest", "ozfs", "paradise", *FEED)

        def studies(lots: list[str], at_once: int) -> tuple[list[float], float]:
            return asyncio.run(timed(endpoints["nats"], lots, at_once, subjects.REPORT_PUBLISHED))

        studies(parcels[-20:], 1)
        figures["a warm study, ms"] = 1000 * statistics.median(studies(parcels[:LOTS_STUDIED], 1)[0])
        figures["studies a second"] = LOTS_STUDIED / studies(parcels[LOTS_STUDIED : 2 * LOTS_STUDIED], IN_FLIGHT)[1]
        installation.seconds("screen", "demo")
        figures["Cambridge, from its files to a ranked list, s"] = (
            installation.seconds("ingest", "bundle", "cambridge-ma", "--data", DATA / "cambridge_ma")
            + installation.seconds("screen", "cambridge-ma")
            + installation.seconds("screens", "query", "cambridge-ma", "--sort", "residual_land_value")
        )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.against_release")
    parser.add_argument("release", metavar="COMMAND")
    commands = ([parser.parse_args().release], [sys.executable, "-m", "groundline"])
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = (measure(Installation(command, Path(folder, str(n)))) for n, command in enumerate(commands))
    for name, figure in ours.items():
        print(f"{name}: {figure:.1f}, which is {figure / theirs[name]:.2f} times the release's {theirs[name]:.1f}")


if __name__ == "__main__":
    main()
