"""`query.ingest.columns`: what an ingest would take each of a table's columns for."""

import dataclasses
import tempfile
from importlib import import_module
from pathlib import Path

from groundline_contracts.previews import ColumnsQuery, FieldGuess, TablePreview
from groundline_ingest.handlers.ingest import fetch
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_EXAMPLES, _EXAMPLE_LENGTH = 3, 60


@answer(ColumnsQuery)
def columns(query: ColumnsQuery, stores: Stores) -> TablePreview:
    from groundline_ingest.tables import TableOptions, open_table, texts

    fields = import_module(f"groundline_ingest.{query.format}.fields").FIELDS
    # A required column that cannot be guessed is no error yet: it is what the user is here to name.
    optional = [dataclasses.replace(field, required=False) for field in fields]
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        table = open_table(fetch(query.file, Path(folder, "file"), stores), optional, TableOptions.of(query.options))
    # A field that spans columns is offered as a column of its own.
    columns = {h: table.matching.column(h, table.sample.column) for h in (*table.headings, *table.matching.joined)}
    cells = {heading: texts(column).drop_null()[:_EXAMPLES].to_pylist() for heading, column in columns.items()}
    return TablePreview(
        fields=tuple(FieldGuess(field=f.name, required=f.required, column=table.columns.get(f.name)) for f in fields),
        columns=tuple((heading, tuple(cell[:_EXAMPLE_LENGTH] for cell in some)) for heading, some in cells.items()),
    )
