"""A file of sales as a dataset's content, with an account of what was guessed and what was set aside."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.hints import Hinted, to_give
from groundline_contracts.sales import SalesColumns
from groundline_ingest.sales.deeds import Mask
from groundline_ingest.sales.fields import FIELDS
from groundline_ingest.sales.kind_codes import kind_of, kinds_by_code, with_codes
from groundline_ingest.sales.other_columns import add_other_columns
from groundline_ingest.sales.parcel_sizes import describe_by_parcel
from groundline_ingest.sales.places import Centres, locate, locate_by_parcel
from groundline_ingest.sales.reading import Records, SalesReader
from groundline_ingest.sales.screening import set_aside
from groundline_ingest.sales.validity import VALIDITY_FIELDS
from groundline_ingest.tables import TableOptions, open_table
from groundline_ingest.tables.table import line_list

_SCREENING_ONLY = ("apartment", "deed", "multi_parcel", "parcel_count")
_IMPORTANT = {
    "the parcel or address": ("parcel_id", "address"),
    "the kind of property": ("kind",),
    "the floor area": ("building_area",),
    "the lot's area": ("lot_area",),
    "the year built": ("year_built",),
    "whether a sale was at arm's length": VALIDITY_FIELDS,
}
_LINES_LISTED = 1000


class SalesFile(NamedTuple):
    sales: SalesColumns
    warnings: list[str]
    details: dict[str, Any]


def read_sales(path: Path, options: Mapping[str, Scalar], centres: Centres | None = None) -> SalesFile:
    """`options` are a table's, with `kind` for every sale, `crs`, and `valid` and `kinds` for an office's codes."""
    kind = kind_of(options["kind"]) if "kind" in options else None
    crs = options.get("crs")
    kinds = kinds_by_code(str(options.get("kinds", "")))
    table = open_table(path, with_codes(FIELDS, kinds), TableOptions.of(options))
    reader = SalesReader(table, str(options["valid"]).split(",") if "valid" in options else (), kinds)
    found = reader.records(kind)
    locate(reader, found, str(crs) if crs else None)
    if centres is not None:
        kinds_are_guessed = kind is None and "kind" not in reader.columns
        reader.warnings += describe_by_parcel(found, locate_by_parcel(reader, found, centres), kinds_are_guessed)
    others = add_other_columns(reader, found)
    kept, reasons = set_aside(found)
    warnings = [*reader.warnings, *(f"Set aside, {reason}: {line_list(lines)}." for reason, lines in reasons.items())]
    if not kept.any():
        guessed = ", ".join(f"{name}={heading}" for name, heading in reader.columns.items())
        raise InputError("no_sales", f"{path.name} has no usable sale. {' '.join(warnings)} Columns read: {guessed}.")
    sales = _columns(found, kept)
    if "longitude" not in sales.numbers:
        said = "The sales have no longitude and latitude. They can be backtested, but cannot value a parcel."
        warnings.append(Hinted(said, to_give("crs" if "x" in sales.numbers else "locate")))
    elif unplaced := sales.numbers["longitude"].count(None):
        warnings.append(f"{unplaced:,} sales have no place. They help to fit adjustments, but are never comparables.")
    details = {
        "read": len(kept),
        "sales": len(sales.days),
        "first_sale": str(found.days[kept].min()),
        "last_sale": str(found.days[kept].max()),
        "median_price": float(np.median(sales.prices)),
        "kinds": dict(sorted(Counter(map(str, sales.kinds)).items())),
        "file": table.found,
        "columns": table.matching.taken(),
        "not_found": [what for what, fields in _IMPORTANT.items() if not reader.columns.keys() & set(fields)],
        "other_columns": others,
        "unused_columns": [heading for heading in reader.unused() if heading not in others][:200],
        "set_aside": {reason: len(lines) for reason, lines in reasons.items()},
        "set_aside_lines": {reason: lines[:_LINES_LISTED] for reason, lines in reasons.items()},
    }
    return SalesFile(sales, warnings, details)


def _columns(found: Records, kept: Mask) -> SalesColumns:
    """Ordered by content alone, so that the order of a file's rows and columns changes nothing."""
    numbers = {
        name: values[kept] + 0.0
        for name, values in sorted(found.numbers.items())
        if name not in _SCREENING_ONLY and np.isfinite(values[kept]).any()
    }
    labels = {
        name: cells[kept]
        for name, cells in sorted(found.labels.items())
        if name not in _SCREENING_ONLY and any(cells[kept])
    }
    days = found.days[kept].astype(np.int64)
    prices = found.prices[kept]
    kinds = found.kinds[kept]
    ranks = [np.unique([cell or "" for cell in cells], return_inverse=True)[1] for cells in (kinds, *labels.values())]
    order = np.lexsort([*ranks, prices, *numbers.values(), days])
    return SalesColumns(
        days=days[order].tolist(),
        prices=prices[order].tolist(),
        kinds=kinds[order].tolist(),
        numbers={name: [None if v != v else v for v in values[order].tolist()] for name, values in numbers.items()},
        labels={name: cells[order].tolist() for name, cells in labels.items()},
    )
