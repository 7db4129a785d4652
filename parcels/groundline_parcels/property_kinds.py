"""The kind of property that a description names."""

import re
import unicodedata

from groundline_contracts.sales import PropertyKind

# What follows one of these is an extra, and not the property: a house with an apartment, a store with flats above.
_EXTRAS = re.compile(r" (?:with|w|plus|incl|including|on) ")
_SIGNS = {
    sign: re.compile(pattern)
    for sign, pattern in {
        "vacant": r"\b(vac(ant)?(?! (building|bldg|house|home|store|office))|unimproved|undeveloped|(not|non) improved"
        r"|(no|without) (building|improvement|structure)s?)\b",
        "ground": r"\b((farm|timber|wood|crop|range)?land(?! lease)|lnd|lots?(?! line)|acreage|pasture|timber(?! frame)"
        r"|(home|building) ?sites?)\b",
        "built": r"\b(building|bldg|improve|structure)(?!s? (lot|site|plot|land))",
        "flat": r"co?ndo|\bco ?op(s|erative)?\b|^flat$|\bstrata\b",
        "row": r"town ?h|row ?h|\btwnh|(?<!semi )\battached\b(?! gar)|half (a )?duplex",
        "several": r"multi(ple)? ?(fam|unit|res|dwell)|apartment|\bapts?\b|plex\b|\bmfr\b"
        r"|\b(two|three|four|[2-9]|\d\d) ?(fa?m|unit|flat)|decker|\bquad\b(?! level)|(rooming|boarding) house|residential income",
        "business": r"\bcom(m|mercial)?\b|retail|(?<!home )office|indust|warehouse|manufact(?!ured)|factor(y|ies)|\bstores?\b"
        r"|[hm]otel|restaurant|mixed|(nursing|funeral|rest|care|group|convalescent|retirement) home"
        r"|assisted living|hospital|church|religious"
        r"|school|theat(re|er)|\bbank\b|shopping|facilit(y|ies)|(home|trailer|rv) park\b"
        r"|\bshop\b|\bstation\b|\bcent(er|re)\b|\bclub|(super|mini) ?mar|car wash|(parking|commercial) garage|self storage"
        r"|(public|packing|green|slaughter) ?house|\b(tavern|clinic|medical|dental)\b|fast food|dealership",
        # A home may have one of these, or lie beside it.
        "business, if no home": r"\b(bar|auto|automotive|marina|kennel|golf course)\b",
        "no dwelling": r"parking|storage|\bboat|\bdock",
        "dwelling": r"single|sngl|\bsf[rdh]\b|\bhouses?\b|(farm|ranch)house|\bhomes?\b(?! ?site)|detached|residence|dwelling"
        r"|cottage|bungalow|cabin|^ranch$|zero lot line|home ?site improved|\b(one|1) ?fam",
        "residential": r"\bres(id|idential)?\b",
    }.items()
}


def kind_named(description: str) -> PropertyKind | None:
    """The kind that an assessor's or broker's description names, if any. Every word counts, and not just the first."""
    text = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", description).casefold())
    head = _kind_of(_EXTRAS.split(text)[0])
    # "Land with a house" is named by its extra.
    return _kind_of(text) if head in (None, PropertyKind.LAND, PropertyKind.BUILDING) else head


def _kind_of(text: str) -> PropertyKind | None:
    signs = {sign for sign, pattern in _SIGNS.items() if pattern.search(text)}
    # "Commercial land" and "single family lot" say what the ground is for; "house and lot" says what is on it.
    has_both = re.search(r"\b(and|with|w|plus|on)\b", text) and signs & {"dwelling", "flat", "row", "several"}
    if "vacant" in signs or ("ground" in signs and "built" not in signs and not has_both):
        return PropertyKind.LAND
    if "flat" in signs:
        # An office or a parking space may be owned as a condominium, and is no flat.
        return PropertyKind.COMMERCIAL if signs & {"business", "no dwelling"} else PropertyKind.CONDO
    if "row" in signs:
        return PropertyKind.TOWNHOUSE
    if "several" in signs:
        return PropertyKind.HOUSE if re.search(r"\bin ?law|accessory", text) else PropertyKind.MULTIFAMILY
    if "business" in signs:
        return PropertyKind.COMMERCIAL
    if signs & {"dwelling", "residential"}:
        return PropertyKind.HOUSE
    if "business, if no home" in signs:
        return PropertyKind.COMMERCIAL
    return PropertyKind.BUILDING if "built" in signs else None
