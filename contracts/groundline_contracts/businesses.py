"""The datasets that market research reads: business locations, Census figures by ZIP, and named boundaries."""

from enum import StrEnum

from groundline_contracts.base import Contract

# Joins the ids in a location's `categories`.
CATEGORY_SEPARATOR = "|"

# The columns of the stored table of locations. Any but `status` and `website` may be null.
TEXT_COLUMNS = (
    *("name", "address", "city", "state", "zip", "country"),
    *("categories", "source_category", "status", "website", "url", "source", "collected"),
)
NUMBER_COLUMNS = ("longitude", "latitude", "rating", "reviews")


class Status(StrEnum):
    OPEN = "open"
    UNKNOWN = "unknown"
    TEMPORARILY_CLOSED = "temporarily_closed"
    NOT_YET_OPEN = "not_yet_open"
    INACTIVE = "inactive"
    CLOSED = "closed"


COUNTED = (Status.OPEN, Status.UNKNOWN)


class BusinessContent(Contract, frozen=True, kw_only=True):
    # The hash of the Parquet table of locations in the object store.
    table: str
    rating_scale: float | None
    # What anyone who reads figures from this dataset should know.
    caveats: tuple[str, ...] = ()
    # The share of the records whose status was stated and not understood.
    unread_statuses: float = 0


class Zcta(Contract, frozen=True, array_like=True):
    """A ZIP Code Tabulation Area: the Census Bureau's approximation of a ZIP."""

    sq_miles: float | None = None
    population: int | None = None
    median_income: float | None = None


class CensusContent(Contract, frozen=True, kw_only=True):
    zctas: dict[str, Zcta]


class Boundary(Contract, frozen=True, kw_only=True):
    name: str
    # Longitude and latitude.
    wkb: bytes
    # All that it encloses, water included.
    sq_miles: float


class BoundaryContent(Contract, frozen=True, kw_only=True):
    boundaries: tuple[Boundary, ...]
