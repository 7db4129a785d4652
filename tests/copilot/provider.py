"""A language model's provider on loopback that does as it is told: it lies, stalls, loops, fails or talks nonsense.

It refuses a request that the real provider would refuse.
"""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.copilot.provider_apis import APIS


class Call(NamedTuple):
    name: str
    # Sent as they are if a string, so that they can be broken.
    arguments: object


class Raw(NamedTuple):
    status: int
    body: bytes


STALL, TRICKLE, HANG_UP = object(), object(), object()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        provider = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        provider.requests.append(
            request | {"path": self.path, "headers": {k.lower(): v for k, v in self.headers.items()}}
        )
        api = APIS[self.path]
        step = provider.script[min(len(provider.requests), len(provider.script)) - 1]
        step = step(request) if isinstance(step, Callable) else step
        if fault := next(api.faults(request), None):
            provider.faults.append(fault)
            step = Raw(400, json.dumps({"error": {"message": fault}}).encode())
        with suppress(OSError):
            if step is STALL:
                provider.closing.wait(30)
            elif step is TRICKLE:
                self._head(200, 10_000)
                for _ in range(300):
                    if not provider.closing.wait(0.1):
                        self.wfile.write(b" ")
            elif step is not HANG_UP:
                status, body = step if isinstance(step, Raw) else (200, json.dumps(api.reply(step)).encode())
                self._head(status, len(body))
                self.wfile.write(body)

    def _head(self, status, length):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(length))
        self.send_header("Retry-After", "600")
        self.end_headers()

    def log_message(self, *_):
        """Keep the test's output clean."""


@contextmanager
def mock_provider():
    """Set `script` to the replies in order, of which the last repeats: text, a list of `Call`s, a `Raw`, or a function."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.script, server.requests, server.closing = [], [], threading.Event()
    # The requests that a real provider would have refused.
    server.faults = []
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
