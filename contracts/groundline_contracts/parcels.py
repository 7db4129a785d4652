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


class Beyond(StrEnum):
    """What lies across a lot line. The value is its letter in `Parcel.beyond`."""

    STREET = "S"
    ALLEY = "A"
    LOT = "L"
    # Another lot, whose building shares a wall with this lot's.
    PARTY_WALL = "W"
    # Land that the map does not explain.
    OPEN = "O"

    @property
    def label(self) -> str:
        return {"S": "street", "A": "alley", "L": "another lot", "W": "party wall", "O": "open land"}[self.value]


class Across(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """What the map says of one line of a lot. It holds whichever label the line is given."""

    # Places in `Parcel.sides`.
    segments: tuple[int, ...]
    # The name of the street or alley, and the width of its right of way in feet.
    street: str | None = None
    width: float | None = None
    # The bundle's `adjoins` facts whose districts lie beyond the line, each with the `Side` letters that make it true.
    adjoins: dict[str, str] = {}
    # Of a line between lots: whether the other is recorded as one house of a row or of a pair.
    attached: bool = False
    # Of a street line: whether a lot beside this one has its front on the same street.
    fronted_beside: bool | None = None
    # Feet from the street to the lot's own building, and to the nearest building on each side.
    own_yard: float | None = None
    neighbour_yards: tuple[float, ...] | None = None
    # The least, the mean and the greatest front yard of the other buildings on the block's face.
    block_yards: tuple[float, float, float] | None = None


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
    # The buildings that stand on the lot, as WKB.
    footprint: bytes | None = None
    # One `Beyond` letter for each segment, or none where the map was not read for them.
    beyond: str = ""
    # It is read for one lot at a time, and not for a screen.
    across: tuple[Across, ...] = ()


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
    # Whether its layer classes it as a main street.
    principal: bool = False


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
    # What lies across it, and the name of that street or alley.
    beyond: str | None = None
    street: str | None = None


class LotLines(Contract, frozen=True, kw_only=True):
    parcel_id: str
    address: str | None
    lines: tuple[LotLine, ...]
    facts: dict[str, Scalar]
