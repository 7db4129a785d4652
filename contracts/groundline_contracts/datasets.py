"""Files on their way in, and the immutable datasets that they become."""

from typing import Any, ClassVar

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar, Sha256
from groundline_contracts.jobs import Command, Event


class SourceFile(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A file already in the object store (`sha256`), or a small one carried in the request (`text`).

    `name` serves for its extension and for messages. It is never opened as a path.
    """

    name: Line
    sha256: Sha256 | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        if (self.sha256 is None) == (self.text is None):
            raise ValueError("give either `sha256` or `text`")


class IngestRequest(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.CMD_INGEST

    format: Name
    name: Name
    # By role; an OZFS feed has "zoning" and "parcels".
    files: dict[Line, SourceFile] = {}
    options: dict[Line, Scalar] = {}


class Dataset(Contract, frozen=True, kw_only=True):
    """What a report needs to say about a dataset. `collected` comes from the source or the user, never a clock."""

    kind: str
    sha256: str
    source: str
    collected: str | None = None
    invented: bool = False


class DatasetPublished(Event, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.DATASET_PUBLISHED

    name: str
    kind: str
    sha256: str
    rows: int
    warnings: tuple[str, ...] = ()
    # The ingest report, whose fields depend on the format.
    details: dict[str, Any] = {}
