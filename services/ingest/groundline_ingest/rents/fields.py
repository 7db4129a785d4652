"""The columns of a table of rents."""

import re

from groundline_contracts.rents import BEDROOMS
from groundline_ingest.tables import checks
from groundline_ingest.tables.fields import Field, field_of

LEAST_RENT, MOST_RENT = 100, 50_000

_NUMBERS = ("zero", "one", "two", "three", "four")
_STUDIO = re.compile(r"(?i)studio|stu\b|eff|bachelor")
_COUNT = re.compile(rf"(?i)(\d+)(?:[.,]0+)?(?![\d.,])|({'|'.join(_NUMBERS)})\b")


def bedrooms_in(cell: str) -> int | None:
    """From "2", "2BR/1BA", "two bed" or "Studio"."""
    if _STUDIO.match(cell):
        return 0
    if (count := _COUNT.match(cell)) is None:
        return None
    bedrooms = int(count[1][:9]) if count[1] else _NUMBERS.index(count[2].lower())
    return bedrooms if bedrooms <= 12 else None


def _rent_of(bedrooms: int) -> Field:
    n, word = bedrooms, _NUMBERS[bedrooms]
    headings = f"safmr {n}br, safmr {n}, fmr {n}, fmr {n}br, fmr {n}bdr, br{n}, {n}br, {n}bd, {n} bed, {n} bedroom, {word} bedroom"
    return field_of(
        BEDROOMS[bedrooms],
        headings if bedrooms else f"{headings}, efficiency",
        # HUD sets each rent beside the payment standards of 90% and 110% of it.
        unless="90 110 payment standard sqft sf size area units count",
        accepts=checks.between(LEAST_RENT, MOST_RENT),
    )


FIELDS = (
    *map(_rent_of, range(len(BEDROOMS))),
    field_of(
        "rent",
        "monthly rent, asking rent, effective rent, market rent, rent per month, annual rent, list price; price",
        unless="sqft sf square foot psf deposit parking",
        accepts=checks.between(LEAST_RENT, 12 * MOST_RENT),
    ),
    field_of(
        "bedrooms",
        "beds, bedroom count, bed bath, unit type, floor plan; br, bd, type",
        accepts=checks.mostly(lambda cell: bedrooms_in(cell) is not None),
    ),
    field_of("zip", "zip code, zcta, postal code, postcode", accepts=checks.are_zips),
    field_of("town", "county town name, town name", accepts=checks.mostly(checks.has_letters)),
    field_of("county", "county name, cntyname", unless="town code fips", accepts=checks.mostly(checks.has_letters)),
    field_of(
        "state", "stusps, state alpha, state code; st", accepts=checks.mostly(re.compile("[A-Za-z]{2}").fullmatch)
    ),
    field_of(
        "area",
        "hud area name, fair market rent area name, area name",
        unless="code",
        accepts=checks.mostly(checks.has_letters),
    ),
    field_of("longitude", "lon, lng, long", accepts=checks.between(-180, 180)),
    field_of("latitude", "lat", accepts=checks.between(-90, 90)),
    field_of(
        "date",
        "listed, lease date, survey date, as of, fiscal year; year",
        unless="built",
        accepts=checks.mostly(re.compile(r"\d\d").search),
    ),
)
