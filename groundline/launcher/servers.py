"""NATS with JetStream, and MinIO, on loopback, with their data in the home."""

import json
import socket
from pathlib import Path

from groundline.launcher.home import Home, write_private
from groundline.launcher.nats_users import OPERATOR, nats_users
from groundline.launcher.processes import LOOPBACK, Process, answers_http, free_port


def nats(program: Path, home: Home) -> tuple[Process, str]:
    """The server, and the operator's URL."""
    port, users = free_port(), nats_users(lambda user: home.secret(f"nats-{user}"))
    config = {"listen": f"{LOOPBACK}:{port}", "jetstream": {"store_dir": "nats"}, "authorization": {"users": users}}
    path = home.run / "nats.conf"
    write_private(path, json.dumps(config, indent=1).encode())
    log = home.logs / "nats.log"
    process = Process("nats", [program, "-c", path], port, log, lambda: _greets(port), options={"cwd": home.root})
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
        environment,
        options={"cwd": home.root},
    )
    return process, f"http://groundline:{secret}@{LOOPBACK}:{port}/groundline"


def _greets(port: int) -> bool:
    try:
        with socket.create_connection((LOOPBACK, port), timeout=2) as connection:
            return connection.recv(4) == b"INFO"
    except OSError:
        return False
