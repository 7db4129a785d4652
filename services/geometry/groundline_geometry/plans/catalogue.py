"""The shipped plans."""

from functools import cache
from importlib.resources import files

import msgspec

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.plans import Plan


@cache
def catalogue() -> dict[str, Plan]:
    return msgspec.toml.decode((files(__package__) / "catalogue.toml").read_bytes(), type=dict[str, Plan])


def plan_named(plan: Plan | str) -> Plan:
    """A plan as it is, or the catalogue's by its name."""
    if isinstance(plan, Plan):
        return plan
    if plan not in catalogue():
        mend = did_you_mean(plan, catalogue()) or f" It has: {', '.join(catalogue())}."
        raise InputError("unknown_plan", f"The catalogue has no plan named {plan!r}.{mend}")
    return catalogue()[plan]
