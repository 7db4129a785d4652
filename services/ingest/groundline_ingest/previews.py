"""The columns that a load would read, each with a few of its cells, before anything is loaded."""

import dataclasses
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

import numpy as np
import pyarrow as pa

from groundline_contracts.base import Scalar
from groundline_contracts.previews import FieldGuess, TablePreview
from groundline_ingest.businesses.columns import places_of
from groundline_ingest.businesses.layouts import GUESSED, recognise
from groundline_ingest.tables import Batch, TableOptions, open_table, texts
from groundline_ingest.tables.cells import Column

_EXAMPLES, _EXAMPLE_LENGTH = 3, 60


def preview(format: str, path: Path, options: Mapping[str, Scalar]) -> TablePreview:
    fields = import_module(f"groundline_ingest.{format}.fields").FIELDS
    # A required column that cannot be guessed is no error yet: it is what the user is here to name.
    optional = [dataclasses.replace(field, required=False) for field in fields]
    table = open_table(path, optional, TableOptions.of(options))
    # A field that spans columns is offered as a column of its own.
    columns = {h: table.matching.column(h, table.sample.column) for h in (*table.headings, *table.matching.joined)}
    examples = {heading: _examples(column) for heading, column in columns.items()}
    guesses = {name: (heading, examples[heading]) for name, heading in table.columns.items()}
    layout = recognise(table.headings) if format == "businesses" else GUESSED
    if format == "businesses":
        # A business's field may lie within a nested column, or in the first of several that is not blank.
        sample = Batch(pa.table(columns), np.arange(len(table.sample)))
        guesses = {
            name: (" or ".join(map(str, places)), _examples(places[0].read(sample)))
            for name, places in places_of(table, layout).items()
        }

    def guess(name: str, required: bool) -> FieldGuess:
        column, cells = guesses.get(name, (None, ()))
        return FieldGuess(field=name, required=required, column=column, examples=cells)

    return TablePreview(
        fields=tuple(guess(field.name, field.required) for field in fields),
        columns=tuple(examples.items()),
        layout=None if layout is GUESSED else layout.name,
    )


def _examples(column: Column) -> tuple[str, ...]:
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        return ()
    return tuple(cell[:_EXAMPLE_LENGTH] for cell in texts(column).drop_null()[:_EXAMPLES].to_pylist())
