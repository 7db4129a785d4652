"""Rules from standards that a user types as `name=value`."""

import re
from collections.abc import Mapping, Sequence

from groundline_contracts.assumptions import Assumption
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import TYPED
from groundline_jurisdictions.model import Bound, Case, Citation, District, Permission, RuleSet, Standard, UseType
from groundline_jurisdictions.vocabulary import STANDARDS, nearest_standard

_TYPED = Citation(text="Typed in", confidence=Confidence.ESTIMATED, typed=True)
_USES = {
    Product.HOUSE: UseType(id="house", name="House", product=Product.HOUSE, max_units=1),
    Product.TOWNHOUSE: UseType(id="townhouse", name="Townhouses", product=Product.TOWNHOUSE, min_units=2),
    Product.APARTMENT: UseType(id="apartment", name="Apartments", product=Product.APARTMENT, min_units=2),
    Product.RETAIL: UseType(id="retail", name="Shops", product=Product.RETAIL),
    Product.OFFICE: UseType(id="office", name="Offices", product=Product.OFFICE),
}
_FLOORS = (
    "setback",
    "parking",
    "lot_size",
    "lot_width",
    "lot_depth",
    "lot_frontage",
    "open_space",
    "unit_size",
    "unit_width",
    "commercial",
    "affordable_share",
)
_PER_DWELLING = "parking_per_unit"


def typed_rules(standards: Mapping[str, Scalar], products: Sequence[Product]) -> RuleSet:
    if not standards:
        raise InputError("bad_standard", "Give the lot's standards, as in `--standard setback_front=20`.")
    if not products:
        raise InputError("bad_standard", f"Give at least one use: {', '.join(Product)}.")
    typed: dict[tuple[str, Bound], Standard] = {}
    for name, value in sorted(standards.items()):
        standard = _standard(name, value)
        if typed.setdefault((standard.name, standard.bound), standard) is not standard:
            raise InputError("bad_standard", f"The {standard.bound}imum {standard.name} is given twice.")
    # A corner lot's street side is still a side.
    if side := typed.get(("setback_side_int", "min")):
        street = Standard(name="setback_side_ext", bound="min", unit="ft", cases=side.cases, citation=_TYPED)
        typed.setdefault(("setback_side_ext", "min"), street)
    uses = tuple(use for product, use in _USES.items() if product in products)
    permissions = tuple(Permission(use=use.id, status=UseStatus.PERMITTED, citation=_TYPED) for use in uses)
    district = District(
        code=TYPED, name="Typed-in standards", citation=_TYPED, permissions=permissions, standards=(*typed.values(),)
    )
    return RuleSet(name="Typed-in lot", uses=uses, districts=(district,))


def _standard(typed_name: str, value: Scalar) -> Standard:
    words = re.sub(r"[\s-]+", "_", typed_name.strip().lower())
    stated, spelt = (words[:3], words[4:]) if words[:4] in ("min_", "max_") else (None, words)
    name, exact = ("parking", True) if spelt == _PER_DWELLING else nearest_standard(spelt)
    if not exact:
        mend = f" Did you mean {name!r}?" if name else " docs/reference/zoning.md lists them."
        raise InputError("bad_standard", f"There is no standard named {typed_name!r}.{mend}")
    unit = STANDARDS[name].unit
    text = re.sub(rf"\s*({re.escape(unit)}|feet|')$", "", str(value).strip()) if unit != "percent" else value
    high = 100 if unit == "percent" else 1e9
    number = float(Assumption(typed_name, name, None, unit, "", 0, high).parse(text))
    if unit == "percent" and 0 < number <= 1 and "%" not in str(value):
        raise InputError("bad_standard", f"{typed_name} is a percentage: write {number * 100:g}% or {number:g}%.")
    bound: Bound = "min" if stated == "min" or (stated is None and name.startswith(_FLOORS)) else "max"
    formula = f"{number!r} * total_units" if spelt == _PER_DWELLING else repr(number)
    return Standard(name=name, bound=bound, unit=unit, cases=(Case(values=(formula,)),), citation=_TYPED)
