"""A jurisdiction of one lot, whose dimensions the user typed in with its standards or its district."""

from groundline_contracts.base import encode, sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.site import Flag
from groundline_contracts.zoning import TYPED, TypedLot
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.zoning_map import map_of_one_district
from groundline_jurisdictions.bundle.yaml_reader import one_of
from groundline_jurisdictions.typed_rules import typed_rules

_ALL_TYPED = (
    "The lot, its uses and its standards were typed in, and checked against no map or ordinance. "
    "Any standard that was not typed is taken as no limit."
)
_LOT_TYPED = (
    "The lot and its district were typed in, and checked against no map, so overlays and floodways are not known."
)


def typed_jurisdiction(lot: TypedLot, source: Jurisdiction | None = None) -> Jurisdiction:
    """The rules are those of `lot.district` in `source`, or else the lot's own standards."""
    dataset = Dataset(kind=TYPED, sha256=sha256(encode(lot)), source="Typed in")
    if source is None:
        rules = typed_rules(lot.standards, lot.uses)
        return Jurisdiction(dataset, rules, map_of_one_district(TYPED), (Flag(code=TYPED, message=_ALL_TYPED),))
    if lot.standards:
        raise InputError("bad_standard", "Give a lot's standards or its district, and not both.")
    codes = [district.code for district in source.rules.districts]
    wanted = str(lot.district)
    code = wanted if wanted in codes else next((code for code in codes if code.casefold() == wanted.casefold()), None)
    if code is None:
        raise InputError("unknown_district", f"{source.rules.name} has no district {wanted!r}.{one_of(wanted, codes)}")
    flags = (*(flag for flag in source.flags if flag.code != "stale_map"), Flag(code=TYPED, message=_LOT_TYPED))
    return Jurisdiction(dataset, source.rules, map_of_one_district(code), flags)
