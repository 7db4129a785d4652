"""A project: a site or a market that a user keeps, with named scenarios and notes."""

from typing import Annotated, Literal

import msgspec

from groundline_contracts.base import Contract, Line, Name, Sha256

Notes = Annotated[str, msgspec.Meta(max_length=100_000)]
ProjectKind = Literal["site", "market"]


class NewProject(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Line
    kind: ProjectKind
    notes: Notes = ""


class ProjectId(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    project_id: Name


class ProjectChange(ProjectId, frozen=True, kw_only=True):
    """What is left out stays as it is."""

    name: Line | None = None
    notes: Notes | None = None
    # Whether every key may open it. Only its owner and admins may ever change it.
    shared: bool | None = None


class NewScenario(ProjectId, frozen=True, kw_only=True):
    name: Line
    # A stored study or research report, which holds its own request.
    report: Sha256
    # Whether it may take the place of a scenario of the same name.
    replace: bool = False


class ScenarioId(ProjectId, frozen=True, kw_only=True):
    scenario_id: Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]


class Scenario(Contract, frozen=True, kw_only=True):
    scenario_id: int
    name: str
    report: str
    title: str
    saved_at: str


class Project(Contract, frozen=True, kw_only=True):
    project_id: str
    name: str
    kind: ProjectKind
    notes: str
    shared: bool
    # The id of the key that made it, and whether the caller's key may change it.
    owner: str
    editable: bool
    updated_at: str
    # The oldest first.
    scenarios: tuple[Scenario, ...]
