"""The outside world: a publisher that sends until it is accepted and never after, and a durable subscriber."""

import asyncio
import contextlib
import json
import math
import random
from collections import defaultdict
from typing import Any, NamedTuple

import httpx
import nats
from nats.errors import Error as NatsError

PREFIX = "groundline.v1."
LOTS = 40
MISSING_LOT = "no-such-lot"
# The client of the loads that an operator cancels or removes, which are audited apart.
OPERATOR = "housekeeping"

# Each repeat is answered again, so a publisher that did not wait longer each time would swamp a slow stack.
_FIRST_RESEND_SECONDS, _LONGEST_RESEND_SECONDS = 4, 32
_OUTCOMES = ("evt.report.published", "evt.dataset.published", "evt.job.failed")


class Request(NamedTuple):
    id: str
    command: str
    body: dict[str, Any]
    over_http: bool = False


def town(name: str) -> dict[str, Any]:
    """The body of a request that loads a row of invented lots."""

    def feature(kind: str, coordinates: Any, **properties: Any) -> dict[str, Any]:
        return {"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties}

    def ring(west: float, east: float, south: float, north: float) -> list[list[float]]:
        return [[west, south], [east, south], [east, north], [west, north], [west, south]]

    limits = {"setback_front": {"min_val": [{"expression": "20"}]}, "height": {"max_val": [{"expression": "35"}]}}
    zoning = {
        "version": "0.5.0",
        "muni_name": "Faultville (invented)",
        "date": "2026-01-01",
        "invented": True,
        "definitions": {"res_type": [{"condition": "total_units == 1", "expression": "'house'"}]},
        "features": [
            feature("Polygon", [ring(-41, -39, 29, 31)], dist_abbr="R", res_types_allowed="house", constraints=limits)
        ],
    }
    lines = []
    for n in range(LOTS):
        corners = ring(-40 + n * 0.0002, -40 + (n + 1) * 0.0002, 30, 30.0003 + n * 0.00001)
        for k, side in enumerate(("front", "interior side", "rear", "interior side")):
            lines.append(feature("LineString", corners[k : k + 2], parcel_id=f"lot-{n}", side=side))
    documents = {"zoning": zoning, "parcels": {"version": "0.5.0", "features": lines}}
    files = {role: {"name": f"town.{role}", "text": json.dumps(document)} for role, document in documents.items()}
    return {"format": "ozfs", "name": name, "files": files}


def shops(name: str) -> dict[str, Any]:
    rows = "".join(
        f"Invented Cafe {n},coffee shop,{n} Main St,Faultville,3140{n % 3},{3 + n % 3},{n},30.00{n:02},-40.0001\n"
        for n in range(12)
    )
    text = f"name,category,address,city,zip,rating,reviews,latitude,longitude\n{rows}"
    return {"format": "businesses", "name": name, "files": {"businesses": {"name": "shops.csv", "text": text}}}


def draw_request(number: int, chance: random.Random, through: str | None = None) -> Request:
    """Mostly studies. `through` names a service that the request must reach."""
    id, roll = f"job-{number}", 1 if through else chance.random()
    if through == "ingest" or roll < 0.02:
        return Request(id, "ingest", town(f"town-{number}"))
    if through == "analytics" or roll < 0.05:
        return Request(id, "market", {"dataset": "shops"})
    lot = MISSING_LOT if roll < 0.08 else f"lot-{chance.randrange(LOTS)}"
    # Most have a price of their own, so that their reports are new to the object store.
    price = 50_000 + (number if chance.random() < 0.8 else 0)
    body = {"jurisdiction": "town", "parcel_id": lot, "assumptions": {"land.price": price}}
    return Request(id, "study", body, over_http=chance.random() < 0.1)


class Traffic:
    def __init__(self, urls: list[str], http: httpx.AsyncClient) -> None:
        self.urls, self.http = urls, http
        self.requests: dict[str, Request] = {}
        self.accepted: set[str] = set()
        # By request id: every distinct (subject, event id, payload) heard as an outcome.
        self.outcomes: dict[str, set[tuple[str, str, bytes]]] = defaultdict(set)
        self.rejected: dict[str, str] = {}
        # The code that each bad request must be rejected with.
        self.to_reject: dict[str, str] = {}
        self.events_heard = self.resends = 0

    @contextlib.asynccontextmanager
    async def running(self):
        async def quiet(_: Exception) -> None:
            """Servers come and go."""

        options = {"max_reconnect_attempts": -1, "reconnect_time_wait": 0.3, "error_cb": quiet}
        self.client = await nats.connect(self.urls, **options)
        try:
            async with asyncio.TaskGroup() as self.tasks:
                listening = self.tasks.create_task(self._listen())
                yield self
                listening.cancel()
        finally:
            await self.client.close()

    @property
    def unfinished(self) -> int:
        return len(self.requests.keys() - self.outcomes.keys())

    def send(self, request: Request) -> None:
        self.requests[request.id] = request
        self.tasks.create_task(self._insist(lambda: self._offer(request), lambda: request.id in self.accepted))

    def send_bad_messages(self, number: int, chance: random.Random) -> None:
        """Repeats of earlier requests, and messages that must make no job."""
        earlier = [r for r in self.requests.values() if r.id in self.accepted and not r.over_http]
        for request in chance.choices(earlier, k=10):
            self.tasks.create_task(self._offer(request))
        study = {"jurisdiction": "town", "parcel_id": "lot-0"}
        bad = {
            f"mistyped-{number}": (study | {"parcel_id": 7}, "malformed_request"),
            f"future-{number}": (study | {"added_in_a_later_version": True}, "malformed_request"),
            f"oversized-{number}": (study | {"assumptions": {"padding": "x" * 1_010_000}}, "too_large"),
            chance.choice(earlier).id: (study | {"parcel_id": "another lot"}, "request_id_reused"),
        }
        for id, (body, code) in bad.items():
            self.to_reject[id] = code
            request = Request(id, "study", body)
            self.tasks.create_task(self._insist(lambda r=request: self._offer(r), lambda id=id: id in self.rejected))
        for payload in (b"", b"\xff\xfe", b'{"request_id": ', b"[" * 200_000, chance.randbytes(300)):
            self.tasks.create_task(self._publish("study", payload))

    async def _insist(self, send, answered) -> None:
        seconds = _FIRST_RESEND_SECONDS
        while True:
            await send()
            for _ in range(math.ceil(seconds / 0.2)):
                if answered():
                    return
                await asyncio.sleep(0.2)
            self.resends += 1
            seconds = min(2 * seconds, _LONGEST_RESEND_SECONDS)

    async def _offer(self, request: Request) -> None:
        if not request.over_http:
            await self._publish(request.command, json.dumps({"request_id": request.id} | request.body).encode())
            return
        with contextlib.suppress(httpx.HTTPError):
            response = await self.http.post("/v1/studies", json=request.body, headers={"Idempotency-Key": request.id})
            if response.status_code == 202:
                self.accepted.add(request.id)

    async def _publish(self, command: str, payload: bytes) -> None:
        with contextlib.suppress(NatsError):
            await self.client.publish(f"{PREFIX}cmd.{command}", payload)

    async def _listen(self) -> None:
        """Subscribing again after a silence also makes the consumer again, where the server has lost it."""
        while True:
            with contextlib.suppress(NatsError, TimeoutError):
                subscription = await self.client.jetstream(timeout=2).pull_subscribe("", "audit", "GROUNDLINE_OUTCOMES")
                try:
                    while True:
                        for message in await subscription.fetch(1, timeout=2):
                            self._hear(message)
                            await message.ack()
                finally:
                    await subscription.unsubscribe()
            await asyncio.sleep(0.2)

    def _hear(self, message: Any) -> None:
        event, body = message.subject.removeprefix(PREFIX), json.loads(message.data)
        if body.get("client") == OPERATOR:
            return
        if event == "evt.request.rejected":
            self.rejected[body["request_id"]] = body["error"]["code"]
            return
        self.accepted.add(body["request_id"])
        if event in _OUTCOMES:
            self.events_heard += 1
            self.outcomes[body["request_id"]].add(
                (message.subject, message.headers["Groundline-Event-Id"], message.data)
            )
