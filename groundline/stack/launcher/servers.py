"""NATS with JetStream, and MinIO, on loopback, with their data in the home."""

import json
import os
import re
import socket
from pathlib import Path

from groundline.stack.launcher.home import Home, write_private
from groundline.stack.launcher.nats_users import OPERATOR, nats_users
from groundline.stack.launcher.processes import LOOPBACK, Process, answers_http, free_port

# Left to itself, NATS allows three quarters of the free disk, and refuses streams whose limits add up to more.
# The streams are nearly empty most of the time, so a small disk must not stop them.
_JETSTREAM_BYTES = 1 << 40


def _go_settings() -> dict[str, str]:
    """Go's idle threads and frequent collections take CPU from the workers. The user's own settings stand."""
    ours = {"GOMAXPROCS": str(max(1, (os.cpu_count() or 1) // 2)), "GOGC": "400", "GOMEMLIMIT": "600MiB"}
    return {name: value for name, value in ours.items() if name not in os.environ}


def nats(program: Path, home: Home) -> tuple[Process, str]:
    """The server, and the operator's URL. It keeps its port where it can, so that outside clients reconnect."""
    path = home.run / "nats.conf"
    last = re.search(rf'"listen": "{LOOPBACK}:(\d+)"', path.read_text()) if path.exists() else None
    port = free_port(int(last[1]) if last else 0)
    users = nats_users(lambda user: home.secret(f"nats-{user}"))
    jetstream = {"store_dir": "nats", "max_file_store": _JETSTREAM_BYTES}
    config = {"listen": f"{LOOPBACK}:{port}", "jetstream": jetstream, "authorization": {"users": users}}
    write_private(path, json.dumps(config, indent=1).encode())
    log = home.logs / "nats.log"
    process = Process(
        "nats", [program, "-c", path], port, log, lambda: _greets(port), _go_settings(), options={"cwd": home.root}
    )
    return process, f"nats://{OPERATOR}:{home.secret(f'nats-{OPERATOR}')}@{LOOPBACK}:{port}"


def minio(program: Path, home: Home) -> tuple[Process, str]:
    port, secret = free_port(), home.secret("minio")
    (home.root / "objects").mkdir(mode=0o700, exist_ok=True)
    # Relative paths, because MinIO reads braces and dots in one as a pattern of drives.
    command = [str(program), "server", "objects", "--address", f"{LOOPBACK}:{port}", "--certs-dir", "run/certs"]
    environment = {
        "MINIO_ROOT_USER": "groundline",
        "MINIO_ROOT_PASSWORD": secret,
        "MINIO_BROWSER": "off",
        "MINIO_UPDATE": "off",
    }
    process = Process(
        "minio",
        [*command, "--quiet"],
        port,
        home.logs / "minio.log",
        lambda: answers_http(port, "/minio/health/cluster"),
        environment | _go_settings(),
        options={"cwd": home.root},
    )
    return process, f"http://groundline:{secret}@{LOOPBACK}:{port}/groundline"


def _greets(port: int) -> bool:
    try:
        with socket.create_connection((LOOPBACK, port), timeout=2) as connection:
            return connection.recv(4) == b"INFO"
    except OSError:
        return False
