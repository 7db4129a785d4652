"""The kind of property that a description names."""

import re
import unicodedata

from groundline_contracts.sales import PropertyKind

# The first that matches is taken: "vacant commercial" is land.
_KIND_WORDS = {
    PropertyKind.LAND: r"\b(vac(ant)?(?! (building|house))|land|lnd|lots?(?! line)|unimproved|acreage)\b",
    PropertyKind.CONDO: r"condo|co ?op\b",
    PropertyKind.TOWNHOUSE: r"town ?h|row ?h|\btwnh",
    PropertyKind.MULTIFAMILY: r"multi ?(fam|unit|res)|apartment|\bapts?\b|plex\b|\b(two|three|four|[2-9]) ?(fa?m|unit)|\bmfr\b",
    PropertyKind.COMMERCIAL: r"\bcomm(ercial)?\b|retail|office|indust|warehouse|manufact(?!ured)|store|hotel|restaurant|mixed",
    PropertyKind.HOUSE: r"single|sngl|\bsf[rdh]\b|house|\bhome|detached|residential|\b(one|1) ?fam",
    PropertyKind.BUILDING: r"building|improved",
}


def kind_named(description: str) -> PropertyKind | None:
    """The kind that an assessor's or broker's description names, if any."""
    text = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", description).casefold())
    if re.search(
        r"\bland (and|with|w) |\bland (building|bldg|improv)|\b(house|home) (and |with |on )?(land|lot)", text
    ):
        text = re.sub(r"\b(land|lot)\b", "", text)
    return next((kind for kind, pattern in _KIND_WORDS.items() if re.search(pattern, text)), None)
