"""A client that knows only NATS's wire protocol and JSON, as an upstream system in any language might."""

import json
import socket
from urllib.parse import urlsplit

PREFIX = "groundline.v1."


class Wire:
    def __init__(self, url, seconds=90):
        parts = urlsplit(url)
        self.socket = socket.create_connection((parts.hostname, parts.port), timeout=seconds)
        self.lines = self.socket.makefile("rb")
        self.heard, self.errors, self.subscriptions = [], [], 0
        self.lines.readline()
        options = {"verbose": False, "headers": True, "user": parts.username, "pass": parts.password}
        self._send(f"CONNECT {json.dumps(options)}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.lines.close()
        self.socket.close()

    def subscribe(self, subject):
        self.subscriptions += 1
        self._send(f"SUB {subject} {self.subscriptions}")
        self.flush()

    def publish(self, subject, body, headers=b""):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        line = f"HPUB {subject} {len(headers)}" if headers else f"PUB {subject}"
        self.socket.sendall(f"{line} {len(headers + data)}\r\n".encode() + headers + data + b"\r\n")

    def flush(self):
        """Read all that the server has sent so far."""
        self._send("PING")
        while self._read() != "PONG":
            pass

    def expect(self, event, request_id):
        """The next such event for the request, which is then forgotten."""
        while True:
            for item in self.heard:
                if item[0] == PREFIX + event and (body := json.loads(item[1]))["request_id"] == request_id:
                    self.heard.remove(item)
                    return body
            self._read()

    def _send(self, line):
        self.socket.sendall(f"{line}\r\n".encode())

    def _read(self):
        verb, *rest = self.lines.readline().decode().split()
        if verb in ("MSG", "HMSG"):
            start = int(rest[-2]) if verb == "HMSG" else 0
            self.heard.append((rest[0], self.lines.read(int(rest[-1]) + 2)[start:-2]))
        elif verb == "PING":
            self._send("PONG")
        elif verb == "-ERR":
            self.errors.append(" ".join(rest))
        return verb
