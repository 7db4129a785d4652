"""Who is calling, whether their key's scope is enough, and whether they are within their rate."""

import asyncio
import secrets
import time
from typing import get_args

from groundline_contracts.api import Key, Scope
from groundline_contracts.errors import InputError
from groundline_gateway.problems import Busy
from groundline_gateway.security.keys import find_key
from groundline_gateway.security.sign_in import workbench_token
from groundline_gateway.settings import GatewaySettings
from groundline_runtime.storage.database import Pool

_SCOPES = get_args(Scope)
# A key that has been idle may spend this many seconds of its rate at once.
_BURST_SECONDS = 10


class Bucket:
    """A token bucket."""

    def __init__(self, rate: float, now: float) -> None:
        self.rate, self.size = rate, max(rate * _BURST_SECONDS, 1)
        self.level, self.at = self.size, now

    def take(self, now: float) -> float:
        """Zero where the request may go ahead; else the seconds until one may."""
        self.level, self.at = min(self.size, self.level + (now - self.at) * self.rate), now
        if self.level < 1:
            return (1 - self.level) / self.rate
        self.level -= 1
        return 0


class Access:
    def __init__(self, settings: GatewaySettings, pool: Pool) -> None:
        self.pool, self.rate = pool, settings.rate_limit
        self.buckets: dict[str, Bucket] = {}
        self.local: dict[str, Key] = {}
        if settings.api_token:
            token = settings.api_token.get_secret_value()
            self.local[token] = Key(key_id="local", name="GROUNDLINE_API_TOKEN", scope="admin")
            self.local[workbench_token(token)] = Key(key_id="workbench", name="The sign-in link", scope="write")

    async def admit(self, authorization: str, needed: Scope) -> Key:
        scheme, _, token = authorization.partition(" ")
        key = await self._find(token.strip()) if scheme.lower() == "bearer" else None
        if key is None:
            mend = (
                "Send `Authorization: Bearer TOKEN`, with the token in endpoints.json or from `groundline key create`."
            )
            raise InputError("unauthorised", f"The key is missing, unknown or revoked. {mend}")
        now, rate = time.monotonic(), key.rate or self.rate
        if wait := self.buckets.setdefault(key.key_id, Bucket(rate, now)).take(now):
            raise Busy("rate_limited", f"This key may make {rate:g} requests a second.", wait)
        if _SCOPES.index(key.scope) < _SCOPES.index(needed):
            raise InputError("forbidden", f"This needs a key with the {needed} scope, and this key has {key.scope}.")
        return key

    async def _find(self, token: str) -> Key | None:
        for known, key in self.local.items():
            if secrets.compare_digest(token.encode(), known.encode()):
                return key
        return await asyncio.to_thread(find_key, self.pool, token)
