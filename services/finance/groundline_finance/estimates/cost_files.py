"""Cost files: the shipped one, and a user's laid over it. They supply the defaults of the unit-cost assumptions."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

import msgspec

from groundline_contracts.assumptions import CATALOGUE, Assumption
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.finance import CostFile


def catalogue_with(costs: CostFile | None = None) -> Mapping[str, Assumption]:
    return _shipped() if costs is None else _laid_over(_shipped(), costs)


@cache
def _shipped() -> Mapping[str, Assumption]:
    return _laid_over(CATALOGUE, msgspec.toml.decode((files(__package__) / "costs.toml").read_bytes(), type=CostFile))


def _laid_over(catalogue: Mapping[str, Assumption], file: CostFile) -> Mapping[str, Assumption]:
    known = [name for name, assumption in catalogue.items() if assumption.topic == "cost"]
    merged = dict(catalogue)
    for name, cost in file.costs.items():
        if name not in known:
            raise InputError(
                "bad_cost_file", f"The cost file names {name!r}, which is no cost.{did_you_mean(name, known)}"
            )
        basis = f"{file.source}, {file.edition}" + (f" ({cost.basis})" if cost.basis else "")
        default = catalogue[name].parse(cost.value)
        merged[name] = replace(catalogue[name], default=default, basis=basis, confidence=cost.confidence)
    return merged
