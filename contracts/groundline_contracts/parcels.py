"""Parcels and zones as a jurisdiction's dataset holds them. Shapes are WKB in longitude and latitude."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.jobs import Query

# A user's own lot: a polygon as WKT or as GeoJSON text, in longitude and latitude.
Boundary = Annotated[str, msgspec.Meta(min_length=1, max_length=500_000)]
# A user's labels for lot lines: changes by line number, as in "1=front,3=rear", or a letter for each line.
SideLabels = Annotated[str, msgspec.Meta(min_length=1, max_length=20_000)]

# The fact that says, in a sentence, why a lot's labels and measures are in doubt. It is absent where they are not.
LOT_LINES_DOUBT = "lot_lines_doubt"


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
    # What else the lot is known by, such as its condominiums' ids. They serve to find it, and are not read back.
    other_ids: tuple[str, ...] = ()
    other_addresses: tuple[str, ...] = ()
    # What came from the user and not from the dataset.
    supplied: tuple[Literal["boundary", "sides"], ...] = ()


class Zone(Contract, frozen=True, kw_only=True):
    """A mapped area: a base district (layer "district"), an "overlay", or an "exclusion" such as a floodway."""

    layer: str
    code: str
    wkb: bytes


class Street(Contract, frozen=True, kw_only=True):
    """A centreline."""

    name: str
    alley: bool
    wkb: bytes


class ParcelSearch(Query, frozen=True, kw_only=True):
    """Find parcels by id, by address or the start of one, or by a point written "latitude, longitude"."""

    subject: ClassVar[str] = subjects.query("geometry.parcels")

    jurisdiction: Name
    text: Line
    limit: Annotated[int, msgspec.Meta(ge=1, le=100)] = 10
    offset: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0


class ParcelMatch(Contract, frozen=True, kw_only=True):
    parcel_id: str
    address: str | None
    # A point inside the lot.
    longitude: float
    latitude: float
    matched: Literal["id", "address", "point", "similar"]


class ParcelMatches(Contract, frozen=True, kw_only=True):
    matches: tuple[ParcelMatch, ...]


class LotLinesQuery(Query, frozen=True, kw_only=True):
    """A lot's numbered lines and its facts, so that a user can check the labels and try corrections."""

    subject: ClassVar[str] = subjects.query("geometry.lot_lines")

    jurisdiction: Name
    parcel_id: Line
    boundary: Boundary | None = None
    sides: SideLabels | None = None


class LotLine(Contract, frozen=True, kw_only=True):
    number: int
    side: str
    feet: float
    # The compass point that it looks out to.
    faces: str
    # Longitude and latitude.
    points: tuple[tuple[float, float], ...]


class LotLines(Contract, frozen=True, kw_only=True):
    parcel_id: str
    address: str | None
    lines: tuple[LotLine, ...]
    facts: dict[str, Scalar]
