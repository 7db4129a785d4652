"""What it takes to open a business: the questionnaire, and the items that its answers trigger."""

from enum import StrEnum
from typing import ClassVar, Literal

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Query

Level = Literal["federal", "state", "county", "city"]
# How the rule was established: read on an official page, read at a third party, not read at all, or our own advice.
Basis = Literal["official", "secondary", "general_knowledge", "advice"]


class RequirementStatus(StrEnum):
    REQUIRED = "required"
    LIKELY_REQUIRED = "likely_required"
    MAY_APPLY = "may_apply"
    RECOMMENDED = "recommended"


class Question(Contract, frozen=True, kw_only=True):
    """Any question may also be answered "unknown"."""

    id: str
    text: str
    type: Literal["yes_no", "choice", "number", "category"]
    choices: tuple[str, ...] = ()
    help: str | None = None


class Requirement(Contract, frozen=True, kw_only=True):
    id: str
    title: str
    level: Level
    status: RequirementStatus
    # An official page that was read; None for every other basis.
    source_url: str | None
    # A link taken from a third party, whose page was not read.
    unverified_url: str | None = None
    basis: Basis
    agency: str
    action: str
    citation: str | None = None
    condition: str
    # The answers that triggered it, by question id.
    triggered_by: dict[str, Scalar] = {}
    # Unanswered questions that would settle it.
    needs: tuple[str, ...] = ()
    # Why it has this status, in a sentence.
    why: str
    # Items of the same list that come first.
    prerequisites: tuple[str, ...] = ()
    # False for something that the bundle holds no rule for at this location, and that must be verified. These come first.
    covered: bool = True


class Requirements(Contract, frozen=True, kw_only=True):
    bundle: str
    name: str
    bundle_sha256: str
    # What the user answered, normalised. "unknown" answers are kept as that word.
    answers: dict[str, Scalar]
    # Answers that follow from the others, or that are taken as "no" for this category until the user says otherwise.
    inferred: dict[str, Scalar]
    # In the order in which to do them.
    items: tuple[Requirement, ...]
    # The questions that can still change the result, in the order to ask them. Ask the first, then query again.
    questions: tuple[Question, ...]
    # All that must be shown with the list. `cautions` repeats those that arise from this request in particular.
    notices: tuple[str, ...]
    cautions: tuple[str, ...] = ()
    # By caution, the answers that would settle it.
    hints: dict[str, tuple[Hint, ...]] = {}


class RequirementsQuery(Query, frozen=True, kw_only=True):
    """Answered with `Requirements`."""

    subject: ClassVar[str] = subjects.query("analytics.requirements")

    bundle: Name = "savannah-ga"
    answers: dict[Line, Scalar] = {}


class RequirementBundlesQuery(Query, frozen=True, kw_only=True):
    """Answered with each bundle's name by id, as `dict[str, str]`."""

    subject: ClassVar[str] = subjects.query("analytics.bundles")


class RequirementPlacesQuery(Query, frozen=True, kw_only=True):
    """Answered with `dict[str, dict[str, dict[str, Scalar]]]`: by bundle, its places and the answers that each implies."""

    subject: ClassVar[str] = subjects.query("analytics.requirement_places")
