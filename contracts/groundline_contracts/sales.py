"""A sales dataset as it is stored."""

from enum import StrEnum

from groundline_contracts.base import Contract

KIND = "sales"


# Among a dataset's numbers, where `building_area` is the parcels' and the file measured floor area another way.
AREA_AS_SOLD = "area_as_sold"


class PropertyKind(StrEnum):
    LAND = "land"
    HOUSE = "house"
    TOWNHOUSE = "townhouse"
    CONDO = "condo"
    MULTIFAMILY = "multifamily"
    COMMERCIAL = "commercial"
    # It has a building, and the record does not say of what kind.
    BUILDING = "building"


class SalesColumns(Contract, frozen=True, kw_only=True):
    """One entry a sale in every column, oldest first. Stored as canonical JSON under zlib; the hash is the JSON's."""

    # Days since 1970-01-01.
    days: list[int]
    prices: list[float]
    kinds: list[PropertyKind]
    # By field: `longitude`, `building_area`, `assessed_total` and so on. Other columns of the file begin `other.`.
    numbers: dict[str, list[float | None]]
    labels: dict[str, list[str | None]]
