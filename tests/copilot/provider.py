"""A language model's provider on loopback that does as it is told: it lies, stalls, loops, fails or talks nonsense."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Call(NamedTuple):
    name: str
    # Sent as they are if a string, so that they can be broken.
    arguments: object


class Raw(NamedTuple):
    status: int
    body: bytes


STALL, TRICKLE, HANG_UP = object(), object(), object()


def _openai(step):
    calls = [
        {
            "id": f"call_{n}",
            "type": "function",
            "function": {
                "name": c.name,
                "arguments": c.arguments if isinstance(c.arguments, str) else json.dumps(c.arguments),
            },
        }
        for n, c in enumerate(step if isinstance(step, list) else ())
    ]
    message = {"role": "assistant", "content": None if calls else step, "tool_calls": calls or None}
    return {"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}]}


def _anthropic(step):
    blocks = [{"type": "text", "text": step}]
    if isinstance(step, list):
        blocks = [
            {"type": "tool_use", "id": f"use_{n}", "name": c.name, "input": c.arguments} for n, c in enumerate(step)
        ]
    return {"type": "message", "role": "assistant", "content": blocks, "stop_reason": "end_turn"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        provider = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        provider.requests.append(
            request | {"path": self.path, "headers": {k.lower(): v for k, v in self.headers.items()}}
        )
        step = provider.script[min(len(provider.requests), len(provider.script)) - 1]
        step = step(request) if isinstance(step, Callable) else step
        with suppress(OSError):
            if step is STALL:
                provider.closing.wait(30)
            elif step is TRICKLE:
                self._head(200, 10_000)
                for _ in range(300):
                    if not provider.closing.wait(0.1):
                        self.wfile.write(b" ")
            elif step is not HANG_UP:
                written = _anthropic if self.path.endswith("/messages") else _openai
                status, body = step if isinstance(step, Raw) else (200, json.dumps(written(step)).encode())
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
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
