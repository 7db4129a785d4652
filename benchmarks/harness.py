"""What the benchmarks share: a throwaway home, the real data, and a description of the machine."""

import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from groundline.stack.client import StackClient, connect
from groundline_runtime.settings import Settings

DATA = Path(os.environ.get("GROUNDLINE_TEST_DATA") or Path(__file__).parents[2] / "shared/data")


def machine() -> str:
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}"


@contextmanager
def fresh_stack(*services: str) -> Iterator[StackClient]:
    with tempfile.TemporaryDirectory() as home, connect(*services, settings=Settings(home=Path(home))) as client:
        yield client
