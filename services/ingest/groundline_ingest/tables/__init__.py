"""The one reader of users' tables: delimited text, workbooks, Parquet and JSON, a batch of rows at a time."""

from groundline_ingest.tables.cells import id_text, id_texts, texts
from groundline_ingest.tables.columns import Matching, guess_columns, match_columns, sample_of
from groundline_ingest.tables.fields import Field, Span, field_of
from groundline_ingest.tables.headings import words
from groundline_ingest.tables.options import TableOptions
from groundline_ingest.tables.rows import Batch
from groundline_ingest.tables.table import Table, open_table

__all__ = [
    "Batch",
    "Field",
    "Matching",
    "Span",
    "Table",
    "TableOptions",
    "field_of",
    "guess_columns",
    "id_text",
    "id_texts",
    "match_columns",
    "open_table",
    "sample_of",
    "texts",
    "words",
]
