"""Cells as text, and the ways in which people write that there is nothing in one."""

import datetime
import re
from decimal import Decimal
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

# A pyarrow Array or ChunkedArray.
Column = Any

_SPACE = " \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff"
_MISSING = pa.array(
    [
        *("na", "n/a", "n.a.", "n.a", "n/d", "nan", "nat", "null", "(null)", "<null>", "\\n", "<na>", "nil", "none"),
        *("-", "--", "---", "–", "—", ".", "..", "?", "(blank)", "missing", "unknown", "not available", "undefined"),
        *("#n/a", "#value!", "#ref!", "#div/0!", "#num!", "#name?", "#null!"),
    ]
)
# A whole number after its trip through a float: 12.0, 3004810000.9999995, or 3.004810001E9 with every digit kept.
_FLOAT_ID = r"\d{1,17}\.(?:0|0{4,}\d*|9{5,}\d*)|\d\.\d{1,16}[Ee]\+?\d\d?"


def trimmed(column: Column) -> Column:
    """Text without the space around it, and null where that leaves nothing."""
    column = pc.utf8_trim(column, _SPACE)
    if not pc.all(pc.string_is_ascii(column)).as_py():
        # One spelling for an accent, and for a space.
        column = pc.replace_substring(pc.utf8_normalize(column, "NFC"), "\u00a0", " ")
    # A spreadsheet is made to keep leading zeros by writing ="00123".
    if pc.any(pc.starts_with(column, '="')).as_py():
        column = pc.replace_substring_regex(column, '^="(.*)"$', r"\1")
    return pc.if_else(pc.equal(column, ""), None, column)


def texts(column: Column) -> Column:
    """Any column as trimmed text, null where it is empty or says so (`N/A`, `null`, `-`). Nested values become JSON."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_integer(column.type):
        return column.cast(pa.string())
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        column = pa.array([cell_text(cell) for cell in column.to_pylist()], pa.string())
    column = trimmed(column.cast(pa.string()))
    return pc.if_else(pc.is_in(pc.utf8_lower(column), _MISSING), None, column)


def cell_text(cell: object) -> str:
    """A typed cell as a clean text file would spell it."""
    match cell:
        case str():
            return cell.replace("\0", "")
        case None:
            return ""
        case bool():
            return "true" if cell else "false"
        case float():
            return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else repr(cell)
        case datetime.datetime():
            return cell.isoformat().removesuffix("T00:00:00")
        case bytes():
            return cell.decode(errors="replace").replace("\0", "")
        case list() | dict():
            return msgspec.json.encode(cell, enc_hook=str).decode() if cell else ""
    return str(cell)


def id_text(cell: object) -> str:
    """An id as its office writes it, where a program has stored it as a float."""
    text = cell_text(cell).strip()
    if not re.fullmatch(_FLOAT_ID, text):
        return text
    number = Decimal(text)
    # No program rounds a number as short as a block's.
    has_lost_digits = int(number.as_tuple().exponent) > 0 and number >= 100_000
    return text if has_lost_digits or abs(number - round(number)) > 0.001 else str(round(number))


def id_texts(column: Column) -> Column:
    """A whole column of ids, null where missing."""
    column = texts(column)
    if not pc.any(pc.match_substring_regex(column, f"^(?:{_FLOAT_ID})$")).as_py():
        return column
    return pa.array([cell and id_text(cell) for cell in column.to_pylist()], pa.string())
