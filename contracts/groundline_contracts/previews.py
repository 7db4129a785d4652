"""A look at an uploaded table before it is ingested, so that its guessed columns can be confirmed."""

from typing import ClassVar, Literal

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Scalar
from groundline_contracts.datasets import SourceFile
from groundline_contracts.jobs import Query


class ColumnsQuery(Query, frozen=True, kw_only=True):
    """Answered with a `TablePreview`. `options` are those of the ingest that would follow."""

    subject: ClassVar[str] = subjects.query("ingest.columns")

    format: Literal["sales", "businesses", "rents"]
    file: SourceFile
    options: dict[Line, Scalar] = {}


class FieldGuess(Contract, frozen=True, kw_only=True):
    field: str
    required: bool
    # None where no column seems to hold it.
    column: str | None
    examples: tuple[str, ...] = ()


class TablePreview(Contract, frozen=True, kw_only=True):
    fields: tuple[FieldGuess, ...]
    # The first cells of each column, by heading, in the file's order.
    columns: tuple[tuple[str, tuple[str, ...]], ...]
    # The well-known source whose layout the file has, if any.
    layout: str | None = None
