"""What a parcel costs in CPU and storage, for the capacity plan: `python -m benchmarks.unit_costs [PARCELS]`.

CPU time is read from /proc for each service and server, so a busy machine changes it far less than it would a clock.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import machine
from benchmarks.tiled_city import write_bundle
from groundline.cli.jurisdictions.bundles import LocalBundle
from groundline.stack.client import StackClient, new_request_id
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.screen import ScreenRequest
from groundline_contracts.study import StudyRequest
from tests.support.processes import family
from tests.support.stack import Stack, stack_up, workers_only

_STUDIES = 50


def cpu_seconds(pid: int) -> float:
    """Of a process and its descendants, ended or not."""
    stats = (Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in family(pid))
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def totals(stack: Stack, client: StackClient) -> dict[str, float]:
    pids = {name: pid for name, (pid,) in stack.endpoints["pids"].items()} | stack.endpoints["server_pids"]
    objects = client.stores.objects
    with client.stores.pool.connection() as connection:
        sizes = "SELECT pg_database_size(current_database()), (pg_current_wal_insert_lsn() - '0/0')::float"
        tables, log = connection.execute(sizes).fetchall()[0]
    stored = sum(item.size or 0 for item in objects.client.list_objects(objects.bucket, recursive=True))
    return {f"{name} ms": cpu_seconds(pid) * 1000 for name, pid in pids.items()} | {
        "table bytes": tables,
        "WAL bytes": log,
        "object bytes": stored,
    }


@contextmanager
def measured(what: str, count: int, stack: Stack, client: StackClient) -> Iterator[None]:
    """What the stack spends while idle is included."""
    before, started = totals(stack, client), time.monotonic()
    yield
    each = {name: (total - before[name]) / count for name, total in totals(stack, client).items()}
    print(f"{what} ({count:,} in {time.monotonic() - started:.0f} s):", end=" ")
    print(", ".join(f"{name} {cost:,.{3 if name.endswith('ms') else 0}f}" for name, cost in each.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parcels", type=int, nargs="?", default=100_000)
    parcels = parser.parse_args().parcels
    print(machine(), flush=True)
    with (
        tempfile.TemporaryDirectory() as name,
        stack_up((folder := Path(name)) / "home", *workers_only("ingest", "geometry", "finance", "report")) as stack,
        stack.client() as client,
    ):

        def load(city: str) -> None:
            LocalBundle(stack.home, folder / city, folder / city).load(client)

        def screen(city: str) -> None:
            client.run(ScreenRequest(request_id=new_request_id(), jurisdiction=city), ReportPublished, lambda _: None)

        def study(lot: int) -> None:
            request = StudyRequest(request_id=new_request_id(), jurisdiction="city", parcel_id=f"0000-{lot:05}")
            client.run(request, ReportPublished)

        write_bundle(folder / "warm-up", "warm-up", 300)
        write_bundle(folder / "city", "city", parcels)
        load("warm-up")
        screen("warm-up")
        with measured("ingest, a parcel", parcels, stack, client):
            load("city")
        with measured("screen, a parcel", parcels, stack, client):
            screen("city")
        study(0)
        with measured("a study", _STUDIES, stack, client):
            for number in range(1, _STUDIES + 1):
                study(number * (min(parcels, 10_000) // (_STUDIES + 1)))


if __name__ == "__main__":
    main()
