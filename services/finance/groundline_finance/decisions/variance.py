"""What relaxing the binding constraint, or adding a storey, would be worth."""

import math
from collections.abc import Mapping

from groundline_contracts.evidence import Result, Unknown, Value
from groundline_finance.decisions.case import Case
from groundline_finance.local.market import LOCAL_FIGURES
from groundline_finance.pro_forma.batch import FIGURES, residual_values

# These bind, but no variance lifts them.
_FIXED = {"use": "The use itself sets the limit, so more dwellings need another use.", "lot": "The lot itself is full."}
_ON_FOOTPRINT = ("envelope", "coverage", "footprint_cap", "open_space", "parking")


def record_variance(case: Case) -> None:
    binding, gain, taller = (case.figure(name) for name in ("binding_constraint", "relaxation_gain", "storey_gain"))
    fixed = _FIXED.get(str(binding.value))
    size: Result = Unknown(fixed) if fixed else gain.number
    label = f"Gain from relaxing {str(binding.value).replace('_', ' ')}"
    case.record("variance_gain", label, gain.unit, "the yield, solved again without that limit", size, [binding, gain])
    formula = "the residual land value of the larger yield, less that of the permitted one, both by area and neither below zero"
    value = Unknown(fixed) if fixed else _added_value(case, gain, wider=binding.value in _ON_FOOTPRINT)
    # What pricing a yield reads is on record only where a scheme was priced.
    target = case.figure("returns.target")
    case.record(
        "variance_value", "Land value that the variance would add", "USD", formula, value, [binding, gain, target]
    )
    added = _added_value(case, taller, wider=False)
    case.record("storey_value", "Land value that one more storey would add", "USD", formula, added, [taller, target])


def _added_value(case: Case, gain: Value, *, wider: bool) -> float:
    """The larger scheme keeps the same dwellings and parking ratio. It spreads if `wider`, and otherwise rises."""
    if not gain.number:
        return 0.0
    product = case.use.product
    permitted = {name: case.evidence[f"{case.use.prefix}.{name}"].number for name in FIGURES if name != "site.lot_area"}
    units, area, storeys = permitted["units"], permitted["floor_area"], permitted["storeys"]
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
    parking = math.ceil(permitted["parking_spaces"] * larger / area) if area else 0
    scheme = {
        "units": units,
        "floor_area": larger,
        "storeys": storeys,
        "footprint": larger / storeys,
        "parking_spaces": parking,
    }
    return _land_value(case, scheme) - (_land_value(case, permitted) if case.use.buildable else 0.0)


def _land_value(case: Case, scheme: Mapping[str, float]) -> float:
    of_lot = {id: case.evidence[id].number for id in ("site.lot_area", *LOCAL_FIGURES) if id in case.evidence}
    return max(float(residual_values(case.use.product, {**scheme, **of_lot}, case.choices)[0]), 0.0)
