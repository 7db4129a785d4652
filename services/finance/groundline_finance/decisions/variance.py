"""What relaxing the binding constraint, or adding a storey, would be worth."""

import math

from groundline_contracts.evidence import Result, Unknown, Value
from groundline_finance.decisions.case import Case
from groundline_finance.pro_forma.cash_flow import residual_land_values

# These bind, but no variance lifts them.
_FIXED = {"use": "The use itself sets the limit, so more dwellings need another use.", "lot": "The lot itself is full."}
_ON_FOOTPRINT = ("envelope", "coverage", "footprint_cap", "open_space", "parking")


def record_variance(case: Case) -> None:
    binding, gain, taller = (case.figure(name) for name in ("binding_constraint", "relaxation_gain", "storey_gain"))
    fixed = _FIXED.get(str(binding.value))
    size: Result = Unknown(fixed) if fixed else gain.number
    label = f"Gain from relaxing {str(binding.value).replace('_', ' ')}"
    case.record("variance_gain", label, gain.unit, "the yield, solved again without that limit", size, [binding, gain])
    formula = "the residual land value of the larger scheme, less that of the permitted one; neither below zero"
    value = Unknown(fixed) if fixed else _added_value(case, gain, wider=binding.value in _ON_FOOTPRINT)
    case.record(
        "variance_value", "Land value that the variance would add", "USD", formula, value, [binding, gain, case.price]
    )
    added = _added_value(case, taller, wider=False)
    case.record(
        "storey_value", "Land value that one more storey would add", "USD", formula, added, [taller, case.price]
    )


def _added_value(case: Case, gain: Value, *, wider: bool) -> float:
    """The larger scheme keeps the same dwellings and parking ratio. It spreads if `wider`, and otherwise rises."""
    if not gain.number:
        return 0.0
    product = case.use.product
    units, area, storeys = (case.figure(name).number for name in ("units", "floor_area", "storeys"))
    if product.residential:
        each = (
            area / units
            if units
            else case.figure(f"{product}.unit_size").number / case.figure(f"{product}.efficiency").number
        )
        units, larger = units + gain.number, (units + gain.number) * each
    else:
        larger = area + gain.number
    plate = case.figure("max_footprint").number
    storeys = max(storeys, 1) if wider or not plate else max(math.ceil(larger / plate - 1e-9), 1)
    parking = math.ceil(case.figure("parking_spaces").number * larger / area) if area else 0
    scheme = {
        "units": units,
        "floor_area": larger,
        "storeys": storeys,
        "footprint": larger / storeys,
        "parking_spaces": parking,
    }
    before = case.figure("land.residual_value").number if case.use.buildable else 0.0
    return max(float(residual_land_values(case.deals(scheme))[0]), 0.0) - max(before, 0.0)
