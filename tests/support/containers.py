"""The three servers in containers, for `GROUNDLINE_TEST_SERVERS=containers`. The images are docker-compose.yml's."""

import os
import re
import secrets
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml


@contextmanager
def servers():
    """The variables that name the servers; none where the launcher is to start its own."""
    if os.environ.get("GROUNDLINE_TEST_SERVERS") != "containers":
        yield {}
        return
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import ExecWaitStrategy, HttpWaitStrategy, LogMessageWaitStrategy

    services = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
    password = secrets.token_hex(16)

    with ExitStack() as running:

        def start(name, port, command, ready, **environment):
            image = re.sub(r"\$\{(\w+):-(.*)\}", lambda m: os.environ.get(m[1]) or m[2], services[name]["image"])
            container = DockerContainer(image).with_command(command).with_envs(**environment).with_exposed_ports(port)
            running.enter_context(container.waiting_for(ready))
            return f"groundline:{password}@{container.get_container_host_ip()}:{container.get_exposed_port(port)}"

        nats = start(
            "nats", 4222, f"-js --user groundline --pass {password}", LogMessageWaitStrategy("Server is ready")
        )
        postgres = start(
            "postgres",
            5432,
            services["postgres"]["command"],
            ExecWaitStrategy(services["postgres"]["healthcheck"]["test"][1:]),
            POSTGRES_USER="groundline",
            POSTGRES_PASSWORD=password,
        )
        minio = start(
            "minio",
            9000,
            services["minio"]["command"],
            HttpWaitStrategy(9000, "/minio/health/cluster"),
            MINIO_ROOT_USER="groundline",
            MINIO_ROOT_PASSWORD=password,
        )
        yield {
            "GROUNDLINE_NATS_URL": f"nats://{nats}",
            "GROUNDLINE_DATABASE_URL": f"postgresql://{postgres}/groundline",
            "GROUNDLINE_S3_URL": f"http://{minio}/groundline",
        }
