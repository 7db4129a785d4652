"""What one cell says: a status, a website, a rating, a count of reviews, a list of categories."""

import re
import unicodedata
from functools import lru_cache

from groundline_contracts.businesses import CATEGORY_SEPARATOR, Status
from groundline_contracts.truths import TRUTHS
from groundline_ingest.tables.numbers import parse_number
from groundline_jurisdictions.trades.categories import find_category, is_goods, is_producer

# It says only that something is sold.
ANY_RETAIL = "retail"

_TRUTHS = TRUTHS | dict.fromkeys(("1", "1.0", "x", "✓"), True) | dict.fromkeys(("0", "0.0"), False)

_GOING = (
    "open|operational|operating|active|renewed|licensed|issued|current|valid|approved|(in )?good standing|in business"
)
# The first that matches decides. The short ones are registers' codes, and one register misspells "inactive".
_STATUSES = tuple(
    (status, re.compile(pattern))
    for status, pattern in (
        (Status.OPEN, r"^not closed$|^re ?opened$|^reinstated$"),
        (Status.TEMPORARILY_CLOSED, r"\btemp\w* clos|\bclosed? (temp|for )"),
        (
            Status.NOT_YET_OPEN,
            r"\bplann(ing|ed)\b|coming soon|opening soon|not yet open|under construction|future opening",
        ),
        (Status.CLOSED, r"\bclosed?\b|out of business|\b(ceased|defunct|dissolved|shut|disused|gone)\b|^(ob|oob)$"),
        (
            Status.INACTIVE,
            rf"\bin ?(act|cat)ive|no longer|\b(not|non) ?({_GOING})|^(i|in|vo|aac|rev)$"
            r"|\b(expired|revoked|void|voided|cancell?ed|suspended|lapsed|terminated|surrendered|withdrawn|denied)\b"
            r"|\b(forfeited|transferred|rejected|abandoned|invalid|relinquished)\b",
        ),
        (Status.OPEN, rf"\b({_GOING})\b|^(a|op|ac|rn|aai)$"),
    )
)
URL = r"^\S*[^\s./][./][^\s./]\S|^(?i:https?://)\S+\.\S"
_NO_WEBSITE = re.compile(
    r"(has )?no ?(web ?site|site|web)( (found|listed|yet))?|(does not|doesn t) have (one|a website)|without"
)
_HAS_WEBSITE = re.compile(r"(has|with) (a )?web ?site")
_RATING = re.compile(
    r"'?(\d*[.,]?\d+(?:e[-+]?\d\d?)?) ?(?:(?:/|out of|of) ?(\d{1,3})(?:[.,]0)?)? ?(?:stars?|★+|%)?", re.IGNORECASE
)
# Yelp lists a category's parent beside it, and these parents are far wider than their names suggest.
_UMBRELLAS = {"beauty & spas", "hotels & travel", "event planning & services", "nightlife", "arts & entertainment"}
_UNITED_STATES = {"us", "usa", "u s", "u s a", "united states", "united states of america", "pr"}


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).casefold()).strip()


def truth_of(text: str) -> bool | None:
    return _TRUTHS.get(text.casefold())


def is_truth(text: str) -> bool:
    return truth_of(text) is not None or status_of(text) is not None


def status_of(text: str, heading: str = "") -> Status | None:
    """A bare yes or no means what its heading says, and nothing under a heading such as "status"."""
    if (truth := truth_of(text)) is None:
        plain = _plain(text)
        return next((status for status, pattern in _STATUSES if pattern.search(plain)), None)
    meant = status_of(heading) if heading else None
    if meant is None or truth:
        return meant
    return Status.CLOSED if meant is Status.OPEN else Status.OPEN


def website_of(text: str) -> str | None:
    """Whether there is a website, in a word; None for what is neither an address nor a plain answer."""
    if (truth := truth_of(text)) is not None:
        return "yes" if truth else "no"
    plain = _plain(text)
    if _NO_WEBSITE.fullmatch(plain):
        return "no"
    return "yes" if _HAS_WEBSITE.fullmatch(plain) else None


def rating_of(text: str) -> float | None:
    if re.fullmatch("★+☆*", text):
        return float(text.count("★"))
    match = _RATING.fullmatch(unicodedata.normalize("NFKC", text[:40]))
    return float(match[1].replace(",", ".")) if match else None


def scale_in(text: str) -> float | None:
    """The 10 of "8.5/10"."""
    return float(match[2]) if (match := _RATING.fullmatch(text[:40])) and match[2] else None


def reviews_of(text: str) -> float | None:
    """A count is whole, so `1.234` and `1,234` are both over a thousand. Brackets are decoration, not a sign."""
    plain = re.sub(r"[()+]|\b(reviews?|ratings?|votes?)$", "", text.casefold()).strip()
    if plain in ("no", "zero") and plain != text.casefold():
        return 0.0
    number = parse_number(plain, "," if re.fullmatch(r"\d{1,3}\.\d{3}", plain) else ".")
    whole = number is not None and 0 <= number < 1e12 and abs(number - round(number)) < 1e-6
    return float(round(number or 0)) if whole else None


def country_of(text: str) -> str:
    return "US" if _plain(text) in _UNITED_STATES else text.upper()


@lru_cache(maxsize=50_000)
def _categories_of(label: str) -> frozenset[str]:
    """A "Restaurant & Bar" is both. A path, "Dining and Drinking > Bar > Pub", is read from its leaf up."""
    levels = [level.strip(" \"'[]") for level in label.split(">")]
    found: frozenset[str] = frozenset()
    for level in levels[:0:-1] or levels:
        if is_producer(level):
            break
        if level not in _UMBRELLAS and (whole := find_category(level)):
            # A restaurant with a bar is both, but one with liquor is no liquor store.
            main, _, extra = level.partition(" with ")
            stated = main if is_goods(extra) else level
            whole = find_category(stated) or whole
            joined = (find_category(part) for part in re.split(r"/| (?:&|and|with) ", stated))
            # "Shop" alone says only that a thing is sold, and the whole label has said what.
            found = frozenset({whole.id, *(part.id for part in joined if part and part.id != ANY_RETAIL)})
            if whole.id != ANY_RETAIL:
                break
    return found


def categories_of(text: str) -> str | None:
    """Every category that a cell lists."""
    # "Lumber, Plywood, and Panel Wholesalers" and "Groceries, Wholesale" are one label each, but "Bakeries, Wholesalers" is two.
    if (
        re.search(r"(?i),( [^,]+)? and [^,]+$|\(|^[^,]+, ?(wholesale|whlsl|manufacturing|mfg)$", text)
        and ">" not in text
        and is_producer(text)
    ):
        return None
    labels = re.split(r"[\"'], ?[\"']|[;|]" if ">" in text else r"[,;|]", text[:2000])
    return CATEGORY_SEPARATOR.join(sorted({id for label in labels for id in _categories_of(label.strip())})) or None


def plain_label(text: str) -> str:
    return text.casefold().replace("_", " ")


def path_of(hierarchy: str) -> str:
    """Overture's list of a category's ancestors, as a path."""
    return " > ".join(re.findall(r"\w+(?: \w+)*", hierarchy))
