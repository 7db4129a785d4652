"""Where each field lies in a table, nested columns included, and how to read it from a batch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from groundline_ingest.businesses.fields import FIELDS, names_exactly
from groundline_ingest.businesses.layouts import GUESSED, SourceLayout, folded
from groundline_ingest.tables import Batch, Table, guess_columns
from groundline_ingest.tables.cells import Column, cell_text


class Place(NamedTuple):
    heading: str
    # Keys within a nested column, where a list stands for its first item. None for a plain column.
    path: tuple[str, ...] | None = None
    # Whether a list at the path's end is read whole.
    whole: bool = False

    def __str__(self) -> str:
        return ".".join((self.heading, *(self.path or ())))

    def read(self, batch: Batch) -> Column:
        column = batch[self.heading]
        column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
        return column if self.path is None else _within(column, self.path, self.whole)


def _place(spec: str, headings: Sequence[str]) -> Place | None:
    by_folded = {folded(heading): heading for heading in headings}
    spec, whole = spec.removesuffix("[]"), spec.endswith("[]")
    # The Overpass API nests every key under `tags`.
    if heading := by_folded.get(folded(spec)) or by_folded.get(f"tags.{spec}"):
        return Place(heading)
    outer, dot, inner = spec.partition(".")
    return Place(by_folded[outer], (inner,) if inner else (), whole) if dot and outer in by_folded else None


def places_of(table: Table, layout: SourceLayout) -> dict[str, list[Place]]:
    """The user's word first, then the layout's, then the guess."""
    named = table.options.columns
    known = {
        field: [place for spec in specs if (place := _place(spec, table.headings))]
        for field, specs in layout.columns.items()
        if field not in named
    }
    taken = {place.heading for places in known.values() for place in places}
    guessed = {
        field: [Place(heading)]
        for field, heading in table.columns.items()
        # A known source has hundreds of columns, and one that merely resembles a field is something else.
        if field in named or (heading not in taken and (layout is GUESSED or names_exactly(heading, field)))
    }
    if layout is GUESSED:
        for field, spares in table.matching.spares.items():
            guessed[field] += map(Place, spares)
    if layout is GUESSED and "name" in guessed and "name" not in named:
        # A register leaves the trade name blank where it is the legal name.
        rest = table.sample.drop_columns(list(table.matching.used()))
        others = guess_columns(rest, [field for field in FIELDS if field.name == "name"], {}).values()
        guessed["name"] += [Place(heading) for heading in others if names_exactly(heading, "name")]
    return {field: places for field, places in (guessed | known).items() if places}


def _within(column: Column, path: Sequence[str], whole: bool) -> Column:
    if whole and not path:
        return column
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        filled = pc.if_else(pc.greater(pc.list_value_length(column), 0), column, None)
        return _within(pc.list_element(filled, 0), path, whole)
    if not path and not pa.types.is_string(column.type):
        return column
    if pa.types.is_struct(column.type):
        return (
            _within(pc.struct_field(column, path[0]), path[1:], whole)
            if path[0] in column.type.names
            else _nulls(column)
        )
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return each_distinct(column, lambda text: _within_json(text, path, whole))
    return _nulls(column)


def _nulls(column: Column) -> Column:
    return pa.nulls(len(column), pa.string())


def _within_json(text: str, path: Sequence[str], whole: bool) -> str | None:
    try:
        item: Any = msgspec.json.decode(text) if text.startswith(("[", "{")) else text
    except (ValueError, RecursionError):
        return None
    for key in path if whole else (*path, None):
        item = item[0] if isinstance(item, list) and item else item
        if key is not None:
            item = item.get(key) if isinstance(item, Mapping) else None
    return cell_text(item) or None


def each_distinct(column: Column, read: Callable[[str], object], kind: pa.DataType | None = None) -> Column:
    """Apply a function to a column's distinct texts only. Nulls stay null."""
    distinct = pc.unique(column).drop_null()
    results = pa.array([read(text) for text in distinct.to_pylist()], kind or pa.string())
    return results.take(pc.index_in(column, distinct))
