"""One run: rounds of jobs, each struck by a fault. The seed fixes the jobs and the faults, though not the timing."""

import asyncio
import itertools
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.faults.audit import audit
from benchmarks.faults.cluster import NODES, Cluster, wait_until
from benchmarks.faults.faults import ACK_SECONDS, FAULTS, STAGED, Faults
from benchmarks.faults.traffic import Request, Traffic, draw_request, shops, town
from groundline.stack.launcher.home import Home
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores

# Faults overlap with recovery from earlier ones, until this many rounds of jobs are outstanding.
_ROUNDS_IN_FLIGHT = 6
_SILENCE_SECONDS = 180


class Result(NamedTuple):
    jobs: int
    faults: Counter[str]
    problems: dict[str, list[str]]
    objects_rehashed: int
    repeated_outcomes: int
    resends: int
    seconds: float


def plan(faults: int, chance: random.Random, fill_disk: bool = False) -> list[tuple[str, str | None]]:
    """Every kind in turn, each at every target in turn, in a shuffled order."""
    targets = {kind: itertools.cycle(chance.sample(aims, len(aims))) for kind, aims in FAULTS.items()}
    if not fill_disk:
        del targets["fill_disk"]
    kinds = [kind for kind, _ in zip(itertools.cycle(targets), range(faults))]
    chance.shuffle(kinds)
    return [(kind, next(targets[kind])) for kind in kinds]


def run(folder: Path, jobs: int, faults: int, seed: int, copies: int = 1, small_disk: Path | None = None) -> Result:
    """With several `copies` of each stage's worker, one that was paused wakes to find its message done by another."""
    with (
        Cluster(folder / "nats") as cluster,
        _stack((small_disk or folder) / "home", folder / "up.log", cluster, copies) as settings,
    ):
        started, chance = time.monotonic(), random.Random(seed)
        rounds = plan(faults, chance, fill_disk=small_disk is not None)
        # The servers die with the thread that started them, so it outlives the audit.
        with ThreadPoolExecutor(1) as striker, closing(Stores(settings)) as stores:
            traffic = asyncio.run(_drive(Faults(stores, cluster), striker, rounds, jobs, chance))
            problems, rehashed = audit(traffic, stores)
    repeats, struck = traffic.events_heard - len(traffic.outcomes), Counter(kind for kind, _ in rounds)
    return Result(jobs, struck, problems, rehashed, repeats, traffic.resends, time.monotonic() - started)


@contextmanager
def _stack(home: Path, log_file: Path, cluster: Cluster, copies: int) -> Iterator[Settings]:
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent / "crash_points"), os.environ.get("PYTHONPATH")]))
    variables = {"HOME": home, "NATS_URL": cluster.urls(), "NATS_REPLICAS": NODES}
    variables |= {"ACK_SECONDS": ACK_SECONDS, "STALL_SECONDS": ACK_SECONDS, "DATABASE_URL": "", "S3_URL": ""}
    environment = os.environ | {f"GROUNDLINE_{k}": str(v) for k, v in variables.items()} | {"PYTHONPATH": path}
    with log_file.open("wb") as log:
        workers = ",".join(f"{service}={copies}" for service in STAGED)
        command = [sys.executable, "-m", "groundline", "up", "--port", "0", "--workers", workers]
        up = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: up.poll() is not None or (home / "endpoints.json").exists(), "the stack", 600)
        if up.poll() is not None:
            raise RuntimeError(log_file.read_text())
        yield Settings(home=home).with_urls(Home(home).state().urls)
    finally:
        up.terminate()
        up.wait()


async def _drive(
    faults: Faults,
    striker: ThreadPoolExecutor,
    rounds: list[tuple[str, str | None]],
    jobs: int,
    chance: random.Random,
) -> Traffic:
    endpoints = json.loads((faults.settings.home / "endpoints.json").read_bytes())
    key = {"Authorization": f"Bearer {endpoints['token']}"}
    async with httpx.AsyncClient(base_url=endpoints["http"], headers=key, trust_env=False) as http:
        traffic = Traffic(faults.cluster.client_urls, http)
        try:
            async with traffic.running():
                traffic.send(Request("town", "ingest", town("town")))
                traffic.send(Request("shops", "ingest", shops("shops")))
                await _settle(traffic, 0)
                for index, (fault, target) in enumerate(rounds):
                    print(f"{index + 1:3} {fault} {target or ''} ({traffic.unfinished} unfinished)", file=sys.stderr)
                    faults.arm(fault, str(target))
                    numbers = range(index * jobs // len(rounds), (index + 1) * jobs // len(rounds))
                    for number in numbers:
                        traffic.send(
                            draw_request(number, chance, target if number == numbers[0] and target in STAGED else None)
                        )
                    await asyncio.sleep(chance.uniform(0, 0.3))
                    if fault == "bad_messages":
                        traffic.send_bad_messages(index, random.Random(chance.random()))
                    else:
                        await asyncio.get_running_loop().run_in_executor(striker, getattr(faults, fault), target)
                    await _settle(traffic, _ROUNDS_IN_FLIGHT * len(numbers))
                await asyncio.to_thread(faults.await_lifted)
                await _settle(traffic, 0)
                # A second outcome, if there were one, would come with a redelivery.
                await asyncio.sleep(2 * ACK_SECONDS)
        except* TimeoutError as stalls:
            print(f"The run stalled: {stalls.exceptions[0]}", file=sys.stderr)
            traffic.requests["the rest of the run"] = Request("", "", {})
    return traffic


async def _settle(traffic: Traffic, unfinished: int) -> None:
    heard, since = len(traffic.outcomes), time.monotonic()
    while traffic.unfinished > unfinished or (not unfinished and traffic.to_reject.keys() - traffic.rejected.keys()):
        if len(traffic.outcomes) > heard:
            heard, since = len(traffic.outcomes), time.monotonic()
        if time.monotonic() > since + _SILENCE_SECONDS:
            raise TimeoutError(f"no new outcome for {_SILENCE_SECONDS} s")
        await asyncio.sleep(0.1)
