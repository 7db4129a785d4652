"""The fields of a business record, and the headings that people and registers give them."""

import re
from collections.abc import Callable, Mapping

from groundline_contracts.base import Scalar
from groundline_ingest.businesses.words import is_truth, rating_of, reviews_of, truth_of
from groundline_ingest.tables import Field, words

# A heading with one of these is about someone or somewhere other than the location.
_ELSEWHERE = ("mail", "mailing", "owner", "contact", "agent", "billing", "email", "applicant", "user")
_NOT_A_NAME = (*_ELSEWHERE, "first", "last", "street", "city", "county", "category", "type", "file", "id", "status")
_TIMES = (
    "now",
    "24",
    "late",
    "hours",
    "time",
    "day",
    "days",
    "on",
    "sunday",
    "sundays",
    "monday",
    "mondays",
    "weekends",
)
_LISTING = re.compile(r"google\.[a-z.]+/maps|maps\.google|goo\.gl/|yelp\.com/biz|tripadvisor\.|foursquare\.com/v")


def _mostly(test: Callable[[str], object]) -> Callable[[list[str]], bool]:
    return lambda cells: 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def _field(name: str, aliases: str, unless: tuple[str, ...] = (), test: Callable[[str], object] | None = None) -> Field:
    spelt = tuple(alias.strip() for alias in aliases.split(","))
    return Field(name, spelt, unless=unless, accepts=_mostly(test) if test else None)


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


FIELDS = (
    _field(
        "name",
        "dba, dba name, doing business as, doing business as name, trade name, business name, location name, place name, "
        "store name, restaurant name, facility name, establishment name, company name, business, company, establishment, "
        "title, brand, store, shop, place, legal name, licensee, account name",
        (*_NOT_A_NAME, "address", "phone", "number", "date", "code", "zip", "state", "description", "url", "website"),
        _has_letters,
    ),
    _field(
        "category",
        "categories, business category, primary category, main category, category name, business type, type of business, "
        "classification description, business activity, naics description, industry, license description, "
        "licence description, license type, licence type, classification, type, sector, kind",
        ("status", "id", "ownership", "entity", "application", "street", "address", "geometry"),
    ),
    _field("naics", "naics code, primary naics", ("description", "title"), re.compile(r"\d{2,6}\b").match),
    _field(
        "address",
        "street address, address 1, address line 1, business address, location address, site address, physical address, "
        "full address, formatted address, street, street name, addr, location",
        (*_ELSEWHERE, "city", "zip", "state", "web", "number", "no", "id", "2", "3", "postal", "latitude", "longitude"),
        _has_letters,
    ),
    _field("house_number", "street number, street no, address number, building number"),
    _field("unit", "suite, address 2, address line 2", (*_ELSEWHERE, "price", "business", "id")),
    _field("city", "town, locality, municipality, city name", (*_ELSEWHERE, "limits", "council", "id"), _has_letters),
    _field("state", "state province, province, state code, region", (*_ELSEWHERE, "license", "licence", "id", "tax")),
    _field("zip", "zip code, postal code, postcode, zip5, postal, plz", (*_ELSEWHERE, "ext", "extension")),
    _field("country", "country code", _ELSEWHERE),
    _field("latitude", "lat, y"),
    _field("longitude", "lon, lng, long, x", ("name", "description")),
    Field(
        "point",
        ("geometry", "coordinates", "the geom", "wkt", "geolocation", "lat long", "location 1"),
        recognises=_mostly(re.compile(r"POINT ?\(|\(-?\d+\.\d+, *-?\d+\.\d+\)").search),
    ),
    _field(
        "rating",
        "stars, average rating, avg rating, rating mean, star rating, review score, total score, ratings, score",
        ("count", "total", "number", "num", "scale", "inspection", "health", "credit", "per", "confidence", "risk"),
        lambda cell: rating_of(cell) is not None,
    ),
    _field(
        "reviews",
        "review count, reviews count, number of reviews, num reviews, rating count, ratings count, user ratings total, "
        "number of ratings, total ratings, review total, votes",
        ("per", "score", "link", "url", "id", "date", "text"),
        lambda cell: reviews_of(cell) is not None,
    ),
    _field(
        "website",
        "website url, web site, web address, homepage, home page, site, web, url, www, domain",
        (
            "has",
            "no",
            "status",
            "photo",
            "image",
            "logo",
            "maps",
            "menu",
            "address",
            "name",
            "id",
            "source",
            "facebook",
            "yelp",
        ),
        lambda cell: not _LISTING.search(cell),
    ),
    _field("has_website", "website status, has site, has a website"),
    _field("no_website", "has no website, without website", (), lambda cell: truth_of(cell) is not None),
    _field(
        "status",
        "status description, license status description, licence status description, business status, operating status, "
        "license status, licence status, status value",
        ("date", "website", "field", "change", "inspection", "payment", "application", "claim", "verification"),
    ),
    # Files merged from several sources say beside each status which column it came from.
    _field("status_heading", "status field"),
    _field("open", "is open, active, is active, operating, in business", _TIMES, is_truth),
    _field(
        "closed", "is closed, permanently closed, inactive, out of business", ("temporarily", "temp", *_TIMES), is_truth
    ),
    _field("temporarily_closed", "temp closed", (), is_truth),
    _field("date_closed", "closed date, closing date, closure date, closed on, business end date, location end date"),
    _field(
        "year",
        "license fiscal year, license year, licence year, fiscal year, tax year, permit year, fy",
        ("built", "founded", "established", "opened", "num", "number", "started"),
        re.compile(r"\D{0,3}(19|20)\d\d\b").match,
    ),
    _field(
        "issued",
        "status date, issue date, date issued, issued date, renewal date, license date, licence date, effective date, "
        "license start date, expiration date, expiry date, expir date, expires",
        ("by",),
    ),
    _field(
        "collected",
        "collection date, date collected, collected at, scraped at, retrieved, as of, date refreshed, last updated, "
        "updated at, updated",
        ("by", "tax"),
    ),
    _field("source", "data source", ("url", "id", "date")),
    _field("id", "place id, location id", ("license", "licence", "owner", "account", "tax")),
)


def names_exactly(heading: str, field: str) -> bool:
    spellings = next((each.name, *each.aliases) for each in FIELDS if each.name == field)
    return "".join(words(heading)) in {"".join(words(spelling)) for spelling in spellings}


def with_field_names(options: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """`--map review_count=N` means `--map reviews=N`: a field goes by any of its headings."""
    names = {words(alias): field.name for field in reversed(FIELDS) for alias in (*field.aliases, field.name)}
    return {
        f"map.{names.get(words(key[4:]), key[4:])}" if key.startswith("map.") else key: value
        for key, value in options.items()
    }
