"""Removing what is stored. Without `confirm`, a request only says what would go."""

from typing import Annotated

import msgspec

from groundline_contracts.base import Contract, Line, Name, Sha256


class RemovalRequest(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    confirm: bool = False


class RemoveDataset(RemovalRequest, frozen=True, kw_only=True):
    kind: Name
    name: Name
    # One edition, by its hash or the start of it. By default, every edition of the name.
    edition: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{8,64}$")] | None = None
    # Also the reports that were made from it, which may quote it.
    with_reports: bool = False


class RemoveReport(RemovalRequest, frozen=True, kw_only=True):
    sha256: Sha256


class RemoveConversation(RemovalRequest, frozen=True, kw_only=True):
    conversation_id: Line
    # Whose it is. By default, everyone's of that name.
    client: Line | None = None


class Prune(RemovalRequest, frozen=True, kw_only=True):
    # By default the retention setting. With neither, only files that nothing names are removed.
    older_than_days: Annotated[float, msgspec.Meta(ge=0, le=36_500)] | None = None


class RemovedDataset(Contract, frozen=True, kw_only=True):
    kind: str
    sha256: str
    rows: int


class NamedReport(Contract, frozen=True, kw_only=True):
    sha256: str
    title: str


class Removal(Contract, frozen=True, kw_only=True):
    """What went or, where `done` is false, what would go."""

    done: bool
    datasets: tuple[RemovedDataset, ...]
    reports: tuple[NamedReport, ...]
    # Kept, and still opened and checked against their hashes, but their data is gone.
    not_recomputable: tuple[NamedReport, ...]
    # Screens whose rows can no longer be queried.
    screens: int
    conversations: int
    jobs: int
    files: int
    file_bytes: int
    # Of those files, the ones that a running job may have stored too. The next removal or prune takes them.
    files_waiting: int
