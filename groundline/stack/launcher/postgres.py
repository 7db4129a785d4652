"""PostgreSQL with PostGIS, on loopback, with its data in the home."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
from psycopg.pq import PGconn, Ping

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.processes import LOOPBACK, Process, free_port
from groundline.stack.launcher.programs import nss_wrapper
from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings

_NOBODY = 65534
_USER = "groundline"


def postgres(programs: Path, home: Home, settings: Settings | None = None) -> tuple[Process, str]:
    folder = home.root / "postgres"
    port = free_port()
    password = home.secret("postgres")
    if not folder.exists():
        _initialise(programs, folder, password, settings or Settings())
    _clear_stale_lock(folder)
    if os.geteuid() == 0 and folder.stat().st_uid != _NOBODY:
        _give_to_nobody(folder)
    url = f"postgresql://{_USER}:{password}@{LOOPBACK}:{port}/postgres"
    options = {"listen_addresses": LOOPBACK, "port": port, "unix_socket_directories": "", "max_wal_size": "2GB"}
    options["max_connections"] = 500
    command = [str(programs / "postgres"), "-D", _reachable(folder), *(f"--{k}={v}" for k, v in options.items())]
    process = Process(
        "postgres",
        command,
        port,
        home.logs / "postgres.log",
        lambda: _answers(url),
        stop_signal=signal.SIGINT,
        orphan_signal=signal.SIGQUIT,
        options=_account(folder),
    )
    return process, url


def _account(folder: Path) -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    return {"cwd": folder} | ({"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if os.geteuid() == 0 else {})


def _open_to_all(path: Path) -> bool:
    return all(parent.stat().st_mode & stat.S_IXOTH for parent in path.resolve().parents)


def _reachable(folder: Path) -> str:
    """`nobody` cannot walk down through a private folder such as root's home, but can use its working directory."""
    return "/proc/self/cwd" if os.geteuid() == 0 and not _open_to_all(folder) else str(folder)


def _give_to_nobody(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        os.chown(path, _NOBODY, _NOBODY, follow_symlinks=False)


def _initialise(programs: Path, folder: Path, password: str, settings: Settings) -> None:
    """Build the cluster aside and then rename it, so that an interrupted start leaves nothing half made."""
    draft = folder.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if os.geteuid() == 0:
        if not _open_to_all(programs):
            message = (
                f"PostgreSQL runs as `nobody`, who cannot reach {programs}: set GROUNDLINE_CACHE to an open folder."
            )
            raise GroundlineError("bad_cache", message)
        _give_to_nobody(draft)
    options = ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
    options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    with tempfile.NamedTemporaryFile(dir="/tmp" if os.geteuid() == 0 else None) as secret:
        secret.write(password.encode())
        secret.flush()
        if os.geteuid() == 0:
            os.chown(secret.name, _NOBODY, _NOBODY)
        command = [str(programs / "initdb"), "-D", _reachable(draft), "-U", _USER, f"--pwfile={secret.name}", *options]
        with _named_user(settings) as environment:
            result = subprocess.run(
                command, capture_output=True, text=True, check=False, env=environment, **_account(draft)
            )
    if result.returncode:
        raise GroundlineError("start_failed", f"PostgreSQL could not create {folder}: {result.stderr.strip()}")
    draft.replace(folder)


@contextmanager
def _named_user(settings: Settings) -> Iterator[dict[str, str] | None]:
    """The environment for `initdb`, which insists on a name for its user. In a container the user often has none."""
    user, group = (_NOBODY, _NOBODY) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    if _has_name(user):
        yield None
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "passwd").write_text(f"{_USER}:x:{user}:{group}::/:/bin/false\n")
        (folder / "group").write_text(f"{_USER}:x:{group}:\n")
        yield os.environ | {
            "LD_PRELOAD": str(nss_wrapper(settings)),
            "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
            "NSS_WRAPPER_GROUP": str(folder / "group"),
        }


def _has_name(user: int) -> bool:
    try:
        pwd.getpwuid(user)
    except KeyError:
        return False
    return True


def _clear_stale_lock(folder: Path) -> None:
    """After a power cut the lock file stays, and PostgreSQL takes any process that now has its id for a living server.

    The file also gives that server's port. PostgreSQL itself still refuses to start while an old one holds its memory.
    """
    lock = folder / "postmaster.pid"
    if not lock.exists():
        return
    port = "".join(lock.read_text().splitlines()[3:4])
    if (
        not port.isdecimal()
        or PGconn.ping(f"host={LOOPBACK} port={port} connect_timeout=2".encode()) == Ping.NO_RESPONSE
    ):
        lock.unlink()


def _answers(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=2).close()
    except psycopg.OperationalError:
        return False
    return True
