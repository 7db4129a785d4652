"""Which column of a dimensional table holds which standard, for which use."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from groundline_contracts.errors import InputError, did_you_mean
from groundline_ingest.tables import Field, TableOptions, match_columns, open_table, texts
from groundline_ingest.tables.cells import cell_text
from groundline_ingest.tables.columns import field_named, heading_named, missing_column
from groundline_ingest.tables.numbers import decimal_mark
from groundline_ingest.tables.rows import distinct_headings
from groundline_ingest.zoning_tables.fields import DIMENSIONS, DISTRICT_FIELDS, STATUS, USE_FIELDS
from groundline_ingest.zoning_tables.figures import states_no_limit
from groundline_ingest.zoning_tables.uses import USES, use_in_heading

Row = dict[str, str]
# By field, its columns, the best first.
Columns = dict[str, list[str]]

_GENERAL_FIELDS = (*DISTRICT_FIELDS, *USE_FIELDS, STATUS)
# Vermont's atlas has a second column for each standard, for the rules that are no single figure.
_IN_WORDS = re.compile(r"^conditional\b|\bnotes?$")
# Connecticut's calls the buildings' own coverage "impervious - buildings".
_BUILDINGS_ALONE = re.compile(r"impervious (?=buildings( percent)?$)")


@dataclass
class ZoningTable:
    name: str
    # Blank cells are left out.
    rows: list[Row]
    headings: list[str]
    decimal: str
    found: dict[str, str]
    warnings: list[str]
    # By use; under None, the columns that are about the district or about every use.
    columns: dict[str | None, Columns] = field(default_factory=dict)
    # The columns that put a standard in words, beside the column of its figure.
    in_words: dict[str | None, Columns] = field(default_factory=dict)

    def cell(self, row: Row, name: str, use: str | None = None) -> str:
        return next((row[heading] for heading in self.columns.get(use, {}).get(name, ()) if heading in row), "")

    def taken(self) -> dict[str, str]:
        return {
            f"{use}.{name}" if use else name: " or ".join(headings)
            for use, columns in self.columns.items()
            for name, headings in columns.items()
        }

    def unused(self) -> list[str]:
        """The columns that say something in these rows, and were not understood."""
        every = (*self.columns.values(), *self.in_words.values())
        used = {heading for columns in every for headings in columns.values() for heading in headings}
        return [
            heading for heading in self.headings if heading not in used and any(heading in row for row in self.rows)
        ]


def read_zoning_table(path: Path, options: TableOptions) -> ZoningTable:
    """`options.columns` may name a field for every use, as `height`, or for one, as `two_family.height`."""
    plain_options = TableOptions({}, options.sheet, options.encoding, options.decimal, options.date_order)
    table = open_table(path, _GENERAL_FIELDS, plain_options)
    batch = table.read(h for h in table.headings if not pa.types.is_binary(table.sample[h].type))
    cells = {heading: _written(batch[heading]) for heading in batch.columns.column_names}
    warnings = table.reading_warnings()
    if _dimensions_among(next(iter(cells.values()))) > max(2, _dimensions_among(list(cells))):
        cells = _turned(cells)
        warnings.append("The table has a column for each district, and was read so.")
    rows = [
        {heading: cell for heading, cell in zip(cells, row, strict=True) if cell}
        for row in zip(*cells.values(), strict=True)
    ]
    mark = options.decimal or decimal_mark(cell for row in rows[:200] for cell in row.values()) or "."
    read = ZoningTable(path.name, rows, list(cells), mark, table.found, warnings)
    _match(read, cells, options.columns)
    return read


def _written(column: pa.Array) -> list[str]:
    """Elsewhere "none" is a way to leave a cell empty. Here it says that there is no limit."""
    pairs = zip(texts(column).to_pylist(), map(cell_text, column.to_pylist()), strict=True)
    return [" ".join((text or (raw if states_no_limit(raw.strip()) else "")).split()) for text, raw in pairs]


def _dimensions_among(labels: Sequence[str]) -> int:
    figures = pa.table({label: ["1"] for label in distinct_headings(labels[:500]) if len(label) < 80})
    return len(match_columns(figures, USE_FIELDS, {}).columns)


def _turned(cells: dict[str, list[str]]) -> dict[str, list[str]]:
    labels, *districts = cells
    rows = zip(*(cells[district] for district in districts), strict=True)
    return dict(zip(distinct_headings(["District", *cells[labels]]), [districts, *map(list, rows)], strict=True))


def _match(table: ZoningTable, cells: dict[str, list[str]], named: Mapping[str, str]) -> None:
    given = {
        _use_and_field(name): column and heading_named(column, table.headings, f"map.{name}")
        for name, column in named.items()
    }
    groups: dict[tuple[str | None, bool], dict[str, str]] = defaultdict(dict)
    for heading in (heading for heading in cells if heading not in given.values()):
        use, rest = use_in_heading(heading)
        in_words = (
            bool(_IN_WORDS.search(rest))
            and len(rest.split()) > 1
            and not re.search(r"\b(special|uses?|tooltip)\b", rest)
        )
        # A column headed by nothing but a use says whether it is allowed.
        rest = _BUILDINGS_ALONE.sub("", _IN_WORDS.sub("", rest).strip() if in_words else rest) or STATUS.name
        while rest in groups[use, in_words]:
            rest += " "
        groups[use, in_words][rest] = heading
    for (use, in_words), headings in groups.items():
        fields: Sequence[Field] = _GENERAL_FIELDS if use is None else (*USE_FIELDS, STATUS)
        if use and "product" not in USES[use].entry:
            fields = [each for each in fields if each.name not in DIMENSIONS]
        # Prose need not look like a figure, so its heading alone decides.
        sample = pa.table({rest: ["1"] if in_words else cells[heading] for rest, heading in headings.items()})
        found = match_columns(sample, fields, {name: "" for its_use, name in given if its_use == use})
        (table.in_words if in_words else table.columns)[use] = {
            name: [headings[each] for each in (rest, *found.spares.get(name, ()))]
            for name, rest in found.columns.items()
        }
    for (use, name), heading in given.items():
        table.columns.setdefault(use, {}).update({name: [heading]} if heading else {})
    table.columns = {use: columns for use in (None, *USES) if (columns := table.columns.get(use))}
    _check(table)


def _use_and_field(name: str) -> tuple[str | None, str]:
    use, dot, rest = name.rpartition(".")
    if name in USES:
        return name, STATUS.name
    if dot and use not in USES:
        raise InputError("unknown_field", f"There is no use {use!r}.{did_you_mean(use, USES)} Use: {', '.join(USES)}.")
    return use or None, field_named(rest, _GENERAL_FIELDS)


def _check(table: ZoningTable) -> None:
    if not any(columns.keys() & DIMENSIONS.keys() for columns in table.columns.values()):
        raise missing_column("lot_size", table.headings, " Nor does any hold a setback, a height or another standard.")
    general = table.columns.setdefault(None, {})
    if not general.keys() & {"district", "name"}:
        # Under a heading of two rows, the first column's own heading is in the upper one.
        if table.headings[0] not in table.unused():
            raise missing_column("district", table.headings)
        general["district"] = table.headings[:1]
