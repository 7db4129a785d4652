"""The datasets that a name has pointed at, and going back to an earlier one."""

from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Name
from groundline_contracts.jobs import Query


class Edition(Contract, frozen=True, kw_only=True):
    sha256: str
    rows: int
    source: str
    # When the name last came to point at it by a load, in ISO 8601.
    loaded_at: str
    current: bool = False


class NamedEditions(Contract, frozen=True, kw_only=True):
    kind: str
    name: str
    # The latest load comes first.
    editions: tuple[Edition, ...]


class EditionList(Contract, frozen=True, kw_only=True):
    datasets: tuple[NamedEditions, ...]


class EditionsQuery(Query, frozen=True, kw_only=True):
    """Answered with an `EditionList`."""

    subject: ClassVar[str] = subjects.query("ingest.editions")

    kind: Name | None = None
    name: Name | None = None


class RevertQuery(Query, frozen=True, kw_only=True):
    """Point a name at the edition that its present one replaced. Answered with `Reverted`."""

    subject: ClassVar[str] = subjects.query("ingest.revert")

    kind: Name
    name: Name
    # The hash of another of the name's editions, or its beginning. With it, repeating the query changes nothing more.
    to: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{4,64}\Z")] | None = None


class Reverted(Contract, frozen=True, kw_only=True):
    kind: str
    name: str
    sha256: str
    rows: int
    replaced: Edition
