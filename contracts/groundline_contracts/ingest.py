"""The command that loads files, and the event that announces their dataset."""

from typing import Any, ClassVar

from groundline_contracts import subjects
from groundline_contracts.base import Line, Name, Scalar
from groundline_contracts.datasets import SourceFile
from groundline_contracts.editions import Edition
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Command, Event, Query


class IngestRequest(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.CMD_INGEST

    format: Name
    name: Name
    # By role; an OZFS feed has "zoning" and "parcels".
    files: dict[Line, SourceFile] = {}
    options: dict[Line, Scalar] = {}


class DatasetPublished(Event, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.DATASET_PUBLISHED

    name: str
    kind: str
    sha256: str
    rows: int
    warnings: tuple[str, ...] = ()
    # The ingest report, whose fields depend on the format.
    details: dict[str, Any] = {}
    # What the name pointed at before, where that was another dataset.
    replaced: Edition | None = None
    # By warning, the options that would settle it.
    hints: dict[str, tuple[Hint, ...]] = {}


class ReviewQuery(Query, frozen=True, kw_only=True):
    """Answered with the HTML of `groundline jurisdiction review`, for a bundle that is loaded."""

    subject: ClassVar[str] = subjects.query("ingest.review")

    jurisdiction: Name
