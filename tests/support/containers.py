"""The shared stack's three servers: docker-compose.yml's images where a Docker engine answers, else the launcher's."""

import os
import secrets
import warnings
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest
import yaml

from tests import ROOT

SETTING = "GROUNDLINE_TEST_SERVERS"

_LOOPBACK = "127.0.0.1"
_DOCKER_SOCKET = Path("/var/run/docker.sock")


def choice():
    chosen = os.environ.get(SETTING) or "auto"
    if chosen not in ("auto", "containers", "launcher"):
        raise pytest.UsageError(f"{SETTING} must be auto, containers or launcher, not {chosen!r}")
    return chosen


def why_not_containers():
    """None where containers are to be tried."""
    if choice() != "auto":
        return f"{SETTING}=launcher" if choice() == "launcher" else None
    from testcontainers.core.docker_client import DockerClient, get_docker_host

    if not (get_docker_host() or _DOCKER_SOCKET.exists()):
        return "no Docker engine is set up"
    try:
        with closing(DockerClient(timeout=5).client) as engine:
            engine.ping()
    except Exception as error:
        return f"the Docker engine does not answer: {error}"
    return None


@contextmanager
def servers():
    """The variables that name the servers; none where the launcher is to start its own."""
    with ExitStack() as running:
        urls = {}
        if not why_not_containers():
            try:
                urls = _start_containers(running)
            except Exception as error:
                if choice() == "containers":
                    raise
                with suppress(Exception):  # the engine may be what failed
                    running.close()
                warnings.warn(f"The launcher runs the servers, since their containers failed: {error}", stacklevel=1)
        yield urls


def _start_containers(running):
    from testcontainers.core.config import ConnectionMode
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.image import DockerImage
    from testcontainers.core.wait_strategies import ExecWaitStrategy, LogMessageWaitStrategy

    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    password = secrets.token_hex(16)

    def start(name, port, command=None, ready=None, **environment):
        service = services[name]
        if "build" in service:
            running.enter_context(DockerImage(ROOT / service["build"], tag=service["image"], clean_up=False))
        container = DockerContainer(service["image"], command=command or service["command"], env=environment)
        engine = container.get_docker_client()
        if "platform" in service:
            # testcontainers pulls for the engine's own platform, whatever the container is given.
            if not engine.client.images.list(service["image"]):
                engine.client.images.pull(service["image"], platform=service["platform"])
            container.with_kwargs(platform=service["platform"])
        local = engine.get_connection_mode() == ConnectionMode.docker_host and engine.host() in ("localhost", _LOOPBACK)
        # `with_exposed_ports` would publish it on every interface.
        container.ports[str(port)] = (_LOOPBACK, None) if local else None
        running.enter_context(container.waiting_for(ready or ExecWaitStrategy(service["healthcheck"]["test"][1:])))
        host = _LOOPBACK if local else container.get_container_host_ip()
        return f"groundline:{password}@{host}:{container.get_exposed_port(port)}"

    nats = start("nats", 4222, f"-js --user groundline --pass {password}", LogMessageWaitStrategy("Server is ready"))
    postgres = start("postgres", 5432, POSTGRES_USER="groundline", POSTGRES_PASSWORD=password)
    minio = start("minio", 9000, MINIO_ROOT_USER="groundline", MINIO_ROOT_PASSWORD=password, MINIO_UPDATE="off")
    return {
        "GROUNDLINE_NATS_URL": f"nats://{nats}",
        "GROUNDLINE_DATABASE_URL": f"postgresql://{postgres}/groundline",
        "GROUNDLINE_S3_URL": f"http://{minio}/groundline",
    }
