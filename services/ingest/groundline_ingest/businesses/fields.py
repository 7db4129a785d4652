"""The fields of a business record, and the headings that people and registers give them."""

import re
from collections.abc import Callable

from groundline_ingest.businesses.sic import SIC_CODE
from groundline_ingest.businesses.words import (
    ANY_RETAIL,
    URL,
    categories_of,
    is_truth,
    plain_label,
    rating_of,
    reviews_of,
    status_of,
    truth_of,
    website_of,
)
from groundline_ingest.tables import Field, field_of, words
from groundline_ingest.tables.checks import has_letters, mostly, share, zips_together
from groundline_ingest.tables.common_fields import POST_DIRECTION, STREET_DIRECTION, STREET_SUFFIX
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.tables.fields import every_pair
from groundline_ingest.tables.headings import terms

# A heading with one of these is about someone or somewhere other than the location.
_ELSEWHERE = (
    "mail",
    "mailing",
    "owner",
    "contact",
    "agent",
    "billing",
    "email",
    "applicant",
    "user",
    "buyer",
    "seller",
)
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
YEAR = r"((?:19|20)\d\d)(?:\.0)?"
_HOST = re.compile(r"(?i)(?:https?://|www\.)([^/\s@]+)(?:/|$)")
_NOT_THE_LOCATION_S_STATUS = (
    "date website field change inspection payment application claim verification violation result"
)
_AN_END = re.compile(r"(\b(ends?|ending|lapses?|until|through)|^due|^to)( date| on)?$")
_LISTING = re.compile(r"google\.[a-z.]+/maps|maps\.google|goo\.gl/|yelp\.com/biz|tripadvisor\.|foursquare\.com/v")


def _field(name: str, aliases: str, unless: tuple[str, ...] = (), test: Callable[[str], object] | None = None) -> Field:
    return field_of(name, aliases, " ".join(unless), accepts=mostly(test, 0.5) if test else None)


def _is_website(cell: str) -> bool:
    """An address that is not the source's own listing, or a plain yes or no."""
    return bool(re.search(URL, cell) and not _LISTING.search(cell) and "@" not in cell) or website_of(cell) is not None


def _are_own_sites(cells: list[str]) -> bool:
    """Links to a register's or a directory's pages all have one host."""
    hosts = [host[1] for cell in cells if (host := _HOST.match(cell))]
    return len(hosts) >= 0.8 * len(cells) and len(set(hosts)) > max(len(hosts) / 2, 1)


def _is_status(cell: str) -> bool:
    """In words, since under another heading a code such as IN is a state."""
    return 3 < len(cell) < 60 and status_of(cell) is not None


def _are_statuses(cells: list[str]) -> bool:
    """A patio or a complaint may be open or closed too, so those two words are not enough."""
    labels = {cell.casefold() for cell in cells} - {"open", "closed"}
    return 0 < len(labels) <= 30 and mostly(_is_status, 0.8)(cells) and len(set(map(status_of, cells))) > 1


def _is_date(cell: str) -> bool:
    return bool(readings_of(cell) or re.fullmatch(YEAR, cell))


def _categories(cells: list[str]) -> list[str]:
    return [ids for cell in cells if (ids := categories_of(plain_label(cell[:300]))) and ids != ANY_RETAIL]


def _how_telling(cells: list[str]) -> float:
    """The column that sorts businesses most finely leads, since a broader one can still fill in for it."""
    found = _categories(cells)
    is_free_text = len(cells) >= 50 and len(set(cells)) > len(cells) / 2
    understood = len(found) / len(cells)
    return 1 + len(set(found)) + understood if understood >= 0.25 and not is_free_text else understood


def _are_categories(cells: list[str]) -> bool:
    """Names hold trades' words too, but do not repeat as labels do."""
    repeats = len(set(cells)) <= max(0.5 * len(cells), 1) or all(len(cell.split()) <= 2 for cell in cells)
    return repeats and mostly(has_letters)(cells) and len(_categories(cells)) >= 0.4 * len(cells)


def _are_naics_codes(cells: list[str]) -> bool:
    """A licence's number may have six digits too, but does not repeat."""
    repeats = 1 < len(set(cells)) <= len(cells) / 2
    return repeats and mostly(re.compile(r"\d{6}").fullmatch, 0.9)(cells) and mostly(categories_of, 0.5)(cells)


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
        "categories, business category, primary category, main category, category name, type name, sub category, sub type, "
        "sic description, business type, type of business, "
        "classification description, class description, business activity, naics description, industry, license description, "
        "licence description, license type, licence type, classification, type, sector, kind",
        "status id ownership entity application street address geometry name dba owner brand city website url source unit",
        # Shorter codes are as likely to be SIC or a city's own as NAICS.
        accepts=mostly(re.compile(r"[^\W\d]|\d{6}").search, 0.5),
        prefers=_how_telling,
        recognises=_are_categories,
        has_spares=True,
    ),
    field_of(
        "naics",
        "naics code, primary naics",
        "description title",
        accepts=mostly(re.compile(r"\d{2,6}\b").match, 0.5),
        recognises=_are_naics_codes,
    ),
    _field("sic", "sic code, primary sic", ("description", "title"), SIC_CODE.match),
    _field(
        "address",
        "street address, address 1, address line 1, business address, location address, site address, physical address, "
        "full address, formatted address, street, street name, addr, location",
        (*_ELSEWHERE, "city", "zip", "state", "web", "number", "no", "id", "2", "3", "postal", "latitude", "longitude"),
        has_letters,
    ),
    _field("house_number", "street number, street no, address number, building number"),
    STREET_DIRECTION,
    STREET_SUFFIX,
    POST_DIRECTION,
    _field("unit", "suite, address 2, address line 2", (*_ELSEWHERE, "price", "business", "id")),
    _field("city", "town, locality, municipality, city name", (*_ELSEWHERE, "limits", "council", "id"), has_letters),
    _field(
        "state",
        "state province, province, state code, region",
        (*_ELSEWHERE, "license", "licence", "id", "tax"),
        lambda cell: not _is_status(cell),
    ),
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
    field_of(
        "website",
        "website url, web site, web address, homepage, home page, web, url, www, domain; site",
        "has number no status photo image logo maps menu address name id source facebook instagram twitter yelp",
        accepts=mostly(_is_website, 0.5),
        accepts_vague=mostly(has_letters),
        recognises=_are_own_sites,
    ),
    _field("has_website", "website status, has site, has a website"),
    _field("no_website", "has no website, without website", (), lambda cell: truth_of(cell) is not None),
    field_of(
        "status",
        "status description, license status description, licence status description, business status, operating status, "
        "license status, licence status, status value",
        _NOT_THE_LOCATION_S_STATUS,
        prefers=lambda cells: round(share(status_of, cells) + 0.04, 1),
        recognises=_are_statuses,
        has_spares=True,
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
        "closed date, closing date, closed on, business end date, location end date, business end, out of business date, "
        "cease date, ceased date, termination date, cancellation date, "
        + every_pair("inactive, revoked, revocation, dissolved, dissolution, cancelled, surrendered", "date"),
    ),
    _field(
        "year",
        "license fiscal year, license year, licence year, fiscal year, tax year, permit year, fy",
        ("built", "founded", "established", "opened", "num", "number", "start", "started", "expiration"),
        re.compile(r"\D{0,3}(19|20)\d\d\b").match,
    ),
    _field(
        "issued",
        "status date, issue date, date issued, issued date, license date, licence date, effective date, "
        "license start date, start date, open date, date opened, registration date, application date; issued",
        ("by", "expiration", "end", "to", "due", "next"),
    ),
    field_of(
        "expires",
        "expiration date, license end date, expiration, renewal due, renew by, next renewal, term end, permit end, "
        + every_pair("valid, good, paid, effective", "until, through, to")
        + "; end date, through date, to date",
        "insurance bond inspection lease tax fiscal suspension violation",
        accepts=mostly(_is_date, 0.5),
        is_named_by=lambda heading: bool(_AN_END.search(heading)),
    ),
    # Registers give this heading both to the last renewal and to the next.
    _field("renewed", "renewal date, renew date, last renewal", ("next", "due", "by"), _is_date),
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
    return any("".join(spell(heading)) == "".join(spell(name)) for name in spellings for spell in (words, terms))
