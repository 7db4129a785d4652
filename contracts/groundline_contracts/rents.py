"""A rents dataset as it is stored."""

from typing import Literal

from groundline_contracts.base import Contract

KIND = "rents"
# A request that names this pins every rents dataset.
EVERY_RENTS = f"{KIND}/*"

# By the number of bedrooms.
BEDROOMS = ("studio", "one_bed", "two_bed", "three_bed", "four_bed")


class RentColumns(Contract, frozen=True, kw_only=True):
    """One entry a place in every column. Stored as canonical JSON under zlib; the hash is the JSON's.

    A table of areas has an entry for every ZIP in the country, so that a lot outside the table is not given the rents
    of the nearest area inside it. A comparable is an entry with one rent.
    """

    level: Literal["comparables", "zip", "county"]
    # The year that the rents are of, where the file or the user says.
    year: int | None
    zips: list[str | None]
    # What the table calls the area.
    areas: list[str | None]
    longitudes: list[float | None]
    latitudes: list[float | None]
    # Dollars a month: a column for each of `BEDROOMS`.
    rents: list[list[float | None]]
