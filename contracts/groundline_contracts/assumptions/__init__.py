"""Every default, as a named assumption that a request may override. Each module here lists some in `ASSUMPTIONS`."""

import pkgutil
from importlib import import_module

from groundline_contracts.assumptions.choices import Assumption, Choices

CATALOGUE: dict[str, Assumption] = {
    assumption.name: assumption
    for module in pkgutil.iter_modules(__path__)
    for assumption in getattr(import_module(f"{__name__}.{module.name}"), "ASSUMPTIONS", ())
}

__all__ = ["CATALOGUE", "Assumption", "Choices"]
