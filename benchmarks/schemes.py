"""What laying schemes out costs, beside a release that lays none out: `python -m benchmarks.schemes --release FOLDER`.

FOLDER is a checkout of that release, after `make test`. Each checkout measures its own engines in its own process, from
geometry to the priced result, as CPU time. The two take turns, and the least of each's rounds is kept.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parents[1]
DATA = Path(os.environ.get("GROUNDLINE_TEST_DATA") or HERE.parent / "shared/data")
_STUDIES = 40


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure_on_request() -> None:
    """In either checkout: a line of seconds a lot, by measure, for each line read."""
    from tests.support.screens import load_bundle, load_feed, screen, study

    towns = {
        "Paradise": load_feed([DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel"]),
        "Cambridge": load_bundle(Path("jurisdictions/cambridge-ma"), DATA / "cambridge_ma"),
    }
    for _ in sys.stdin:
        seconds = {}
        for name, (jurisdiction, parcels) in towns.items():
            chunk, sample = parcels[:: -(-len(parcels) // 5000)], parcels[:: len(parcels) // _STUDIES]
            seconds[f"{name}, a screen's lot"] = cpu_seconds(lambda: screen(jurisdiction, chunk)) / len(chunk)  # noqa: B023
            studies = cpu_seconds(lambda: [study(jurisdiction, parcel) for parcel in sample])  # noqa: B023
            seconds[f"{name}, a study"] = studies / len(sample)
        print(json.dumps(seconds), flush=True)


def beside(release: Path, rounds: int) -> None:
    def start(checkout: Path) -> subprocess.Popen[str]:
        command = [checkout / ".venv/bin/python", "-P", __file__, "--measure"]
        environment = os.environ | {"PYTHONPATH": str(checkout), "GROUNDLINE_TEST_DATA": str(DATA)}
        return subprocess.Popen(command, cwd=checkout, env=environment, stdin=-1, stdout=-1, text=True)

    def a_round(process: subprocess.Popen[str]) -> dict[str, float]:
        assert process.stdin and process.stdout
        print(file=process.stdin, flush=True)
        return dict(json.loads(process.stdout.readline()))

    with start(HERE) as ours, start(release.resolve()) as theirs:
        # The first round compiles and fills caches.
        timings = [(a_round(ours), a_round(theirs)) for _ in range(rounds + 1)][1:]
    for name in timings[0][0]:
        now, then = (min(pair[side][name] for pair in timings) for side in (0, 1))
        print(f"{name}: {now * 1000:.3f} ms, {now / then:.2f} times the release's {then * 1000:.3f} ms")


def many_vertices(rounds: int) -> None:
    """The same lot with four vertices, and with 5,000 that wander by an inch as a traced boundary does."""
    import numpy as np

    from tests.support.lots import lot, town
    from tests.support.screens import study

    corners = np.array([(0, 0), (120, 0), (120, 200), (0, 200), (0, 0)], dtype=float)
    traced = np.concatenate([np.linspace(corners[n], corners[n + 1], 1250, endpoint=False) for n in range(4)])
    outward = np.repeat([(0, -1), (1, 0), (0, 1), (-1, 0)], 1250, axis=0)
    traced += outward * np.sin(np.arange(5000) * np.pi / 25)[:, None] / 12
    rules = town("house", "apartment", setback_front=15, setback_side_int=5, setback_rear=10, height=45)
    lots = lot(corners[:4], "FIRI"), lot(traced, "".join(side * 1250 for side in "FIRI"))
    plain, many = (min(cpu_seconds(lambda: study(rules, each)) for _ in range(rounds + 1)) for each in lots)  # noqa: B023
    print(
        f"A study of 5,000 vertices: {many * 1000:.0f} ms, {many / plain:.1f} times a plain lot's {plain * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure_on_request()
        return
    from benchmarks.harness import machine

    print(machine())
    many_vertices(arguments.rounds)
    if arguments.release:
        beside(arguments.release, arguments.rounds)


if __name__ == "__main__":
    main()
