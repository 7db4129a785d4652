"""Parcels and zones as a jurisdiction's dataset holds them. Shapes are WKB in longitude and latitude."""

from enum import StrEnum

from groundline_contracts.base import Contract, Scalar


class Side(StrEnum):
    """What a lot line faces. The value is its letter in `Parcel.sides`."""

    FRONT = "F"
    REAR = "R"
    INTERIOR = "I"
    STREET = "S"
    UNKNOWN = "U"

    @property
    def label(self) -> str:
        return {"F": "front", "R": "rear", "I": "interior side", "S": "street side", "U": "unlabelled"}[self.value]


class Parcel(Contract, frozen=True, kw_only=True):
    parcel_id: str
    wkb: bytes
    # One `Side` letter for each boundary segment, in the order of the shape's parts, rings and vertices.
    sides: str
    address: str | None = None
    # What the record says of the lot, under the condition language's names: `lot_width`, `lot_depth` and so on.
    facts: dict[str, Scalar] = {}


class Zone(Contract, frozen=True, kw_only=True):
    """A mapped area: a base district (layer "district") or an overlay (layer "overlay")."""

    layer: str
    code: str
    wkb: bytes
