"""Where defaults come from: the shipped cost file, then a jurisdiction's own figures, then a user's cost file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from groundline_contracts.assumptions import CATALOGUE, Assumption
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.finance import CostFile, LocalFigure

Catalogue = Mapping[str, Assumption]


@dataclass(frozen=True)
class LocalAssumption(Assumption):
    """One whose default is the jurisdiction's."""


def catalogue_with(costs: CostFile | None = None, local: Mapping[str, LocalFigure] | None = None) -> Catalogue:
    catalogue = _localised(_shipped(), local) if local else _shipped()
    return catalogue if costs is None else _laid_over(catalogue, costs)


@cache
def _shipped() -> Catalogue:
    return _laid_over(CATALOGUE, msgspec.toml.decode((files(__package__) / "costs.toml").read_bytes(), type=CostFile))


def _localised(catalogue: Catalogue, local: Mapping[str, LocalFigure]) -> Catalogue:
    """The names and values were checked when the bundle was loaded."""
    merged = dict(catalogue)
    for name, figure in local.items():
        basis = f"{figure.source} ({figure.url})" if figure.url else figure.source
        own: dict[str, Any] = {
            "default": catalogue[name].parse(figure.value),
            "basis": basis,
            "confidence": figure.confidence,
        }
        merged[name] = LocalAssumption(**vars(catalogue[name]) | own)
    return merged


def _laid_over(catalogue: Catalogue, file: CostFile) -> Catalogue:
    known = [name for name, assumption in catalogue.items() if assumption.topic == "cost"]
    merged = dict(catalogue)
    for name, cost in file.costs.items():
        if name not in known:
            raise InputError(
                "bad_cost_file", f"The cost file names {name!r}, which is no cost.{did_you_mean(name, known)}"
            )
        basis = f"{file.source}, {file.edition}" + (f" ({cost.basis})" if cost.basis else "")
        default = catalogue[name].parse(cost.value)
        merged[name] = replace(CATALOGUE[name], default=default, basis=basis, confidence=cost.confidence)
    return merged
