"""What the HTTP API has of its own, beside the commands and queries that it passes on."""

from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec

from groundline_contracts.base import Contract, Line
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import Failure, Question
from groundline_contracts.jobs import Progress

T = TypeVar("T")

# Each scope includes those before it.
Scope = Literal["read", "write", "admin"]


class Problem(Contract, frozen=True, kw_only=True):
    """An RFC 9457 problem. `code` is the same as in a terminal or an event."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    question: Question | None = None


class Page(msgspec.Struct, Generic[T], frozen=True, kw_only=True):
    """Part of a list. Send `next` as `after` for the following part; it is null on the last."""

    items: list[T]
    next: str | None = None


class Accepted(Contract, frozen=True, kw_only=True):
    job_id: str


class StageProgress(Contract, frozen=True, kw_only=True):
    """The parts of one stage: one, unless the work fans out."""

    stage: str
    done: int
    total: int


class JobStatus(Contract, frozen=True, kw_only=True):
    job_id: str
    kind: str
    status: Literal["queued", "running", "done", "failed"]
    sha256: str | None = None
    error: Failure | None = None
    stages: tuple[StageProgress, ...] = ()
    # What a long stage says of itself.
    progress: Progress | None = None
    # The event that ended the job, as a subscriber hears it.
    outcome: dict[str, Any] | None = None


class ReportEntry(Contract, frozen=True, kw_only=True):
    sha256: str
    kind: str
    title: str
    confidence: str
    published_at: str
    # Only where `detail` is asked for. Each is a figure's label, and its value as the report writes it.
    headline: dict[str, str] = {}
    changed: dict[str, str] = {}


class Verified(Contract, frozen=True, kw_only=True):
    """As `groundline report verify` finds it."""

    ok: bool
    recomputed: bool
    status: str
    detail: str


class DatasetEntry(Contract, frozen=True, kw_only=True):
    name: str
    rows: int
    updated_at: str
    dataset: Dataset


class NewKey(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Line
    scope: Scope = "read"
    # Requests a second at each gateway. By default, the gateway's own limit.
    rate: Annotated[float, msgspec.Meta(ge=0.01, le=1e6)] | None = None


class Key(Contract, frozen=True, kw_only=True):
    key_id: str
    name: str
    scope: Scope
    rate: float | None = None
    created_at: str | None = None
    revoked_at: str | None = None


class IssuedKey(Contract, frozen=True, kw_only=True):
    """The token is shown this once: only its hash is stored."""

    key: Key
    token: str
