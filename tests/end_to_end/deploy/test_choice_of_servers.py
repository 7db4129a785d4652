"""Which servers the tests get. The engine here is a stand-in on loopback, which answers but can supply no image."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from docker.errors import APIError
from testcontainers.core.config import testcontainers_config

from groundline.stack.launcher.processes import free_port
from tests.support.containers import SETTING, servers, why_not_containers


@pytest.fixture(autouse=True)
def requests(monkeypatch):
    heard = []

    class Engine(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            well = self.path.endswith(("/version", "/_ping"))
            self.send_response(200 if well else 500)
            self.end_headers()
            self.wfile.write(json.dumps({"ApiVersion": "1.44", "message": "pull access denied"}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Engine) as engine:
        threading.Thread(target=engine.serve_forever, args=[0.01], daemon=True).start()
        for name in (SETTING, "DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{engine.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(testcontainers_config, "tc_properties", {})
        yield heard
        engine.shutdown()


def test_an_engine_that_answers_is_tried_and_its_failure_is_told_as_the_launcher_takes_over():
    assert why_not_containers() is None
    with pytest.warns(UserWarning, match="pull access denied"), servers() as urls:
        assert urls == {}


def test_an_engine_that_is_away_is_passed_over(monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{free_port()}")
    assert "does not answer" in why_not_containers()


def test_the_setting_forces_either(monkeypatch, requests):
    monkeypatch.setenv(SETTING, "launcher")
    with servers() as urls:
        assert (urls, requests) == ({}, [])
    monkeypatch.setenv(SETTING, "containers")
    with pytest.raises(APIError, match="pull access denied"), servers():
        pass
    monkeypatch.setenv(SETTING, "docker")
    with pytest.raises(pytest.UsageError, match="auto, containers or launcher"):
        why_not_containers()
