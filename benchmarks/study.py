"""A warm study's latency and the stack's throughput on Paradise: `python -m benchmarks.study`.

The baseline is the shortest trip through the same stack: a study of a parcel that does not exist, which is accepted,
fails in its first stage and publishes its outcome.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import time
import uuid

import nats

from benchmarks.harness import DATA, fresh_stack, machine
from groundline.cli.datasets.ingesting import ingest
from groundline_contracts import subjects

IN_FLIGHT = 16


async def timed(url: str, parcels: list[str], at_once: int, expected: str) -> tuple[list[float], float]:
    """Each study's seconds from publish to event, and the seconds for all."""
    waiting: dict[str, asyncio.Future[str]] = {}
    slots = asyncio.Semaphore(at_once)

    async def hear(message: nats.aio.msg.Msg) -> None:
        if future := waiting.pop(json.loads(message.data)["request_id"], None):
            future.set_result(message.subject)

    async def study(parcel: str) -> float:
        async with slots:
            request_id = uuid.uuid4().hex
            outcome = waiting[request_id] = asyncio.get_running_loop().create_future()
            request = {"request_id": request_id, "jurisdiction": "paradise", "parcel_id": parcel}
            start = time.perf_counter()
            await client.publish(subjects.CMD_STUDY, json.dumps(request).encode())
            if await asyncio.wait_for(outcome, 120) != expected:
                raise RuntimeError(f"{parcel} did not end in {expected}")
            return time.perf_counter() - start

    async with await nats.connect(url) as client:
        for subject in subjects.OUTCOMES:
            await client.subscribe(subject, cb=hear)
        start = time.perf_counter()
        return await asyncio.gather(*map(study, parcels)), time.perf_counter() - start


def command_seconds(*arguments: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(11))


def main() -> None:
    print(machine())
    bare, usage = command_seconds("-c", "pass"), command_seconds("-m", "groundline", "--help")
    print(f"--help: {usage:.3f} s, {usage / bare:.1f} times a bare interpreter")
    files = {"zoning": DATA / "paradise_tx/Paradise.zoning", "parcels": DATA / "paradise_tx/Paradise.parcel"}
    parcels = sorted({f["properties"]["parcel_id"] for f in json.loads(files["parcels"].read_text())["features"]})
    with fresh_stack("ingest", "geometry", "finance", "report") as client:
        ingest(client, "ozfs", "paradise", files)
        url = client.stores.settings.url("nats")
        asyncio.run(timed(url, parcels[:20], 1, subjects.REPORT_PUBLISHED))
        baseline = statistics.median(asyncio.run(timed(url, ["none"] * 100, 1, subjects.JOB_FAILED))[0])
        _, total = asyncio.run(timed(url, parcels, IN_FLIGHT, subjects.REPORT_PUBLISHED))
        seconds, _ = asyncio.run(timed(url, parcels, 1, subjects.REPORT_PUBLISHED))
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(
        f"study: median {median * 1000:.0f} ms, {median / baseline:.1f} times the baseline's {baseline * 1000:.1f} ms"
    )
    print(f"study: 95th percentile {slow * 1000:.0f} ms")
    print(f"throughput: {len(parcels) / total:.0f} a second over {len(parcels)} lots, {IN_FLIGHT} in flight")


if __name__ == "__main__":
    main()
