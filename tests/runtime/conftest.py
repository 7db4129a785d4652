import json
import os
import signal
import sys
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass

import httpx
import pytest

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.processes import Process, answers_http, free_port, stop_all
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores
from tests import ROOT
from tests.support.collector import Collector
from tests.support.stack import Stack, stack_up, wait_for, workers_only
from tests.support.toy import runs_file

IMPATIENT = {
    "ACK_SECONDS": "1",
    "STALL_SECONDS": "1",
    "RETRY_SECONDS": "0.05",
    "MAX_DELIVERIES": "4",
    "DEADLINE_SECONDS": "2",
}


@dataclass
class Toy:
    stack: Stack
    stores: Stores
    worker: Process
    collector: Collector

    def runs(self, request_id):
        path = runs_file(self.stack.home, request_id)
        return path.stat().st_size if path.exists() else 0

    def release(self, request_id):
        runs_file(self.stack.home, request_id).with_suffix(".go").touch()

    def outcome(self, job_id):
        return json.loads(wait_for(lambda: self.stores.ledger.state(job_id).outcome, 120).payload)

    def get(self, path):
        return httpx.get(f"http://127.0.0.1:{self.worker.port}{path}", trust_env=False, timeout=30)

    def metric(self, series):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(series))

    @contextmanager
    def without(self, server):
        """The launcher is paused meanwhile, so that it does not start the server again."""
        old = self.stack.endpoints["server_pids"][server]
        self.stack.process.send_signal(signal.SIGSTOP)
        try:
            os.kill(old, signal.SIGKILL)
            yield
        finally:
            self.stack.process.send_signal(signal.SIGCONT)
        wait_for(lambda: self.stack.endpoints["server_pids"][server] != old)

    def logs(self):
        return [json.loads(line) for line in self.worker.log.read_text().splitlines()]


@pytest.fixture(scope="module")
def toy_stack(tmp_path_factory):
    """Servers that a test may harm, and the toy service, which is started again whenever it dies."""
    home = tmp_path_factory.mktemp("toy")
    with stack_up(home, *workers_only(), GROUNDLINE_MAX_BACKLOG="20") as stack, Collector() as collector:
        urls = Home(home).state().urls
        variables = (
            IMPATIENT | {"HOME": str(home), "MAX_BACKLOG": "20"} | {f"{k.upper()}_URL": v for k, v in urls.items()}
        )
        environment = {f"GROUNDLINE_{name}": value for name, value in variables.items()} | collector.variables
        port, done = free_port(), threading.Event()
        command = [sys.executable, "-m", "tests.support.toy", "--port", str(port)]
        root = {"cwd": ROOT}
        worker = Process(
            "toy", command, port, home / "toy.log", lambda: answers_http(port, "/health"), environment, options=root
        )

        def keep_alive():
            worker.start()
            while not done.is_set():
                time.sleep(0.05) if worker.alive else worker.start()
            stop_all([worker], 5)

        keeper = threading.Thread(target=keep_alive)
        keeper.start()
        try:
            with closing(Stores(Settings(home=home).with_urls(urls))) as stores:
                yield Toy(stack, stores, worker, collector)
        finally:
            done.set()
            keeper.join()


@pytest.fixture
def toy(toy_stack):
    wait_for(toy_stack.worker.is_healthy, 120)
    return toy_stack
