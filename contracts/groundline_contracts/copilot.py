"""Questions in plain words, and the grounding check's verdict on an answer."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar, Sha256
from groundline_contracts.evidence import Confidence
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Query
from groundline_contracts.market import MarketFilters
from groundline_contracts.parcels import Boundary, SideLabels
from groundline_contracts.zoning import TypedLot

MAX_QUESTION = 2_000
MAX_ANSWER = 50_000
# An asker waits this much longer than `AskQuery.seconds`, so that an answer made at the deadline still arrives.
GRACE_SECONDS = 5


class AskQuery(Query, frozen=True, kw_only=True):
    """A question about a parcel (`jurisdiction` and `parcel_id`) or a businesses `dataset`. The reply is an `Answer`."""

    subject: ClassVar[str] = subjects.query("copilot.ask")

    text: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_QUESTION)]
    jurisdiction: Name | None = None
    parcel_id: Line | None = None
    dataset: Name | None = None
    # As in a study. Every study of this turn starts from these, and the conversation's what-ifs go on top.
    assumptions: dict[Line, Scalar] = {}
    sides: SideLabels | None = None
    # A question about businesses starts from these. What it states itself replaces them.
    filters: MarketFilters | None = None
    # From an earlier answer, or a name of the asker's choice. Its parcel, dataset and what-ifs carry over.
    conversation_id: Name | None = None
    # Conversations are kept apart by client.
    client: Line | None = None
    # One deadline for the whole turn: every service, and the model.
    seconds: Annotated[float, msgspec.Meta(ge=1, le=3600)] = 60
    # The rest of the site and of its study, as in a `StudyRequest`. A use that the question names replaces `use`.
    with_parcels: tuple[Line, ...] = ()
    boundary: Boundary | None = None
    typed: TypedLot | None = None
    use: Line | None = None
    sales: Name | None = None
    rents: Name | None = None

    @property
    def is_one_parcel(self) -> bool:
        """Whether the site is a parcel of the map, as it stands there."""
        return not (self.with_parcels or self.boundary or self.typed)


class CheckAnswerQuery(Query, frozen=True, kw_only=True):
    """Put a text through the grounding check alone. The reply is a `Verdict`."""

    subject: ClassVar[str] = subjects.query("copilot.check_answer")

    text: Annotated[str, msgspec.Meta(max_length=MAX_ANSWER)]
    # The hash of a stored report, or else a document as `groundline study --json` prints it.
    report: Sha256 | None = None
    study: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        if (self.report is None) == (self.study is None):
            raise ValueError("give either `report` or `study`")


class Figure(Contract, frozen=True, kw_only=True):
    """A figure in an answer, and its evidence. `start` and `end` count code points."""

    text: str
    start: int
    end: int
    # A key of the report's `values`, or a field such as `site.parcel_id`.
    evidence_id: str
    label: str
    value: Scalar
    unit: str
    confidence: Confidence
    # None where the figure is in no stored report.
    report_sha256: str | None = None
    dataset_sha256: str | None = None
    # For a figure about businesses: a `MarketQuery` with these gives its evidence.
    filters: MarketFilters | None = None


class Finding(Contract, frozen=True, kw_only=True):
    """Words that the grounding check refused, and why."""

    text: str
    start: int
    end: int
    code: Literal["no_match", "wrong_quantity", "wrong_unit", "too_coarse", "unknown_reference", "prohibited"]
    reason: str


class Verdict(Contract, frozen=True, kw_only=True):
    ok: bool
    # The refused words, as written. `findings` has the place and the reason of each.
    ungrounded: tuple[str, ...]
    prohibited: tuple[str, ...]
    findings: tuple[Finding, ...]
    figures: tuple[Figure, ...]
    # The weakest of the figures; None where there are none.
    confidence: Confidence | None


class Missing(Contract, frozen=True, kw_only=True):
    """A part of the answer that a service did not supply in time."""

    service: str
    part: str


class Answer(Contract, frozen=True, kw_only=True):
    answer: str
    mode: Literal["model", "deterministic"]
    # What the grounding check refused in the model's drafts and tool calls, as written. None of it is in `answer`.
    blocked: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    # Why a configured model's reply is not the one shown.
    fallback: str | None = None
    # How the question was read, and the parts of it that were not. With any of those, the rules give no figure.
    reading: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    # To show with the answer, whoever worded it: that the data is invented, or the rules a draft.
    notices: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    confidence: Confidence | None = None
    # The hashes of the reports made in this turn.
    reports: tuple[str, ...] = ()
    missing: tuple[Missing, ...] = ()
    conversation_id: str = ""
    engines: dict[str, str] = {}
    # Where the question was not answered: the nearest ones that can be.
    suggestions: tuple[str, ...] = ()
    # What would settle a figure that the answer says is not known.
    hints: tuple[Hint, ...] = ()
