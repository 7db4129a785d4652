"""An OZFS feed's kinds of housing, which its `res_type` definition tells apart."""

from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.intervals import Text
from groundline_jurisdictions.model import Case

# Where a rule set keeps that definition. A use's `res_type` is fixed, so only a plan has it worked out.
PLAN_RES_TYPE = "plan.res_type"


def label_of(case: Case) -> str:
    value = parse(case.values[0]).evaluate({})
    return str(value.value) if isinstance(value, Text) else case.values[0]


def unsized_id(label: str) -> str:
    """What permissions call a kind of housing that has no use to size."""
    return f"res_type.{label}"
