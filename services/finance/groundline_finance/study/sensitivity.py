"""How the residual land value moves with revenue and cost together, and with each assumption alone."""

import numpy as np

from groundline_contracts.evidence import Kind
from groundline_contracts.finance import Mover, Sensitivity
from groundline_finance.estimates.revenue import driver_of
from groundline_finance.pro_forma.batch import leaves_of
from groundline_finance.study.figures import UseFigures

_REVENUE_CHANGES = (-0.10, -0.05, 0.0, 0.05, 0.10)
_COST_CHANGES = (-0.20, -0.10, 0.0, 0.10, 0.20)
_STEP, _MOST_MOVERS = 0.1, 8


def sensitivity_of(scheme: UseFigures) -> Sensitivity:
    revenue, cost = 1 + np.array(np.meshgrid(_REVENUE_CHANGES, _COST_CHANGES, indexing="ij")).reshape(2, -1)
    factors = {"revenue.market": revenue, "cost.total": cost}
    changed = scheme.estimate({name: scheme.figure(name).number * by for name, by in factors.items()})
    rows = (changed.land_values().round() + 0.0).reshape(len(_REVENUE_CHANGES), -1).tolist()
    moved = {
        name: amounts[:: len(_COST_CHANGES)].round(2).tolist()
        for name, amounts in changed.figures.items()
        if np.ndim(amounts) and name.startswith(("revenue.", "expense."))
    }
    return Sensitivity(
        revenue_changes=_REVENUE_CHANGES,
        cost_changes=_COST_CHANGES,
        land_values=tuple(map(tuple, rows)),
        revenue_lines=tuple(dict(zip(moved, row, strict=True)) for row in zip(*moved.values(), strict=True)),
    )


def movers_of(scheme: UseFigures) -> tuple[Mover, ...]:
    """One rent or price stands for all of them, so that it is weighed whole against the cost."""
    driver = driver_of(scheme.recipe)
    names = [
        name for name in leaves_of(scheme.recipe, scheme.choices) if _is_adjustable(scheme, name) and name != driver
    ]
    # A column for each name, in which it alone is raised, and then one in which none is.
    factors = 1 + _STEP * np.eye(len(names), len(names) + 1)
    changes = {name: scheme.figure(name).number * by for name, by in zip(names, factors, strict=True)}
    *raised, base = scheme.estimate(changes).land_values().tolist()
    raised += scheme.estimate({driver: scheme.figure(driver).number * (1 + _STEP)}).land_values().tolist()
    movers = [Mover(id=name, change=round(value - base)) for name, value in zip([*names, driver], raised, strict=True)]
    return tuple(sorted((mover for mover in movers if mover.change), key=lambda m: -abs(m.change))[:_MOST_MOVERS])


def _is_adjustable(scheme: UseFigures, name: str) -> bool:
    """Leaves out what sizes the scheme, and factors that only repeat another assumption's effect."""
    value = scheme.figure(name)
    if value.kind is not Kind.ASSUMPTION or name not in scheme.choices.catalogue:
        return False
    repeats = name.startswith("mix.") or name in ("cost.location_factor", "tax.assessed_share")
    return scheme.choices.catalogue[name].form == "number" and value.topic in ("cost", "market") and not repeats
