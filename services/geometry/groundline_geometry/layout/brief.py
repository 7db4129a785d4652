"""What a test fit is asked for: the types to try, the user's choices among them, and the dimensions they share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.assumptions.layout import ANY
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.products import Product
from groundline_contracts.schemes import Option
from groundline_geometry.layout.building_types import BuildingType, building_types
from groundline_geometry.layout.solver import records
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import UseType

# The assumption behind each field that all designs share.
PARKING_DIMENSIONS = {
    **{
        name: f"parking.{name}"
        for name in ("stall_width", "stall_depth", "aisle", "narrow_drive", "wide_drive", "narrow_drive_serves")
    },
    "accessible_from": "parking.accessible_from",
    "walkway": "layout.walkway",
}
CONSTRUCTION_LIMITS = tuple(f"code.{kind}_storeys" for kind in ("vb", "va", "iiia", "ib"))
_MIX = ("mix.studio.share", "mix.one_bed.share", "mix.three_bed.share")
_FORMS = {
    "houses": records.HOUSES,
    "stacked": records.STACKED,
    "block": records.BLOCK,
    "corridor": records.CORRIDOR,
    "open_plan": records.OPEN_PLAN,
    None: records.STANDING,
}
# The flats of a corridor building that stands end on to the street look out over a side yard at least this wide.
_SIDE_LIGHT = 5.0
_CONVERSION = BuildingType(id="conversion", name="Conversion", form="block", products=(Product.APARTMENT,))


class Designs(NamedTuple):
    """The solver's table of designs, and for each row its type and the type of any ground storey beneath it."""

    table: records.Records
    types: tuple[BuildingType, ...]
    grounds: tuple[BuildingType | None, ...]
    # Whether each row is of the type that the user asked for. The others are searched too, as they are when none is.
    wanted: Numbers

    def named(self, row: int) -> BuildingType:
        return self.grounds[row] or self.types[row]


@dataclass(frozen=True)
class Brief:
    choices: Choices
    types: Mapping[str, BuildingType] = field(default_factory=building_types)
    # The one use to lay out, if the user fixed it.
    use: str | None = None

    def __post_init__(self) -> None:
        wanted = self.fixed("type")
        if wanted and wanted not in self.types:
            hint = did_you_mean(str(wanted), self.types)
            raise InputError(
                "bad_assumption", f"design.type cannot be {wanted!r}.{hint} The types are {', '.join(self.types)}."
            )

    @staticmethod
    def of(choices: Choices, changes: Mapping[str, Mapping[str, Any]], use: str | None = None) -> "Brief":
        return Brief(choices, building_types(changes), use)

    def fixed(self, name: str) -> Scalar | None:
        """What the user chose for `design.<name>`, if anything."""
        value = self.choices.peek(f"design.{name}")
        return None if value == ANY else value

    def number(self, name: str) -> float:
        return float(self.choices.peek(name) or 0)

    @property
    def shops(self) -> BuildingType | None:
        return next((each for each in self.types.values() if each.ground == "shops"), None)

    @property
    def shop_ground_share(self) -> float:
        """Asking for flats over shops, with no share, gives them the whole ground floor."""
        share = self.number("commercial.ground_share")
        return share or float(self.shops is not None and self.fixed("type") == self.shops.id)

    @property
    def may_subdivide(self) -> bool:
        return bool(self.choices.peek("site.subdivide")) or self.fixed("option") == Option.SPLIT

    def wants(self, option: Option) -> bool:
        """Whether the user's choices leave an option open. Only a new building has a type or storeys to fix."""
        if wanted := self.fixed("option"):
            return wanted == option
        if wanted := self.fixed("type"):
            return self.types[str(wanted)].option == option
        return option is Option.REBUILD or not (self.fixed("storeys") or self.fixed("parking"))

    def designs(self, use: UseType, option: Option, over_shops: bool = False) -> Designs:
        names = (
            *PARKING_DIMENSIONS.values(),
            *CONSTRUCTION_LIMITS,
            *_MIX,
            *(
                "parking.unparked_up_to",
                "layout.size_tolerance",
                "parking.shop_ratio",
                "design.type",
                "design.storeys",
                "design.parking",
                "design.parking_per_unit",
            ),
            *(f"{use.product}.{name}" for name in ("storey_height", "efficiency")),
        )
        chosen = tuple((name, self.choices.peek(name)) for name in names)
        size = (use.min_units, use.max_units, use.party_walls > 0)
        return _designs(tuple(self.types.values()), chosen, use.product, size, option, over_shops)


def _suits(each: BuildingType, product: Product, size: tuple[int, int | None, bool], wanted: str) -> bool:
    """Whether one building of a type is a building of the use."""
    fewest, most, shares_walls = size
    if product not in each.products or (each.on_request and wanted != each.id):
        return False
    if each.option != "rebuild" or each.on_request or not product.residential:
        return True
    return (
        each.dwellings[1] >= fewest and each.dwellings[0] <= (most or 100_000) and (each.attached or not shares_walls)
    )


def _stacks(types: Mapping[str, BuildingType], over_shops: bool) -> Iterator[tuple[BuildingType, BuildingType | None]]:
    """Each type on the ground, and on each ground storey that it may stand on."""
    for each in types.values():
        if not each.ground and not over_shops:
            yield each, None
        elif each.ground and (each.ground == "shops") == over_shops:
            yield from ((types[id], each) for id in each.above if id in types)


@lru_cache(maxsize=256)
def _designs(
    types: tuple[BuildingType, ...],
    chosen: tuple[tuple[str, Any], ...],
    product: Product,
    size: tuple[int, int | None, bool],
    option: Option,
    over_shops: bool,
) -> Designs:
    assumed = dict(chosen)
    rows: list[tuple[dict[str, Any], BuildingType, BuildingType | None]] = []
    wanted = assumed["design.type"]
    if option is Option.CONVERT:
        conversion = _design(_CONVERSION, None, product, assumed) | {"form": records.STANDING, "most_storeys": 1}
        rows.append((conversion | {"usual_storeys": 1, "may_go_unparked": True}, _CONVERSION, None))
    built = Option.REBUILD if option is Option.SPLIT else option
    for each, ground in _stacks({each.id: each for each in types}, over_shops):
        # Over shops, a block with one stair may hold a single flat.
        sized = replace(each, dwellings=(1, each.dwellings[1])) if over_shops and each.stairs == 1 else each
        if each.option != built.value or not _suits(sized, product, size, wanted):
            continue
        design = _design(each, ground, product, assumed)
        if built is Option.REBUILD and product.residential and not each.on_request:
            design["least_dwellings"] = max(sized.dwellings[0], size[0])
        design["may_go_unparked"] = design["commercial"] or design["least_dwellings"] <= design["unparked_up_to"]
        rows.append((design, each, ground))
        if each.form == "corridor" and not each.wings:
            rows.append((_end_on(design), each, ground))
    table = np.zeros(len(rows), records.DESIGN)
    for number, (design, _, _) in enumerate(rows):
        for name, value in design.items():
            table[name][number] = value
    # Flats over shops can be asked for by the type of the flats too, so those keep their own.
    names = [ground.id if ground and not over_shops else each.id for _, each, ground in rows]
    table["type"] = [list(dict.fromkeys(names)).index(name) + 1 for name in names]
    asked = [wanted in (ANY, name, ground and ground.id) for name, (_, _, ground) in zip(names, rows, strict=True)]
    return Designs(table, tuple(row[1] for row in rows), tuple(row[2] for row in rows), np.array(asked, dtype=bool))


def _design(
    each: BuildingType, ground: BuildingType | None, product: Product, assumed: Mapping[str, Any]
) -> dict[str, Any]:
    podium = ground is not None and ground.ground == "parking"
    if ground:
        each = replace(each, storeys=(max(each.storeys[0], ground.storeys[0]), min(each.storeys[1], ground.storeys[1])))
    studios, one_beds, three_beds = (assumed[name] for name in _MIX)
    lift = each.lift_width if each.lift else 0.0
    bay = min(each.depth[1], each.wing_depth or each.depth[1]) / (2 if each.double_loaded else 1) - each.corridor
    design = {name: assumed[assumption] for name, assumption in PARKING_DIMENSIONS.items()}
    for name in ("aspect", "wing_depth", "corridor", "side_gap", "gap", "slenderness", "wings", "stairs"):
        design[name] = getattr(each, name)
    for name in ("width", "depth", "storeys", "dwellings", "dwelling_width"):
        design[f"least_{name}"], design[f"most_{name}"] = getattr(each, name)
    corners = each.wings * bay * (bay + each.stair_width)
    cores = each.stairs * each.stair_width + lift if each.form == "corridor" else 0.0
    return design | {
        "form": _FORMS[each.form],
        "usual_storeys": min(max(each.usual_storeys, each.storeys[0]), each.storeys[1]),
        "usual_dwelling_width": sum(each.dwelling_width) / 2,
        "most_a_floor": each.most_a_floor,
        "stair": each.stair_width,
        "lift": lift,
        # Only the upper flat of a stacked pair has more than one storey.
        "flight": each.flight_area * {"houses": 1, "stacked": 0.5}.get(str(each.form), 0),
        "exhaustive": assumed["design.storeys"] is not None or assumed["design.parking"] != ANY,
        "core_area": each.core_area or corners or cores * bay,
        "storey_height": assumed[f"{product}.storey_height"],
        # Flats are measured from their plan. A building of one or two dwellings has no common parts.
        "efficiency": 1.0 if product is Product.APARTMENT else assumed[f"{product}.efficiency"],
        "tolerance": assumed["layout.size_tolerance"],
        # A ratio that the user fixed is for the whole scheme.
        "shop_stalls": assumed["parking.shop_ratio"] / 1000 if assumed["design.parking_per_unit"] is None else 0,
        "unparked_up_to": assumed["parking.unparked_up_to"],
        "double_loaded": each.double_loaded,
        "several": each.several and not podium,
        "attached": each.attached,
        "podium": podium,
        "adjoins": each.option == "add",
        "commercial": not product.residential,
        "mix": list(accumulate([studios, one_beds, max(1 - studios - one_beds - three_beds, 0)])),
        "construction": [assumed[name] for name in CONSTRUCTION_LIMITS],
    }


def _end_on(design: Mapping[str, Any]) -> dict[str, Any]:
    """The same building, with its length running back from the street."""
    swapped = {
        f"{end}_{name}": design[f"{end}_{other}"]
        for end in ("least", "most")
        for name, other in (("width", "depth"), ("depth", "width"))
    }
    gap = max(design["side_gap"], _SIDE_LIGHT)
    return {**design, **swapped, "turned": True, "aspect": 1 / design["aspect"], "side_gap": gap}
