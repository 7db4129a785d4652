"""From rows of text to batches of columns: find the heading row, and pass over what is not data."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from groundline_ingest.tables.cells import Column, trimmed
from groundline_ingest.tables.numbers import parse_number

# A row's number in its file, from 1, and its cells.
Row = tuple[int, list[str]]
# How many of a row's cells are headings that the caller knows.
Known = Callable[[Sequence[str]], int]

HEAD_ROWS = 60
_BATCH_CELLS = 400_000
_SUMMARY = re.compile(r"(grand |sub-?)?totals?:?|sum:?|average:?", re.IGNORECASE)
_RULE = re.compile(r"[-=_+:| ]*")


@dataclass(frozen=True)
class Batch:
    columns: pa.Table
    # Each row's line in a text file, row in a sheet, or place among records, from 1.
    lines: NDArray[np.int64]

    def __getitem__(self, heading: str) -> Column:
        return self.columns[heading].combine_chunks()

    def __len__(self) -> int:
        return len(self.lines)


@dataclass
class Layout:
    """A table that has been opened, whatever its format."""

    headings: list[str]
    # Given the headings wanted, and a dictionary in which to put the lines left out, by reason.
    read: Callable[[Sequence[str], dict[str, list[int]]], Iterator[Batch]]
    # What was worked out about the file, such as its encoding.
    found: dict[str, str] = field(default_factory=dict)
    # The decimal mark to assume where no number shows it.
    decimal: str | None = "."
    warnings: list[str] = field(default_factory=list)


def heading_place(head: Sequence[Row], known: Known) -> int | None:
    """Which of a table's first rows holds its headings; those above it are titles."""
    filled = [[cell for cell in cells if cell.strip()] for _, cells in head]
    sizes = Counter(len(cells) for cells in filled if cells)
    if not sizes:
        return None
    usual = max(sizes, key=lambda size: sizes[size] * size)
    wide = [place for place, cells in enumerate(filled) if len(cells) > usual / 2]
    worded = [n for n in wide if 2 * sum(map(_is_worded, filled[n])) > len(filled[n])]
    best = max(wide, key=lambda place: known(filled[place]))
    if known(filled[best]) > 1:
        return best
    return next((place for place in worded if len(filled[place]) >= usual), (worded or wide)[0])


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and parse_number(cell.strip()) is None


def distinct_headings(cells: Iterable[str]) -> list[str]:
    headings: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        heading = " ".join(cell.replace("\ufeff", "").split()) or f"column {place}"
        while heading in headings:
            heading += f" ({place})"
        headings[heading] = None
    return list(headings)


def layout_of(rows: Callable[[], Iterator[Row]], known: Known) -> Layout | None:
    """None where there are no rows. `rows` starts from the top each time it is called."""
    head = list(islice((row for row in rows() if any(row[1])), HEAD_ROWS))
    place = heading_place(head, known)
    if place is None:
        return None
    heading_line, cells = head[place]
    headings = distinct_headings(cells)

    def read(wanted: Sequence[str], left_out: dict[str, list[int]]) -> Iterator[Batch]:
        below = (row for row in rows() if row[0] > heading_line)
        return batches_of(_records(below, cells, left_out), headings, wanted)

    return Layout(headings, read, {"heading_row": str(heading_line)})


def _records(rows: Iterable[Row], heading: list[str], left_out: dict[str, list[int]]) -> Iterator[Row]:
    width = len(heading)
    for line, cells in rows:
        first = cells[0].strip() if cells else ""
        if not first:
            first = next(filter(None, map(str.strip, cells)), "")
        if not first or cells == heading or (first[0] in "-=_+:" and _RULE.fullmatch("".join(cells))):
            continue
        reason = None
        if len(cells) > width and any(cell.strip() for cell in cells[width:]):
            reason = "more cells than there are headings"
        elif width > 2 and (len(cells) == 1 or (first.startswith("#") and not any(cells[1:]))):
            reason = "a note, not a record"
        elif len(first) < 13 and _SUMMARY.fullmatch(first) and _only_figures(cells):
            reason = "a total, not a record"
        if reason:
            left_out.setdefault(reason, []).append(line)
        else:
            yield line, cells if len(cells) == width else (cells + [""] * width)[:width]


def _only_figures(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return all(parse_number(cell) is not None for cell in filled[1:])


def batches_of(records: Iterator[Row], headings: list[str], wanted: Sequence[str]) -> Iterator[Batch]:
    places = {heading: headings.index(heading) for heading in wanted}
    while chunk := list(islice(records, max(100, _BATCH_CELLS // len(headings)))):
        columns = {
            heading: trimmed(pa.array([cells[place] for _, cells in chunk], pa.string()))
            for heading, place in places.items()
        }
        yield Batch(pa.table(columns), np.array([line for line, _ in chunk], dtype=np.int64))
