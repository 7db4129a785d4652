"""Waking the requests that wait on a job. An event only wakes them: the ledger says what happened."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from nats.aio.client import Client
from nats.aio.msg import Msg

from groundline_contracts import subjects
from groundline_contracts.api import Accepted


class Outcomes:
    def __init__(self) -> None:
        self.waiting: dict[str, set[asyncio.Event]] = {}

    async def listen(self, client: Client) -> None:
        for subject in subjects.OUTCOMES:
            await client.subscribe(subject, cb=self._hear)

    @contextmanager
    def of(self, job_id: str) -> Iterator[asyncio.Event]:
        heard, others = asyncio.Event(), self.waiting.setdefault(job_id, set())
        others.add(heard)
        try:
            yield heard
        finally:
            others.remove(heard)
            if not others:
                del self.waiting[job_id]

    async def _hear(self, message: Msg) -> None:
        with suppress(ValueError):
            for heard in self.waiting.get(msgspec.json.decode(message.data, type=Accepted).job_id, ()):
                heard.set()
