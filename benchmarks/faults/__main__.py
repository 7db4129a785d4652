import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.faults.run import run
from benchmarks.harness import machine


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
    parser.add_argument("--jobs", type=int, default=5000)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--copies", type=int, choices=range(1, 9), default=2, help="workers for each stage's service")
    parser.add_argument(
        "--small-disk", type=Path, help="an empty disk of at most 8 GB for the home, which will be filled"
    )
    arguments = parser.parse_args()
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > 8 << 30:
        parser.error("--small-disk is filled to the brim, so it must be a disk of its own, such as a tmpfs")
    if not 0 < arguments.faults <= arguments.jobs:
        parser.error("there must be at least one fault, and at least one job for each")
    print(machine())
    folder = Path(tempfile.mkdtemp(prefix="groundline-faults-"))
    result = run(folder, arguments.jobs, arguments.faults, arguments.seed, arguments.copies, arguments.small_disk)
    print(f"{result.jobs:,} jobs and {result.faults.total()} faults in {result.seconds:.0f} s, seed {arguments.seed}")
    print(", ".join(f"{kind} {count}" for kind, count in sorted(result.faults.items())))
    print(f"{result.resends:,} requests sent again before an answer; {result.repeated_outcomes:,} outcomes heard again")
    print(f"{result.objects_rehashed:,} distinct objects rehashed")
    for promise, broken in result.problems.items():
        print(f"{promise}: {len(broken)}", *broken[:5])
    if any(result.problems.values()):
        print(f"The logs are in {folder}.")
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
