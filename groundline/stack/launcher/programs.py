"""Find or install the server programs, in a cache that every home shares."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings

# A data folder opens only under the major version that made it.
_POSTGRES = ("postgresql 18.*", "postgis 3.6.*")


@dataclass(frozen=True)
class Programs:
    """None where the settings name a server that is already running."""

    nats: Path | None
    postgres_bin: Path | None
    minio: Path | None


def ensure_programs(settings: Settings) -> Programs:
    return Programs(
        nats=None if settings.nats_url else _nats(settings),
        postgres_bin=None if settings.database_url else _from_conda(settings, "postgresql-18", _POSTGRES) / "bin",
        minio=None if settings.s3_url else _from_conda(settings, "minio", ["minio-server"]) / "bin/minio",
    )


def nss_wrapper(settings: Settings) -> Path:
    """A library that gives a program a list of users other than the system's."""
    return _from_conda(settings, "nss_wrapper", ["nss_wrapper"]) / "lib/libnss_wrapper.so"


def _nats(settings: Settings) -> Path:
    if on_path := shutil.which("nats-server"):
        return Path(on_path)
    unpacked = settings.cache / "nats-server"
    if unpacked.exists():
        return unpacked
    try:
        return _from_conda(settings, "nats", ["nats-server"]) / "bin/nats-server"
    except GroundlineError:
        if not shutil.which("apt-get"):
            raise
    with _installing(settings, "nats-server from the system's apt sources"):
        if not unpacked.exists():
            _unpack_from_apt(unpacked)
    return unpacked


def _from_conda(settings: Settings, name: str, specs: Sequence[str]) -> Path:
    prefix = settings.cache / name
    finished = prefix / ".installed"
    if not finished.exists():
        with _installing(settings, f"{', '.join(specs)} from {settings.conda_channel}"):
            if not finished.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                _run(
                    [sys.executable, "-P", "-m", __name__, settings.conda_channel, str(prefix), *specs], settings.cache
                )
                finished.touch()
    return prefix


def _unpack_from_apt(target: Path) -> None:
    """Private lists and cache let this work without root, and leave the system as it was."""
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        folder = Path(name)
        for inner in ("lists/partial", "cache/archives/partial"):
            (folder / inner).mkdir(parents=True)
        apt = ["apt-get", "-q", "-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}/cache"]
        # One unreachable source fails `update`, though the rest may serve.
        subprocess.run([*apt, "update"], capture_output=True, check=False)
        _run([*apt, "download", "nats-server"], folder)
        _run(["dpkg-deb", "-x", str(next(folder.glob("*.deb"))), "unpacked"], folder)
        next(folder.glob("unpacked/usr/*bin/nats-server")).replace(target)


def _run(command: Sequence[str], folder: Path) -> None:
    # Whatever the caller's umask, the account that runs PostgreSQL must be able to read what is installed.
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, umask=0o022, check=False)
    if result.returncode:
        cause = " ".join(result.stderr.split())[-400:]
        mend = "Check the network, set GROUNDLINE_CONDA_CHANNEL to a mirror, or give the URL of a running server."
        raise GroundlineError("install_failed", f"Could not install a server program: {cause} {mend}")


@contextmanager
def _installing(settings: Settings, what: str) -> Iterator[None]:
    """Hold the cache against other installers, and show that work goes on."""
    try:
        if not settings.cache.exists():
            settings.cache.mkdir(parents=True, exist_ok=True)
            settings.cache.chmod(0o755)
        lock = (settings.cache / "install.lock").open("ab")
    except OSError as error:
        message = f"Cannot write to {settings.cache} ({error.strerror}): set GROUNDLINE_CACHE to a writable folder."
        raise GroundlineError("bad_cache", message) from None
    done = threading.Event()

    def tick() -> None:
        while not done.wait(1):
            print(".", end="", file=sys.stderr, flush=True)

    print(f"Installing {what} (once, into {settings.cache}) ", end="", file=sys.stderr, flush=True)
    threading.Thread(target=tick, daemon=True).start()
    outcome = "not available"
    try:
        with lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        outcome = "done"
    finally:
        done.set()
        print(f" {outcome}", file=sys.stderr)


async def _install(channel: str, prefix: Path, specs: Sequence[str]) -> None:
    import rattler

    gateway = rattler.Gateway(cache_dir=prefix.parent / "repodata")
    records = await rattler.solve([channel], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(sys.argv[1], Path(sys.argv[2]), sys.argv[3:]))
    except Exception as error:
        sys.exit(str(error))
    # The installer's threads outlive its work, and now and then crash an interpreter that is shutting down.
    os._exit(0)
