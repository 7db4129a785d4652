"""Hold the ledger against the events that the subscriber heard, and both against the stored bytes."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from benchmarks.faults.housekeeping import names_at_odds_with_their_loads
from benchmarks.faults.traffic import MISSING_LOT, OPERATOR, Traffic
from groundline_runtime.stores import Stores

_LEDGER = """
SELECT request_id, m.subject, payload FROM jobs j LEFT JOIN job_messages m ON m.job_id = j.job_id AND is_outcome
WHERE client IS DISTINCT FROM %s"""


def audit(traffic: Traffic, stores: Stores) -> tuple[dict[str, list[str]], int]:
    """The request ids or hashes that break each promise, and how many stored objects were rehashed."""
    with stores.pool.connection() as connection:
        rows = connection.execute(_LEDGER, [OPERATOR], binary=True).fetchall()
    recorded = {id: (subject, payload) for id, subject, payload in rows}
    problems, rehashed = judge(traffic, recorded, partial(_rehash, stores))
    return problems | {"name at odds with its load": names_at_odds_with_their_loads(stores)}, rehashed


def judge(traffic: Traffic, recorded: dict, rehash: Callable[[str], str | None]) -> tuple[dict[str, list[str]], int]:
    """`recorded` is the ledger's (subject, payload) of each request's outcome."""
    ended = {id: json.loads(payload) for id, (_, payload) in recorded.items() if payload and id in traffic.requests}
    heard = {id: {(subject, payload) for subject, _, payload in events} for id, events in traffic.outcomes.items()}
    digests = {digest for outcome in ended.values() for digest in outcome.get("artifacts", {}).values()}
    hashes_by_request = defaultdict(set)
    for id, outcome in ended.items():
        hashes_by_request[json.dumps(traffic.requests[id].body)].add(outcome.get("sha256"))

    def expected_error(id: str) -> str | None:
        return "unknown_parcel" if traffic.requests[id].body.get("parcel_id") == MISSING_LOT else None

    problems = {
        "lost": [id for id in traffic.requests if id not in ended],
        "never heard": [id for id in ended if id not in heard],
        "two outcomes": [id for id, events in traffic.outcomes.items() if len(events) > 1],
        "heard otherwise than recorded": [id for id in heard if heard[id] != {recorded.get(id)}],
        "jobs nobody asked for": [id for id in recorded if id not in traffic.requests],
        "wrong outcome": [id for id, end in ended.items() if end.get("error", {}).get("code") != expected_error(id)],
        "not rejected": [id for id, code in traffic.to_reject.items() if traffic.rejected.get(id) != code],
        "same request, other bytes": [body[:80] for body, hashes in hashes_by_request.items() if len(hashes) > 1],
        "bad hash": [digest for digest in digests if rehash(digest) != digest],
    }
    return problems, len(digests)


def _rehash(stores: Stores, digest: str) -> str | None:
    """Read past the runtime's own check, with the bare client."""
    try:
        with stores.objects.client.get_object(stores.objects.bucket, f"sha256/{digest}") as response:
            return hashlib.sha256(response.data).hexdigest()
    except Exception:
        return None
