"""A user's table, whatever its format."""

import csv
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from groundline_contracts.errors import InputError, Question
from groundline_contracts.hints import Hinted, to_give
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.columns import field_named, headings_known, match_columns
from groundline_ingest.tables.dates import dates
from groundline_ingest.tables.delimited import open_delimited
from groundline_ingest.tables.fields import Field
from groundline_ingest.tables.numbers import decimal_mark, numbers
from groundline_ingest.tables.options import TableOptions
from groundline_ingest.tables.records import open_json, open_parquet
from groundline_ingest.tables.rows import Batch, Known, Layout
from groundline_ingest.tables.stand_ins import stand_in
from groundline_ingest.tables.text_files import open_bytes, open_text, spelling_warnings
from groundline_ingest.tables.workbooks import open_workbook
from groundline_jurisdictions.text import encoding_of

_SAMPLE_ROWS = 5000
# After any comment lines, an object, or a list of objects or of rows.
_JSON = re.compile(r'\s*+(?:(?:#|//|```)[^\r\n]*+\s*+)*+(?=\{\s*["}]|\[\s*[{\[\]])')
_DAMAGE = (
    EOFError,
    OSError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    csv.Error,
    UnicodeError,
    pa.ArrowException,
)


class Table:
    """Cells are trimmed text, null where empty, so leading zeros last. Only Parquet columns keep their own types."""

    def __init__(self, name: str, layout: Layout, fields: Sequence[Field], options: TableOptions) -> None:
        self.name = name
        named = {field_named(name, fields): column for name, column in options.columns.items()}
        self.options = replace(options, columns=named)
        self.headings = layout.headings
        # What was worked out about the file: its format, encoding, delimiter, sheet and heading row.
        self.found = layout.found
        # The lines that were no records, by reason, once `batches` has run to its end.
        self.left_out: dict[str, list[int]] = {}
        self._layout = layout
        with _reading(name):
            first = next(layout.read(self.headings, self.left_out), None)
        if first is None:
            message = " ".join([f"{name} has headings but no rows.", *self.reading_warnings()])
            raise InputError(
                "empty_table", message, Question(option="sheet") if "sheets_not_read" in self.found else None
            )
        self.sample: pa.Table = first.columns.slice(0, _SAMPLE_ROWS)
        self.matching = match_columns(self.sample, fields, options.columns)
        # The heading of each field that the table has. `batches` also serves one that spans columns.
        self.columns = self.matching.columns

    def batches(self, headings: Iterable[str] | None = None) -> Iterator[Batch]:
        """Every record, from the top, with these columns or all of them. Memory holds one batch at a time."""
        self.left_out = {}
        wanted = list(dict.fromkeys([*self.headings, *self.matching.joined] if headings is None else headings))
        own = list(dict.fromkeys(part for heading in wanted for part in self.matching.parts(heading)))
        with _reading(self.name):
            for batch in self._layout.read(own, self.left_out):
                columns = {heading: self.matching.column(heading, batch.__getitem__) for heading in wanted}
                yield Batch(pa.table(columns), batch.lines)

    def read(self, headings: Iterable[str] | None = None) -> Batch:
        """Every record at once."""
        batches = list(self.batches(headings))
        return Batch(pa.concat_tables(b.columns for b in batches), np.concatenate([b.lines for b in batches]))

    def numbers(self, column: Column, heading: str) -> NDArray[np.float64]:
        """NaN where a cell is missing or is no number; `texts(column)` is null only for the first."""
        return numbers(column, heading, self.options.decimal or self._decimal, insist=bool(self.options.decimal))

    def dates(self, column: Column, heading: str) -> NDArray[np.datetime64]:
        """NaT where a cell is missing or is no date. Give the whole column, which settles the order of day and month."""
        return dates(column, heading, self.options.date_order)

    def warnings(self) -> list[str]:
        return [*self.matching.warnings, *self.reading_warnings()]

    def reading_warnings(self) -> list[str]:
        """Of the encoding, and of the rows and sheets that were not read."""
        said = [f"Left out of {self.name} as {why}: {line_list(lines)}." for why, lines in self.left_out.items()]
        if "sheets_not_read" in self.found and self.options.sheet is None:
            sheet, others = self.found["sheet"], self.found["sheets_not_read"]
            said.append(Hinted(f"Only the sheet {sheet!r} was read, not {others}.", to_give("sheet")))
        return [*self._layout.warnings, *said]

    @cached_property
    def _decimal(self) -> str | None:
        written = [column for column in self.sample.columns if pa.types.is_string(column.type)]
        marks = {decimal_mark(column[:200].to_pylist()) for column in written} - {None}
        return marks.pop() if len(marks) == 1 else self._layout.decimal


def line_list(lines: Sequence[int]) -> str:
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"{'lines' if len(lines) > 1 else 'line'} {', '.join(map(str, lines[:5]))}{more}"


def open_table(path: Path, fields: Sequence[Field] = (), options: TableOptions | None = None) -> Table:
    """Open a table and guess the column of each field. Whatever is wrong with the file is an `InputError`."""
    options = options or TableOptions()
    with _reading(path.name):
        layout = _layout(path, options, partial(headings_known, fields=fields, named=options.columns))
    if layout is None:
        raise InputError("empty_table", f"{path.name} is empty.")
    return Table(path.name, layout, fields, options)


def _layout(path: Path, options: TableOptions, known: Known) -> Layout | None:
    with open_bytes(path) as content:
        if what := stand_in(content.read(1000)):
            raise InputError("bad_table", f"{path.name} is not a table: it is {what}.")
        content.seek(0)
        magic = content.read(4)
        if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            return open_workbook(magic + content.read(), path.name, options.sheet, known)
        if magic == b"PAR1":
            with path.open("rb") as file:
                return open_parquet(path if file.read(4) == magic else magic + content.read())
        content.seek(0)
        encoding = options.encoding or encoding_of(content)
    with open_text(path, encoding) as text:
        start = text.read(1 << 18)
    opening = "".join(start[:200].split()).lower()
    binary = sum(char < "\t" or "\x0e" <= char < "\x1a" for char in start[:2000]) > 20
    if binary or opening.startswith(("<!doctype", "<html", "<?xml", "<table")):
        raise InputError("bad_table", f"{path.name} is not a table. Give CSV, Excel, Parquet or JSON Lines.")
    if json := _JSON.match(start):
        layout = open_json(path, encoding, start[json.end() :], known)
    else:
        layout = open_delimited(path, encoding, start.replace("\0", ""), known)
    return layout and replace(layout, warnings=spelling_warnings(path, encoding, is_named=bool(options.encoding)))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        # An error with a number comes from the system, not from the file's content.
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError("bad_table", f"{name} is damaged or cut short ({error}). Export it again.") from None
