"""The fields that every table of properties has: the parcel's id, its address and its ZIP."""

import re

from groundline_ingest.tables import checks
from groundline_ingest.tables.cells import id_text
from groundline_ingest.tables.fields import Field, Span, field_of

# A heading with one of these is about a person, and not about the property.
PEOPLE = "mail mailing owner buyer seller grantor grantee taxpayer billing agent contact"

_SHORT = checks.mostly(lambda cell: re.fullmatch(r"[\w./ -]{1,12}", id_text(cell)), 0.9)


def _part(name: str, headings: str = "", required: bool = False) -> Field:
    """Only a heading that says just this serves: "lot" must not take "lot size"."""
    return field_of(
        f"{name} part", f"; {name}, {name} number, tax {name}, {headings}", required=required, accepts=_SHORT
    )


_LOT, _UNIT = _part("lot", required=True), _part("qualifier", "qual, sublot, sub lot")
_BLOCK = _part("block", "square", required=True)
_BLOCK_AND_LOT = Span((_part("borough", "borough code"), _part("section"), _part("map"), _BLOCK, _LOT, _UNIT), "-")
_MAP_AND_LOT = Span(
    (_part("map", "plat, major", required=True), _part("lot", "parcel, minor", required=True), _UNIT), "-"
)

_ARE_DIRECTIONS = checks.mostly(re.compile(r"(?i)[NSEW]{1,2}\.?|north|south|east|west").fullmatch)
STREET_DIRECTION = field_of(
    "street_direction",
    "pre direction, street prefix, address direction; direction, prefix",
    f"{PEOPLE} post suffix",
    accepts=_ARE_DIRECTIONS,
)
STREET_SUFFIX = field_of(
    "street_suffix",
    "street type, street suf, address suf, street pos type, saddsttyp; suffix",
    f"{PEOPLE} direction",
    accepts=checks.mostly(str.isalpha),
)
POST_DIRECTION = field_of("post_direction", "suffix direction, quadrant", PEOPLE, accepts=_ARE_DIRECTIONS)

_NUMBER_AND_STREET = Span(
    (
        field_of(
            "house number",
            "street number, address number, situs number, location number, site number, add number, saddno, "
            "civic number; address, number, house, civic, location",
            PEOPLE,
            required=True,
            accepts=checks.mostly(re.compile(r"\d+(?:[-/ .]\d+)*[ -]?[A-Za-z]?").fullmatch),
        ),
        STREET_DIRECTION,
        field_of(
            "street name",
            "street, road name, address, saddstr; road, location",
            f"{PEOPLE} number type suffix direction dir city state zip unit",
            required=True,
            accepts=lambda cells: checks.mostly(checks.has_letters)(cells) and not checks.has_house_numbers(cells),
        ),
        STREET_SUFFIX,
        POST_DIRECTION,
    )
)


def _names_a_key(heading: str) -> bool:
    """A map has one row a parcel, so any office's own key will serve. A house number is none."""
    return bool(re.search(r"\b(id|key|serial)\b", heading))


PARCEL_ID = field_of(
    "parcel_id",
    "parcel number, parcel, apn, pin, parid, pid, bbl, gpin, map lot, map par id, tax map number, folio, tax id, tax key, "
    "account number, account, property id, gis id, reid, ssl, map number, tms, tmk, sbl, strap, print key, ppn, ain, "
    "upi, geo id, loc id, tax lot, schedule number, sidwell, parno, pcn, mblu, tax map, roll number, assessment number; "
    "id, ml, object id, fid",
    "area size value acres square count type class use sale deed address zip multiple other document phone location street name "
    f"{PEOPLE} zone zoning district",
    accepts=checks.are_ids,
    prefers=lambda cells: not checks.counts_rows(cells),
    recognises=checks.are_map_numbers,
    is_named_by=_names_a_key,
    spans=(_BLOCK_AND_LOT, _MAP_AND_LOT),
)

ADDRESS = field_of(
    "address",
    "property address, site address, situs address, situs, street address, full address, property location, "
    "physical address, parcel location; location, street",
    f"{PEOPLE} city state zip email id",
    accepts=lambda cells: checks.mostly(checks.has_letters)(cells) and len(set(cells)) > len(cells) / 10,
    prefers=checks.has_house_numbers,
    spans=(_NUMBER_AND_STREET,),
    doubted_after=tuple(PEOPLE.split()),
)

PROPERTY_ZIP = field_of(
    "zip",
    "property zip, site zip, situs zip, zip code, postal code, postcode",
    f"{PEOPLE} 4 ext extension",
    accepts=lambda cells: checks.are_zips(cells) and not checks.are_owners_zips(cells),
    prefers=checks.zips_together,
    doubted_after=tuple(PEOPLE.split()),
)
