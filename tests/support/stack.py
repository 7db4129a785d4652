"""Drive the product from outside: the command line, and a stack started with `groundline up`."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from groundline.stack.client import connect
from groundline.stack.launcher.routes import SERVICES
from groundline_runtime.settings import Settings

GROUNDLINE = [sys.executable, "-m", "groundline"]


def wait_for(condition, seconds=60):
    """The condition's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.05)
    return result


@dataclass
class Cli:
    home: Path
    variables: dict = field(default_factory=dict)

    @property
    def environment(self):
        return os.environ | {"GROUNDLINE_HOME": str(self.home)} | self.variables

    def run(self, *arguments, status=0, **options):
        command = [*GROUNDLINE, *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=600, **options)
        assert result.returncode == status, result.stdout[-2000:] + result.stderr[-4000:]
        assert "Traceback" not in result.stderr
        return result

    def json(self, *arguments, status=0):
        return json.loads(self.run("--json", *arguments, status=status).stdout)


@dataclass
class Stack(Cli):
    process: subprocess.Popen = None

    @property
    def endpoints(self):
        return json.loads((self.home / "endpoints.json").read_text())

    def http(self):
        headers = {"Authorization": f"Bearer {self.endpoints['token']}"}
        return httpx.Client(base_url=self.endpoints["http"], headers=headers, timeout=120, trust_env=False)

    def client(self):
        """A `StackClient`, whose `stores` reach the database and the object store."""
        return connect(settings=Settings(home=self.home))


@contextmanager
def stack_up(home, *options, **variables):
    stack = Stack(home, variables)
    # What a killed stack left would be taken for the new one's.
    (home / "endpoints.json").unlink(missing_ok=True)
    stack.process = subprocess.Popen([*GROUNDLINE, "up", "--port", "0", *options], env=stack.environment)
    try:
        wait_for(lambda: stack.process.poll() is not None or (home / "endpoints.json").exists(), 600)
        assert stack.process.poll() is None, "the stack did not start"
        yield stack
    finally:
        stack.process.terminate()
        stack.process.wait(120)


def workers_only(*services):
    """The options of `up` for one worker of each of these services, and none of the others."""
    return "--workers", ",".join(f"{service}={services.count(service)}" for service in SERVICES)


def load_paradise(cli, data):
    cli.run("ingest", "ozfs", "paradise", data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel")


def load_cambridge(cli, data):
    cli.run("ingest", "bundle", "cambridge-ma", "--data", data / "cambridge_ma")
