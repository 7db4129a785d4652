"""A temporary folder for each process, so that what a killed one leaves, such as a user's file, is found and deleted."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "groundline-worker-"


@contextmanager
def own_scratch_folder() -> Iterator[None]:
    """The process locks its folder. The kernel frees that lock however the process ends."""
    parent = Path(tempfile.gettempdir())
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(prefix="groundline-", dir=parent, ignore_cleanup_errors=True) as draft:
        handle = os.open(draft, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_EX)
        # It takes the name that others look for only once it is locked.
        folder = Path(draft).rename(parent / f"{_PREFIX}{Path(draft).name.removeprefix('groundline-')}")
    tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        # Another user's folder cannot be opened, and a living process's cannot be locked.
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)
            finally:
                os.close(handle)
