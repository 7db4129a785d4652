"""Assumption sets: TOML files that a firm keeps and shares, such as `loan.rate = 0.075` or `land.price = "$250,000"`."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from groundline_contracts.assumptions import Assumption
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_jurisdictions.text import decoded


def read_toml(path: Path) -> dict[str, Any]:
    text = decoded(path.read_bytes())
    try:
        return tomllib.loads(
            text.replace("\N{NO-BREAK SPACE}", " ").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
        )
    except (ValueError, RecursionError) as error:
        raise InputError(
            "bad_toml", f'{path} is not valid TOML: {error}. Write lines such as loan.rate = "7.5%".'
        ) from None


def read_assumption_sets(paths: Sequence[Path] | None) -> dict[str, Scalar]:
    """A later file overrides an earlier one."""
    return {name: value for path in paths or () for name, value in _flattened(read_toml(path), "", path)}


def _flattened(table: Mapping[str, Any], prefix: str, path: Path) -> Iterator[tuple[str, Scalar]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.", path)
        elif isinstance(value, list):
            raise InputError("bad_assumption", f"{path}: {prefix}{key} is a list. Give it one value.")
        else:
            plain = isinstance(value, bool | int | str) or (isinstance(value, float) and abs(value) < 1e300)
            yield prefix + key, value if plain else str(value)


def assumption_template(catalogue: Mapping[str, Assumption]) -> str:
    """Every line is commented out, so that only what a firm changes is recorded as its own choice."""
    lines = [
        "# A Groundline assumption set. Uncomment and change a line, then: groundline study ... --assumptions FILE"
    ]
    for name, assumption in sorted(catalogue.items()):
        unit = f" ({assumption.unit})" if assumption.unit else ""
        default = "" if assumption.default is None else json.dumps(assumption.default)
        lines += ["", f"# {assumption.label}{unit}", f'# "{name}" = {default}']
    return "\n".join(lines) + "\n"
