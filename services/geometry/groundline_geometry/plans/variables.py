"""A plan as the condition language sees it on a batch of lots, and the use that it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from groundline_contracts.plans import Dwelling, Plan
from groundline_contracts.products import Product
from groundline_contracts.units import SQFT_PER_ACRE
from groundline_geometry.zoning.site import Building
from groundline_jurisdictions import intervals
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text, exactly
from groundline_jurisdictions.limits import applies
from groundline_jurisdictions.model import District, RuleSet, UseType
from groundline_jurisdictions.res_types import PLAN_RES_TYPE, label_of


def measures_of(plan: Plan) -> dict[str, Operand]:
    """OZFS's variables for a building. Its footprint is its width by its depth: the rectangle that must fit."""
    info = plan.bldg_info
    units = plan.units
    dwellings = [each for each in plan.unit_info if each.qty]
    sizes, flat = [each.fl_area for each in dwellings], info.roof_type == "flat"

    def count(test: Callable[[Dwelling], bool | None]) -> Interval:
        sure = sum(each.qty for each in dwellings if test(each))
        return Interval(sure * 1.0, sure + 0.0 + sum(each.qty for each in dwellings if test(each) is None))

    def level(number: int) -> float | None:
        return sum(each.gross_fl_area for each in plan.level_info if each.level == number) or None

    by_bedrooms = [sum(each.qty for each in dwellings if min(each.bedrooms, 4) == n) for n in range(5)]
    given = {name: getattr(info, name) for name in info.__struct_fields__} | {
        "height": info.height_top,
        **dict.fromkeys(("floors", "stories"), plan.storeys),
        "bldg_width": info.width,
        "bldg_depth": info.depth,
        "footprint": plan.footprint,
        "fl_area": plan.floor_area,
        "fl_area_first": level(1),
        "fl_area_top": level(plan.storeys),
        "min_unit_size": min(sizes),
        "max_unit_size": max(sizes),
        "parking_enclosed": info.parking,
        "total_units": units,
        "total_bedrooms": sum(each.bedrooms * each.qty for each in dwellings),
        "unit_size_avg": sum(each.fl_area * each.qty for each in dwellings) / units,
        "unit_separation": info.unit_separation or "open_area",
        **{f"units_{n}bed": found for n, found in enumerate(by_bedrooms)},
        **{f"unit_pct_{n}bed": 100 * found / units for n, found in enumerate(by_bedrooms)},
    }
    top = info.height_top or np.inf
    bedrooms = [float(each.bedrooms) for each in dwellings]
    measures = {
        name: Interval(0.0, np.inf) if value is None else intervals.operand(value) for name, value in given.items()
    }
    # A flat roof's eave and deck are at its wall plate or, with a parapet, up to its top.
    for name in ("height_plate", "height_eave", "height_deck"):
        if given[name] is None:
            measures[name] = Interval((info.height_plate or 0.0) if flat else 0.0, top)
    return measures | {
        "roof_type": Text(info.roof_type or ""),
        "bedrooms": Interval(min(bedrooms), max(bedrooms)),
        "n_outside_entry": count(lambda each: each.outside_entry),
        "n_ground_entry": count(lambda each: None if each.entry_level is None else each.entry_level == 1),
    }


@dataclass
class PlanVariables(Building):
    measures: Mapping[str, Operand]
    use: UseType | None = None

    def _variable(self, name: str) -> Operand | None:
        if defined := self._defined(name):
            return defined
        if name in self.measures:
            return self.measures[name]
        if name in _PER_AREA:
            measure, scale = _PER_AREA[name]
            return exactly(self.number(measure) * scale / self.site.area)
        if self.use and name in self.use.variables:
            return intervals.operand(self.use.variables[name])
        return Text(self.use.id if self.use else "") if name == "use" else None

    def number(self, name: str) -> Numbers:
        """A measure that every plan has exactly."""
        return self.measures[name][0]


_PER_AREA = {"far": ("fl_area", 1), "lot_cov_bldg": ("footprint", 100), "unit_density": ("total_units", SQFT_PER_ACRE)}


def res_type_of(variables: PlanVariables) -> str | None:
    """The label that an OZFS feed's definition gives the plan. None where that is undecided, or it gives none."""
    for case in variables.site.definitions[PLAN_RES_TYPE]:
        certain, possible = applies(case, variables)
        if np.any(possible):
            return label_of(case) if np.all(certain) else None
    return None


def product_of(plan: Plan) -> Product:
    if plan.units == 1:
        return Product.HOUSE
    own_doors = all(each.outside_entry and each.entry_level == 1 for each in plan.unit_info)
    return Product.TOWNHOUSE if own_doors else Product.APARTMENT


def use_in(district: District, rules: RuleSet, plan: Plan) -> UseType | None:
    """Of a bundle's uses that describe the plan, the one that fares best in a district."""
    ranks = {permission.use: STATUS_RANK[permission.status] for permission in district.permissions}
    product = product_of(plan)

    def describes(use: UseType) -> bool:
        sized = use.product.residential and use.min_units <= plan.units <= (use.max_units or plan.units)
        # Two dwellings are a duplex whether side by side or stacked. More are townhouses only if each has its own door.
        formed = plan.units <= 2 or use.product is not Product.TOWNHOUSE or product is Product.TOWNHOUSE
        return sized and formed and not use.party_walls and (plan.bldg_info.sep_platting or not use.needs_subdivision)

    def merit(use: UseType) -> tuple[int, bool]:
        return ranks.get(use.id, len(STATUS_RANK)), use.product is not product

    return min(filter(describes, rules.uses), key=merit, default=None)
