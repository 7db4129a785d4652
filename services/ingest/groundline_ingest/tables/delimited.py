"""CSV and its kin: commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from groundline_contracts.errors import InputError
from groundline_ingest.tables.rows import HEAD_ROWS, Known, Layout, Row, layout_of
from groundline_ingest.tables.text_files import open_text

_DELIMITERS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma"}
_SNIFFED_WIDTH = 2000

# A cell may hold a parcel's whole outline.
csv.field_size_limit(1 << 26)


def open_delimited(path: Path, encoding: str, start: str, known: Known) -> Layout | None:
    declared = re.match(r'"?sep=([\t;|,])', start)
    delimiter = declared[1] if declared else _delimiter(start, known)
    layout = layout_of(lambda: _rows(path, encoding, delimiter), known)
    if layout:
        layout.found |= {"format": "delimited text", "encoding": encoding, "delimiter": _DELIMITERS[delimiter]}
        # Semicolons are what spreadsheets write where the comma is the decimal mark, but not only there.
        layout.decimal = None if delimiter == ";" else "."
    return layout


def _delimiter(start: str, known: Known) -> str:
    """The sniffer is shown the table from its heading on, since a title above would mislead it."""
    lines = [line[:_SNIFFED_WIDTH] for line in start.splitlines()[:HEAD_ROWS] if line.strip()] or [""]
    cells = [re.split(r"[\t;|,]", line) for line in lines]
    top = max(range(len(lines)), key=lambda place: (max(known(cells[place]), 1), len(cells[place])))
    sniffer = csv.Sniffer()
    sniffer.preferred = [mark for mark in _DELIMITERS if mark in lines[top]]
    try:
        return sniffer.sniff("\n".join(lines[top : top + 10]), "".join(sniffer.preferred)).delimiter
    except csv.Error:  # The rows are of several widths, or there is one column.
        return max(",\t;|", key=lines[top].count)


def _rows(path: Path, encoding: str, delimiter: str) -> Iterator[Row]:
    with open_text(path, encoding) as text:
        lines = (line.replace("\0", "").rstrip("\x1a") for line in text)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        line, widths = 0, Counter[int]()
        for cells in reader:
            if reader.line_num > line + 1 and _swallows_rows(cells, delimiter, widths):
                mend = 'Close it, or write a quotation mark inside a cell as "".'
                raise InputError(
                    "bad_table", f"A quotation mark on line {line + 1} of {path.name} is left open. {mend}"
                )
            yield line + 1, cells
            line = reader.line_num
            widths[len(cells)] += 1


def _swallows_rows(cells: list[str], delimiter: str, widths: Counter[int]) -> bool:
    """Whether a cell of several lines holds what are really the rows below it."""
    width = max(widths, key=lambda size: size * widths[size], default=0)
    if width <= 2:
        return False
    below = [part for cell in cells for part in cell.splitlines()[1:]]
    whole_rows = sum(part.count(delimiter) == width - 1 for part in below)
    cut_short = len(cells) != width and any(2 * part.count(delimiter) >= width - 1 for part in below)
    return cut_short or (whole_rows > 1 and 2 * whole_rows > len(below))
