"""The building types in `building_types.toml`, with a firm's own changes."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec

from groundline_contracts.base import Line, encode
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.products import Product

Feet = Annotated[float, msgspec.Meta(ge=0, le=2000)]
# No room is habitable in a narrower building.
Side = Annotated[float, msgspec.Meta(ge=12, le=2000)]
Count = Annotated[int, msgspec.Meta(ge=1, le=100_000)]
Ratio = Annotated[float, msgspec.Meta(ge=0.1, le=50)]

_MEND = "`groundline building-types --out FILE.toml` writes the shipped ones, with their fields explained."


class BuildingType(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The file's opening comment explains the fields."""

    id: str
    name: Line
    form: Literal["houses", "stacked", "block", "corridor", "open_plan"] | None = None
    products: tuple[Product, ...] = ()
    option: Literal["rebuild", "accessory", "add"] = "rebuild"
    offered: bool = True
    on_request: bool = False
    width: tuple[Side, Side] = (12, 2000)
    depth: tuple[Side, Side] = (12, 2000)
    storeys: tuple[Count, Count] = (1, 100)
    usual_storeys: Count = 2
    dwellings: tuple[Count, Count] = (1, 100_000)
    dwelling_width: tuple[Side, Side] = (12, 2000)
    most_a_floor: Annotated[int, msgspec.Meta(ge=2, le=4)] = 4
    several: bool = False
    attached: bool = False
    aspect: Ratio = 1.3
    slenderness: Ratio = 3.0
    side_gap: Feet = 0
    gap: Annotated[float, msgspec.Meta(ge=3, le=500)] = 20
    stairs: Annotated[int, msgspec.Meta(ge=1, le=2)] = 1
    stair_width: Annotated[float, msgspec.Meta(ge=4, le=20)] = 8.5
    flight_area: Annotated[float, msgspec.Meta(ge=0, le=200)] = 40
    lift: bool = False
    lift_width: Annotated[float, msgspec.Meta(ge=4, le=30)] = 8
    # A block's stairs, lift and landing, in square feet a floor.
    core_area: Annotated[float, msgspec.Meta(ge=0, le=5000)] = 0
    corridor: Annotated[float, msgspec.Meta(ge=0, le=12)] = 0
    double_loaded: bool = True
    wings: Annotated[int, msgspec.Meta(ge=0, le=2)] = 0
    wing_depth: Feet = 0
    ground: Literal["shops", "parking"] | None = None
    ground_height: Annotated[float, msgspec.Meta(ge=0, le=40)] = 0
    above: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("width", "depth", "storeys", "dwellings", "dwelling_width"):
            least, greatest = getattr(self, name)
            if least > greatest:
                raise ValueError(f"`{name}` gives the least first, and {least:g} is more than {greatest:g}")
        if not (self.above if self.ground else self.form and self.products):
            raise ValueError("a type needs a `form` and `products`, or a `ground` and the types `above` it")
        if self.form == "stacked" and (self.dwellings != (2, 2) or self.storeys[0] < 2):
            raise ValueError("a stacked type has two dwellings, and two storeys or more")
        if self.form and any((self.form == "open_plan") == product.residential for product in self.products):
            raise ValueError("the form `open_plan` is for retail and offices, and the other forms are for dwellings")
        if self.wings and (self.form != "corridor" or self.wing_depth < 24 + self.corridor):
            raise ValueError("`wings` need the form `corridor`, and a `wing_depth` of 24 ft beside the corridor")
        if self.wings and (self.width[0] < self.wings * self.wing_depth + 24 or self.depth[0] < self.wing_depth + 24):
            raise ValueError("the least width and depth must leave 24 ft beyond the wings")
        if self.form == "corridor" and self.depth[0] < self.corridor + 12 * (1 + self.double_loaded):
            raise ValueError("the least depth must leave 12 ft for the flats on each side of the corridor")

    def describe(self) -> str:
        """Its dimensions in a sentence, for the evidence."""
        if self.ground:
            return f"A ground storey of {self.ground} beneath flats"
        ranges = ((self.width, "ft wide"), (self.depth, "ft deep"), (self.storeys, "storeys"))
        return ", ".join(f"{least:g} to {greatest:g} {unit}" for (least, greatest), unit in ranges)


def shipped_text() -> str:
    return (files(__package__) / "building_types.toml").read_text(encoding="utf-8")


@cache
def _shipped() -> dict[str, dict[str, Any]]:
    return tomllib.loads(shipped_text())


def building_types(changes: Mapping[str, Mapping[str, Any]] | None = None) -> dict[str, BuildingType]:
    """By id, in order of preference. `changes` holds, by id, the fields to change or those of a new type."""
    return _with_changes(encode(changes or {}))


@lru_cache(maxsize=16)
def _with_changes(encoded: bytes) -> dict[str, BuildingType]:
    changes, found = msgspec.json.decode(encoded), {}
    for id in _shipped() | changes:
        try:
            found[id] = msgspec.convert(_shipped().get(id, {}) | changes.get(id, {}) | {"id": id}, BuildingType)
        except msgspec.ValidationError as error:
            hint = "" if id in _shipped() else did_you_mean(id, _shipped())
            raise InputError(
                "bad_building_type", f"The building type {id!r} is wrong: {error}.{hint} {_MEND}"
            ) from error
    for each in found.values():
        for id in each.above:
            if id not in found or found[id].form not in ("block", "corridor"):
                message = f"The building type {each.id!r} has {id!r} above it, which is no block or corridor type."
                raise InputError("bad_building_type", message)
    return {id: each for id, each in found.items() if each.offered}
