"""Ingest and screen a large city through the whole stack: `python -m benchmarks.screen [PARCELS]`.

The baselines are in the same run: a tenth of the parcels, one geometry worker, and studies on an idle stack. A last
stack has no finance or report worker, so that the geometry stage is timed alone.
"""

import argparse
import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.harness import DATA, machine
from benchmarks.study import timed
from benchmarks.tiled_city import write_bundle
from groundline.cli.datasets.ingesting import ingest
from groundline.cli.jurisdictions.bundles import LocalBundle
from groundline.stack.client import StackClient, connect, new_request_id
from groundline.stack.launcher.routes import SERVICES
from groundline_contracts import subjects
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.screen import ChunkPlanned, ScreenRequest
from groundline_runtime.settings import Settings
from tests.support.processes import family

_STUDIES = 100
_CHUNKS_LEFT = "SELECT count(*), count(*) FILTER (WHERE pending) FROM job_messages WHERE job_id = %s AND subject = %s"


@contextmanager
def stack(home: Path, **workers: int) -> Iterator[StackClient]:
    counts = ",".join(f"{service}={workers.get(service, 0)}" for service in SERVICES)
    command = [sys.executable, "-m", "groundline", "up", "--workers", counts]
    with subprocess.Popen(command, env=os.environ | {"GROUNDLINE_HOME": str(home)}, stdout=subprocess.DEVNULL) as up:
        try:
            while not (home / "endpoints.json").exists():
                if up.poll() is not None:
                    raise RuntimeError("the stack did not start")
                time.sleep(0.1)
            with connect(settings=Settings(home=home)) as client:
                yield client
        finally:
            up.terminate()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def request(name: str, **fields: object) -> ScreenRequest:
    return ScreenRequest(request_id=new_request_id(), jurisdiction=name, **fields)


def note_peaks(home: Path, peaks: Counter[str]) -> None:
    """The most that each worker and server has held in memory, in MB, from Linux's own record."""
    endpoints = json.loads((home / "endpoints.json").read_text())
    servers = {name: family(pid) for name, pid in endpoints["server_pids"].items()}
    for name, pids in (endpoints["pids"] | servers | {"this client": [os.getpid()]}).items():
        for pid in pids:
            with suppress(OSError, TypeError):  # it has just ended
                held = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
                peaks[name] = max(peaks[name], int(held) * 1024 // 1_000_000)


def ingest_and_screen(client: StackClient, folder: Path, name: str, parcels: int) -> tuple[float, float]:
    write_bundle(folder / name, name, parcels)
    loading = seconds(lambda: LocalBundle(client.home.root, folder / name, folder / name).load(client))
    start = time.perf_counter()
    totals = client.run(request(name), ReportPublished, lambda _: None).headline
    screening = time.perf_counter() - start
    print(
        f"{totals['screen.parcels']:,} parcels: ingest {loading:.1f} s, screen {screening:.1f} s; "
        f"{totals['screen.unknown']:,} in districts that are not encoded, {totals['screen.errors']:,} errors",
        flush=True,
    )
    return loading, screening


def study_latency(client: StackClient, name: str) -> None:
    files = {"zoning": DATA / "paradise_tx/Paradise.zoning", "parcels": DATA / "paradise_tx/Paradise.parcel"}
    ingest(client, "ozfs", "paradise", files)
    ids = sorted({f["properties"]["parcel_id"] for f in json.loads(files["parcels"].read_text())["features"]})

    def studies(start: int) -> list[float]:
        url, some = client.stores.settings.url("nats"), ids[start % 400 : start % 400 + 10]
        return asyncio.run(timed(url, some, 1, subjects.REPORT_PUBLISHED))[0]

    idle, busy = [each for start in range(0, 60, 10) for each in studies(start)][10:], list[float]()
    while len(busy) < _STUDIES:
        job = client.stores.peers.submit(request(name, plan="sixplex")).job_id
        while len(busy) < _STUDIES and not client.stores.ledger.state(job).outcome:
            busy += studies(len(busy))
        client.cancel(job)
    slow, usual = (statistics.quantiles(each, n=20)[-1] * 1000 for each in (busy, idle))
    print(f"a study's 95th percentile: {slow:.0f} ms during a screen, {usual:.0f} ms idle", flush=True)


def geometry_rate(home: Path, name: str, workers: int) -> float:
    """Parcels a second, once every worker has loaded the map."""
    with stack(home, geometry=workers) as client:
        parcels = client.stores.datasets.newest(f"jurisdiction/{name}").rows

        def run() -> None:
            job = client.stores.peers.submit(request(name, chunk_size=min(5000, parcels // 8))).job_id
            chunks = left = 0
            while left or not chunks:
                time.sleep(0.05)
                with client.stores.pool.connection() as connection:
                    ((chunks, left),) = connection.execute(_CHUNKS_LEFT, [job, ChunkPlanned.subject])
            client.cancel(job)

        run()
        return 2 * parcels / (seconds(run) + seconds(run))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parcels", type=int, nargs="?", default=1_000_000)
    size = parser.parse_args().parcels
    print(machine(), flush=True)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        with stack(Path(home), ingest=1, geometry=2, finance=1, report=1) as client:
            ingest_and_screen(client, Path(folder), "warm-up", 2000)
            # A tenth is timed before the whole and again after it, since the machine's speed drifts.
            times, peaks = [], Counter[str]()
            for name, parcels in (("tenth", size // 10), ("whole", size), ("tenth-again", size // 10)):
                times.append(ingest_and_screen(client, Path(folder), name, parcels))
                note_peaks(Path(home), peaks)
            large, small = times[1], [statistics.mean(both) for both in zip(times[0], times[2], strict=True)]
            print(
                f"ten times the parcels: ingest {large[0] / small[0]:.1f} times as long, screen {large[1] / small[1]:.1f}"
            )
            study_latency(client, "whole")
            note_peaks(Path(home), peaks)
            print("peak memory:", ", ".join(f"{name} {peak} MB" for name, peak in peaks.items()))
        one, two = (geometry_rate(Path(home), "tenth", workers) for workers in (1, 2))
        print(
            f"the geometry stage: {one:,.0f} parcels a second with one worker, {two:,.0f} with two, {two / one:.2f} times"
        )


if __name__ == "__main__":
    main()
