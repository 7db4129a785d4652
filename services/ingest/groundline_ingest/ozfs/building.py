"""A `.bldg` file as a plan."""

import re
from pathlib import Path
from typing import Any

import msgspec

from groundline_contracts.errors import InputError
from groundline_contracts.plans import Plan
from groundline_contracts.truths import TRUTHS
from groundline_ingest.ozfs.document import as_list, as_text, read_json

_RENAMED = {"sep_platted": "sep_platting"}


def read_building(path: Path) -> Plan:
    """It is named by its `name`, or else after its file."""
    document = read_json(path)
    if not isinstance(document, dict) or "bldg_info" not in document:
        is_a_map = isinstance(document, dict) and "features" in document
        mend = " This is a .zoning or .parcel file." if is_a_map else ""
        raise InputError("bad_ozfs", f"{path.name} has no `bldg_info`, so it is no OZFS building.{mend}")
    name = re.sub(r"[\x00-\x1f]", " ", as_text(document.get("name") or path.stem))[:200] or "The plan"
    building: dict[str, Any] = {"name": name, "bldg_info": _tidied(next(iter(as_list(document["bldg_info"])), {}))}
    building |= {
        key: list(map(_tidied, _records(document[key]))) for key in ("level_info", "unit_info") if key in document
    }
    try:
        return msgspec.convert(building, Plan, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`")
        raise InputError("bad_ozfs", f"{path.name} is not an OZFS 0.5.0 building: {problem}.") from None


def _records(listed: Any) -> list[Any]:
    """R and pandas write a table as a list for each column."""
    if isinstance(listed, dict) and listed and all(isinstance(column, list) for column in listed.values()):
        lengths = {len(column) for column in listed.values()}
        if len(lengths) == 1:
            return [dict(zip(listed, row, strict=True)) for row in zip(*listed.values(), strict=True)]
    return as_list(listed)


def _tidied(record: Any) -> Any:
    """R writes each value as a list of one, a truth as TRUE, and what it lacks as NA."""
    if not isinstance(record, dict):
        return record
    tidied = {}
    for key, given in record.items():
        name = key.strip().lower()
        value = given[0] if isinstance(given, list) and len(given) == 1 else given
        if isinstance(value, str):
            text = value.strip().lower()
            value = None if text in ("", "na", "n/a", "null") else TRUTHS.get(text, text)
        if value is not None:
            tidied[_RENAMED.get(name, name)] = value
    return tidied
