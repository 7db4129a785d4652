"""Three NATS servers on loopback, as one JetStream cluster."""

import json
import secrets
import shutil
import time
from pathlib import Path

import httpx

from groundline.stack.launcher.nats_users import CLIENT, OPERATOR, nats_users
from groundline.stack.launcher.processes import LOOPBACK, Process, answers_http, free_port, stop_all
from groundline.stack.launcher.programs import ensure_programs
from groundline_runtime.settings import Settings

NODES = 3


def wait_until(condition, what: str, seconds: float = 180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Cluster:
    """Use it from one thread that outlives the servers."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.password = folder, secrets.token_hex(16)
        folder.mkdir()
        program = ensure_programs(Settings()).nats
        routes, self.monitors = ([free_port() for _ in range(NODES)] for _ in range(2))
        self.nodes = []
        for n, monitor in enumerate(self.monitors):
            port = free_port()
            config = {
                "server_name": f"n{n}",
                "listen": f"{LOOPBACK}:{port}",
                "http": f"{LOOPBACK}:{monitor}",
                "jetstream": {"store_dir": str(folder / f"n{n}")},
                "cluster": {
                    "name": "faults",
                    "listen": f"{LOOPBACK}:{routes[n]}",
                    "routes": [f"nats://{LOOPBACK}:{route}" for route in routes],
                },
                "authorization": {"users": nats_users(lambda user: user + self.password)},
            }
            (path := folder / f"n{n}.conf").write_text(json.dumps(config, indent=1))
            self.nodes.append(
                Process(
                    f"n{n}",
                    [program, "-c", path],
                    port,
                    folder / f"n{n}.log",
                    lambda m=monitor: answers_http(m, "/varz"),
                )
            )

    def __enter__(self) -> "Cluster":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        stop_all(self.nodes, 5)

    def urls(self, user: str = OPERATOR) -> str:
        return ",".join(f"nats://{user}:{user}{self.password}@{LOOPBACK}:{node.port}" for node in self.nodes)

    @property
    def client_urls(self) -> list[str]:
        return self.urls(CLIENT).split(",")

    def start(self) -> None:
        for node in self.nodes:
            if not (hasattr(node, "popen") and node.alive):
                node.start()
        wait_until(lambda: all(node.is_healthy() for node in self.nodes) and self.leader(), "a NATS leader")

    def leader(self, stream: str | None = None) -> Process | None:
        """The node that leads a stream, or else the cluster."""
        for monitor in self.monitors:
            try:
                state = httpx.get(f"http://{LOOPBACK}:{monitor}/jsz?streams=true", trust_env=False).json()
            except (httpx.HTTPError, ValueError):
                continue
            streams = [s for account in state.get("account_details", ()) for s in account.get("stream_detail", ())]
            groups = (
                [s.get("cluster", {}) for s in streams if s["name"] == stream]
                if stream
                else [state.get("meta_cluster", {})]
            )
            for node in self.nodes:
                if node.alive and any(group.get("leader") == node.name for group in groups):
                    return node
        return None

    def kill(self, *nodes: Process) -> None:
        for node in nodes:
            node.popen.kill()
            node.popen.wait()

    def wipe(self) -> None:
        for node in self.nodes:
            shutil.rmtree(self.folder / node.name)
