"""The fields of a business record, and the headings that people and registers give them."""

import re
from collections.abc import Callable

from groundline_ingest.businesses.words import (
    ANY_RETAIL,
    URL,
    categories_of,
    is_truth,
    plain_label,
    rating_of,
    reviews_of,
    truth_of,
    website_of,
)
from groundline_ingest.tables import Field, field_of, words
from groundline_ingest.tables.checks import has_letters, mostly, zips_together
from groundline_ingest.tables.dates import readings_of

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


def _field(name: str, aliases: str, unless: tuple[str, ...] = (), test: Callable[[str], object] | None = None) -> Field:
    return field_of(name, aliases, " ".join(unless), accepts=mostly(test, 0.5) if test else None)


def _is_website(cell: str) -> bool:
    """An address that is not the source's own listing, or a plain yes or no."""
    return bool(re.search(URL, cell) and not _LISTING.search(cell) and "@" not in cell) or website_of(cell) is not None


def _categories(cells: list[str]) -> list[str]:
    return [ids for cell in cells if (ids := categories_of(plain_label(cell[:300]))) and ids != ANY_RETAIL]


def _how_telling(cells: list[str]) -> float:
    """The share that is understood, to the nearest quarter, and then how finely it sorts them. Free text counts half."""
    found = _categories(cells)
    is_free_text = len(cells) >= 50 and len(set(cells)) > len(cells) / 2
    return round((2 if is_free_text else 4) * len(found) / len(cells)) + min(len(set(found)), 99) / 1000


def _are_categories(cells: list[str]) -> bool:
    """Names hold trades' words too, but do not repeat as labels do."""
    repeats = len(set(cells)) <= max(0.5 * len(cells), 1) or all(len(cell.split()) <= 2 for cell in cells)
    return repeats and mostly(has_letters)(cells) and len(_categories(cells)) >= 0.4 * len(cells)


FIELDS = (
    _field(
        "name",
        "dba, dba name, doing business as, doing business as name, trade name, business name, location name, place name, "
        "store name, restaurant name, facility name, establishment name, company name, business, company, establishment, "
        "title, brand, store, shop, place, legal name, licensee, account name",
        (*_NOT_A_NAME, "address", "phone", "number", "date", "code", "zip", "state", "description", "url", "website"),
        has_letters,
    ),
    field_of(
        "category",
        "categories, business category, primary category, main category, category name, "
        "sic description, business type, type of business, "
        "classification description, business activity, naics description, industry, license description, "
        "licence description, license type, licence type, classification, type, sector, kind",
        "status id ownership entity application street address geometry name dba owner brand city website url source unit",
        # Shorter codes are as likely to be SIC or a city's own as NAICS.
        accepts=mostly(re.compile(r"[^\W\d]|\d{6}").search, 0.5),
        prefers=_how_telling,
        recognises=_are_categories,
        has_spares=True,
    ),
    _field("naics", "naics code, primary naics", ("description", "title"), re.compile(r"\d{2,6}\b").match),
    _field(
        "address",
        "street address, address 1, address line 1, business address, location address, site address, physical address, "
        "full address, formatted address, street, street name, addr, location",
        (*_ELSEWHERE, "city", "zip", "state", "web", "number", "no", "id", "2", "3", "postal", "latitude", "longitude"),
        has_letters,
    ),
    _field("house_number", "street number, street no, address number, building number"),
    _field("unit", "suite, address 2, address line 2", (*_ELSEWHERE, "price", "business", "id")),
    _field("city", "town, locality, municipality, city name", (*_ELSEWHERE, "limits", "council", "id"), has_letters),
    _field("state", "state province, province, state code, region", (*_ELSEWHERE, "license", "licence", "id", "tax")),
    field_of(
        "zip",
        "zip code, postal code, postcode, zip5, postal, plz",
        " ".join((*_ELSEWHERE, "ext", "extension", "4")),
        prefers=zips_together,
    ),
    _field("country", "country code", _ELSEWHERE),
    _field("latitude", "lat, y"),
    _field("longitude", "lon, lng, long, x", ("name", "description")),
    Field(
        "point",
        ("geometry", "coordinates", "the geom", "wkt", "geolocation", "lat long", "location 1"),
        recognises=mostly(re.compile(r"POINT ?\(|\(-?\d+\.\d+, *-?\d+\.\d+\)").search, 0.5),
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
            "number",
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
        _is_website,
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
    _field(
        "date_closed",
        "closed date, closing date, closed on, business end date, location end date, out of business date, cease date, "
        "ceased date, termination date, cancellation date",
    ),
    _field(
        "year",
        "license fiscal year, license year, licence year, fiscal year, tax year, permit year, fy",
        ("built", "founded", "established", "opened", "num", "number", "started"),
        re.compile(r"\D{0,3}(19|20)\d\d\b").match,
    ),
    _field(
        "issued",
        "status date, issue date, date issued, issued date, renewal date, license date, licence date, effective date, "
        "license start date",
        ("by", "expiration", "end"),
    ),
    _field(
        "expires",
        "expiration date, license end date, valid until, valid through, valid thru, valid to, good through, good thru; end date",
        ("by", "insurance", "bond"),
        lambda cell: readings_of(cell),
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
