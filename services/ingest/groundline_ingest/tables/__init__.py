"""The one reader of users' tables: delimited text, workbooks, Parquet and JSON, a batch of rows at a time."""

from groundline_ingest.tables.cells import texts
from groundline_ingest.tables.columns import Field, guess_columns, words
from groundline_ingest.tables.options import TableOptions
from groundline_ingest.tables.rows import Batch
from groundline_ingest.tables.table import Table, open_table

__all__ = ["Batch", "Field", "Table", "TableOptions", "guess_columns", "open_table", "texts", "words"]
