"""A jurisdiction of one lot, from dimensions and standards that the user typed in."""

from groundline_contracts.base import encode, sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.site import Flag
from groundline_contracts.zoning import TYPED, TypedLot
from groundline_geometry.drawn_lots import map_of_one_district
from groundline_geometry.study import Jurisdiction
from groundline_jurisdictions.typed_rules import typed_rules

_ONLY_TYPED = (
    "The lot, its uses and its standards were typed in, and checked against no map or ordinance. "
    "Any standard that was not typed is taken as no limit."
)


def typed_jurisdiction(lot: TypedLot) -> Jurisdiction:
    rules = typed_rules(lot.standards, lot.uses)
    dataset = Dataset(kind=TYPED, sha256=sha256(encode(lot)), source="Typed in")
    flags = (Flag(code="typed", message=_ONLY_TYPED),)
    return Jurisdiction(dataset, rules, map_of_one_district(rules.districts[0].code), flags)
