"""The datasets that market research reads: business locations, Census figures by ZIP, and named boundaries."""

import re
import unicodedata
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

_ZIP = re.compile(r"(?:[A-Z]{2},? +)?(?:(\d{3,5})(?: *[-–+] *\w{0,4}| +\d{4})?|(\d{3,5})\d{4})", re.ASCII)
_FOREIGN_POSTCODE = re.compile(r"([A-Z]\d[A-Z]|[A-Z]{1,2}\d[A-Z\d]?) ?(\d[A-Z][A-Z\d])")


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


def normal_zip(text: str) -> str | None:
    """Five digits from ZIP+4, or from a number that a spreadsheet robbed of its zeros. None if it is no postcode."""
    plain = re.sub(r"^'|[.,]0{1,2}$|(?<=\d)[,.](?=\d{3})", "", unicodedata.normalize("NFKC", text).strip().upper())
    if match := _ZIP.fullmatch(plain):
        digits = match[1] or match[2]
        return digits.zfill(5) if int(digits) else None
    return " ".join(foreign.groups()) if (foreign := _FOREIGN_POSTCODE.fullmatch(plain)) else None


def normal_city(text: str) -> str:
    """One spelling whatever the letter case and spacing."""
    titled = re.sub(
        r"'S\b", "'s", " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split()).casefold().title()
    )
    return re.sub(r"\bMc(\w)", lambda match: f"Mc{match[1].upper()}", titled)
