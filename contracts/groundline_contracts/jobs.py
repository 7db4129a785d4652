"""Commands, and the events that every job has whatever its kind."""

from typing import ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Scalar, Sha256
from groundline_contracts.errors import Failure
from groundline_contracts.evidence import Confidence

# The gateway names a request's client "http:<key>". A publisher on the bus cannot start a job under such a name.
HTTP_CLIENT = "http:"


class Command(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A request for work. Unknown fields are refused: a misspelt one would otherwise change the answer unseen.

    Defaults are left out when encoding, so that a command keeps its hash when the contract gains a field.
    """

    subject: ClassVar[str]

    request_id: Line
    client: Line | None = None
    # Dataset hashes by "kind/name". When given, the job reads exactly these and not the newest.
    pins: dict[Line, Sha256] | None = None

    def dataset_names(self) -> tuple[str, ...]:
        """The "kind/name" of each dataset that the job may read. Their hashes are pinned on acceptance."""
        return ()


class Job(Contract, frozen=True, kw_only=True):
    job_id: str
    request_id: str
    client: str | None = None
    pins: dict[str, str] = {}


class Progress(Contract, frozen=True, kw_only=True):
    """How far a long job has come. `total` is unknown until the work has been counted."""

    phase: str
    done: int = 0
    total: int | None = None

    def __str__(self) -> str:
        if self.total:
            return f"{self.phase}: {self.done:,} of {self.total:,}"
        return f"{self.phase}: {self.done:,}" if self.done else self.phase


class Step(Contract, frozen=True, kw_only=True):
    """A message that carries a job from one stage to the next. Work that fans out numbers its chunks."""

    subject: ClassVar[str]

    job: Job
    chunk: int = 0


class Event(Contract, frozen=True, kw_only=True):
    """A public event. It may arrive more than once; the subject and `job_id` identify it."""

    subject: ClassVar[str]

    job_id: str
    request_id: str
    client: str | None = None


class JobAccepted(Event, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.JOB_ACCEPTED


class JobFailed(Event, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.JOB_FAILED

    error: Failure


class ReportPublished(Event, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.REPORT_PUBLISHED

    sha256: str
    kind: str
    confidence: Confidence
    headline: dict[str, Scalar | None] = {}
    # The hash of each stored rendering, by file extension.
    artifacts: dict[str, str] = {}


class RequestRejected(Contract, frozen=True, kw_only=True):
    """No job was made. The ids are echoed where they could be read."""

    subject: ClassVar[str] = subjects.REQUEST_REJECTED

    request_id: str | None
    client: str | None = None
    error: Failure


class Query(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A question answered at once by request-reply. It makes no job."""

    subject: ClassVar[str]


class Reply(Contract, frozen=True, kw_only=True):
    result: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    error: Failure | None = None
