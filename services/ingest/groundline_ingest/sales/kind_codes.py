"""An office's own codes for kinds of property, which mean one thing in one state and another in the next."""

import dataclasses
from collections.abc import Mapping, Sequence

from groundline_contracts.errors import InputError
from groundline_contracts.sales import PropertyKind
from groundline_ingest.tables import Field


def plain_code(cell: str) -> str:
    """A spreadsheet turns the code 01 into 1."""
    return cell.strip().casefold().removesuffix(".0").lstrip("0")


def kind_of(given: object) -> PropertyKind:
    if given not in tuple(PropertyKind):
        raise InputError("bad_option", f"The kind cannot be {given!r}: give one of {', '.join(PropertyKind)}.")
    return PropertyKind(str(given))


def kinds_by_code(given: str) -> dict[str, PropertyKind]:
    """From the user's list, such as "101=house,102=condo"."""
    pairs = [pair.rpartition("=") for pair in given.split(",") if pair.strip()]
    if not all(code.strip() for code, _, _ in pairs):
        raise InputError("bad_option", f"{given!r} is not a list of codes and kinds, such as 101=house,102=condo.")
    return {plain_code(code): kind_of(kind.strip()) for code, _, kind in pairs}


def with_codes(fields: Sequence[Field], codes: Mapping[str, PropertyKind]) -> Sequence[Field]:
    """The fields, where the column of kinds is one that holds these codes."""

    def has_codes(cells: list[str]) -> bool:
        return any(plain_code(cell) in codes for cell in cells)

    if not codes:
        return fields
    return [
        dataclasses.replace(each, accepts=has_codes, prefers=None, required=True) if each.name == "kind" else each
        for each in fields
        if each.name != "use_code"
    ]
