"""What a user may say about a table to settle what the file leaves open."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError

_MARKS = {".": ".", "point": ".", ",": ",", "comma": ","}
DATE_ORDERS = ("mdy", "dmy", "ymd")


@dataclass(frozen=True)
class TableOptions:
    # A column by field; an empty one means that the file lacks the field.
    columns: dict[str, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    date_order: str | None = None

    @classmethod
    def of(cls, options: Mapping[str, Scalar]) -> "TableOptions":
        """From an ingest request's options: `map.FIELD`, `sheet`, `encoding`, `decimal` and `date_order`."""
        given = {name: str(value) for name, value in options.items()}
        encoding = given.get("encoding")
        decimal = given.get("decimal")
        order = given.get("date_order")
        if decimal is not None and decimal not in _MARKS:
            raise InputError("bad_option", f"The decimal mark cannot be {decimal!r}: give point or comma.")
        if order is not None and order not in DATE_ORDERS:
            raise InputError("bad_option", f"The date order cannot be {order!r}: give mdy, dmy or ymd.")
        if encoding is not None:
            try:
                "a".encode(encoding)
                encoding = codecs.lookup(encoding).name
            except (LookupError, ValueError):
                raise InputError("bad_option", f"There is no encoding {encoding!r}: try utf-8 or cp1252.") from None
        columns = {name.removeprefix("map."): column for name, column in given.items() if name.startswith("map.")}
        return cls(columns, given.get("sheet"), encoding, _MARKS.get(decimal or ""), order)
