"""Assessors' rolls that hold a parcel's last few sales side by side: `SALE_PRC1`, `SALE_PRC2`, `PREVSALEPRICE`."""

import dataclasses
import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_ingest.sales.fields import TRANSFER_FIELDS
from groundline_ingest.tables import Batch, Matching, Table, match_columns, texts
from groundline_ingest.tables.headings import terms

_ORDINALS = ("prev", "previous", "prior", "last", "latest", "recent", "current", "first", "second", "third", "nd", "rd")
_OPTIONAL = [dataclasses.replace(field, required=False, recognises=None) for field in TRANSFER_FIELDS]
_VOCABULARY = frozenset(
    (*_ORDINALS, *(term for f in TRANSFER_FIELDS for a in (f.name, *f.aliases) for term in terms(a)))
)


def _sales_of_a_row(table: Table) -> list[Matching]:
    """The columns of each sale. Those of one sale share what sets their headings apart from the others'."""
    by_mark: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for heading in table.headings:
        said = terms(re.sub(r"\d+", r" \g<0> ", heading), _VOCABULARY)
        mark = tuple(sorted(term for term in said if term in _ORDINALS or term.isdecimal()))
        by_mark[mark].setdefault(" ".join(term for term in said if term not in mark), heading)
    sales = []
    for headings in by_mark.values():
        sample = pa.table({plain: table.sample[heading] for plain, heading in headings.items()})
        found = match_columns(sample, _OPTIONAL, {})
        if "price" in found.columns and found.columns.keys() & {"date", "sale_year"}:
            columns = {field: headings[plain] for field, plain in found.columns.items() if plain in headings}
            spares = {field: [headings[plain] for plain in some] for field, some in found.spares.items()}
            sales.append(Matching(columns, spares=spares))
    return sales


def a_row_a_sale(table: Table, rows: Batch) -> tuple[Batch, list[Matching]]:
    """The rows with each earlier sale as a row of its own, and those sales' columns. The table's matching is amended."""
    sales = [] if table.options.columns.keys() & {"price", "date"} else _sales_of_a_row(table)
    main = next((sale for sale in sales if sale.columns["price"] == table.columns["price"]), None)
    if main is None or len(sales) < 2:
        return rows, []
    others = [sale for sale in sales if sale is not main]
    _keep_apart(table.matching, main, others)
    own = {
        heading: field
        for field in (f.name for f in TRANSFER_FIELDS if f.name in table.columns)
        for heading in (table.columns[field], *table.matching.spares.get(field, ()))
    }
    first = pa.table({h: texts(rows[h]) if h in own else rows[h] for h in rows.columns.column_names})
    parts, lines = [first], [rows.lines]
    for sale in others:
        part = first
        for heading, field in own.items():
            theirs = sale.columns.get(field) if heading == table.columns[field] else None
            cells = texts(rows[theirs]) if theirs else pa.nulls(len(rows), pa.string())
            part = part.set_column(part.column_names.index(heading), heading, cells)
        has_price = pc.fill_null(pc.match_substring_regex(part[table.columns["price"]], "[1-9]"), False)
        parts.append(part.filter(has_price))
        lines.append(rows.lines[np.asarray(has_price)])
    return Batch(pa.concat_tables(parts), np.concatenate(lines)), others


def _keep_apart(matching: Matching, main: Matching, others: list[Matching]) -> None:
    """One sale's price must not be given another's date, deed or validity."""
    theirs = set().union(*(sale.used() for sale in others))
    for field in TRANSFER_FIELDS:
        if matching.columns.get(field.name) in theirs:
            del matching.columns[field.name]
        if field.name in main.columns:
            matching.columns.setdefault(field.name, main.columns[field.name])
        taken = {*theirs, matching.columns.get(field.name)}
        matching.spares[field.name] = [h for h in matching.spares.get(field.name, ()) if h not in taken]
