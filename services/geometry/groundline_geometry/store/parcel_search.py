"""Find a jurisdiction's parcels by id, address or point."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, Literal

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import ParcelMatch
from groundline_parcels.addresses import (
    bare_street,
    hyphenated_number,
    numbered_otherwise,
    other_spellings,
    parse_address,
    without_town,
)
from groundline_runtime.storage.database import Connection, Pool

# A parcel's id, and the address by which it was found.
Hit = tuple[str, str | None]
How = Literal["id", "address", "point", "similar"]

_POINT = re.compile(r"(?:point\s*)?[(@]?\s*([-+]?\d{1,3}\.\d+)\s*[, ]\s*([-+]?\d{1,3}\.\d+)\s*\)?", re.IGNORECASE)
_BY_ID = """
(SELECT parcel_id, NULL FROM parcels WHERE dataset_id = %(dataset)s AND parcel_id = ANY(%(ids)s))
UNION (SELECT parcel_id, NULL FROM parcel_aliases WHERE dataset_id = %(dataset)s AND alias = ANY(%(ids)s)) ORDER BY 1"""
_BY_POINT = """
SELECT parcel_id, NULL FROM parcels WHERE dataset_id = %s AND ST_Intersects(shape, ST_Point(%s, %s))
ORDER BY ST_Area(shape), parcel_id LIMIT 1"""
# A range of numbers keeps to one side of the street, unless its ends say otherwise.
_BY_ADDRESS = """
SELECT parcel_id, address, street, low, high, letter FROM parcel_addresses
WHERE dataset_id = %(dataset)s AND street = ANY(%(streets)s) AND letter IN ('', %(letter)s)
  AND low <= %(number)s AND high >= %(number)s AND ((%(number)s - low) %% 2 = 0 OR (high - low) %% 2 = 1)
ORDER BY parcel_id, address LIMIT 500"""
# Where a hyphenated number cannot be a range, as 65-43 cannot, the street numbers its houses so, as Queens does.
_HYPHENATES = """
SELECT FROM parcel_addresses WHERE dataset_id = %s AND street = %s AND low = high AND address ~ '^[0-9]+-[0-9]{2} '
  AND split_part(address, '-', 1) <> substring(address FROM '-([0-9]{2}) ') LIMIT 1"""
# Wisconsin numbers houses as N12W3456, and that is stored as part of the street.
_GRID_NUMBER = re.compile(r"[nsew]\d+")
_BY_GRID_ADDRESS = """
SELECT DISTINCT ON (parcel_id) parcel_id, address FROM parcel_addresses WHERE dataset_id = %s AND street = ANY(%s)
ORDER BY parcel_id, address LIMIT 500"""
_BY_NUMBER = """
SELECT parcel_id, address FROM parcel_addresses WHERE dataset_id = %s AND low = %s ORDER BY street, parcel_id LIMIT %s"""
_NEAR_ADDRESS = """
SELECT parcel_id, address FROM parcel_addresses WHERE dataset_id = %s AND street >= %s AND street < %s
ORDER BY abs(low - %s), street, low, parcel_id LIMIT %s"""
_LIKE_ID = """
SELECT parcel_id, NULL FROM parcels WHERE dataset_id = %s AND parcel_id >= %s AND parcel_id < %s
ORDER BY parcel_id LIMIT %s"""
# Assessors write one number with and without its separators. The first character narrows the scan.
_REPUNCTUATED_ID = """
SELECT parcel_id, NULL FROM parcels WHERE dataset_id = %s AND parcel_id >= %s AND parcel_id < %s
  AND upper(translate(parcel_id, %s, '')) = %s ORDER BY parcel_id LIMIT %s"""
_SEPARATORS = "-./_ "
_EXAMPLES = "SELECT parcel_id, address FROM parcels WHERE dataset_id = %s ORDER BY position LIMIT 3"
_STREETS = "SELECT DISTINCT street FROM parcel_addresses WHERE dataset_id = %s"
_DESCRIBE = """
SELECT parcel_id, address, ST_X(ST_PointOnSurface(shape)), ST_Y(ST_PointOnSurface(shape)) FROM parcels
WHERE dataset_id = %s AND parcel_id = ANY(%s)"""
# Sorts after every character that follows a prefix.
_LAST = "\U0010ffff"


def search_parcels(pool: Pool, dataset_id: int, text: str, limit: int) -> list[ParcelMatch]:
    """What the text names exactly, and then what it may be the start of."""
    with pool.connection() as connection:
        how, hits = _exact(connection, dataset_id, text)
        found: dict[str, tuple[How, str | None]] = {id: (how, address) for id, address in hits}
        for id, address in _similar(connection, dataset_id, text, limit):
            found.setdefault(id, ("similar", address))
        ids = list(found)[:limit]
        rows = {id: rest for id, *rest in connection.execute(_DESCRIBE, [dataset_id, ids])}
    return [
        ParcelMatch(
            parcel_id=id,
            address=found[id][1] or rows[id][0],
            longitude=rows[id][1],
            latitude=rows[id][2],
            matched=found[id][0],
        )
        for id in ids
    ]


def find_parcel_id(connection: Connection, dataset_id: int, text: str) -> str:
    """The one parcel that the text names. It never settles for a near match."""
    _, hits = _exact(connection, dataset_id, text)
    if len(hits) == 1:
        return hits[0][0]
    if hits:
        message = f"{text!r} names {len(hits)} parcels: {_listed(hits[:10])}. Give one's id."
        raise InputError("ambiguous_parcel", message)
    if _POINT.fullmatch(text.strip()):
        raise InputError("unknown_parcel", f"No parcel lies at {text}: the point may be in a street, or off the map.")
    if similar := _similar(connection, dataset_id, text, 3):
        hint = f"The nearest {'are' if similar[1:] else 'is'} {_listed(similar)}"
    else:
        hint = f"Ids here include {_listed(connection.execute(_EXAMPLES, [dataset_id]).fetchall())}"
    raise InputError("unknown_parcel", f"There is no parcel {text!r}. {hint}.")


def _listed(hits: list[Any]) -> str:
    return ", ".join(f"{id!r} ({address})" if address else repr(id) for id, address in hits)


def _exact(connection: Connection, dataset_id: int, text: str) -> tuple[How, list[Hit]]:
    text = text.strip()
    for ids in ([text], [text.upper(), text.lower()]):
        if hits := connection.execute(_BY_ID, {"dataset": dataset_id, "ids": ids}).fetchall():
            return "id", hits
    if point := _POINT.fullmatch(text):
        # Latitude usually comes first, but no jurisdiction holds both a point and its mirror image.
        for x, y in ((point[2], point[1]), (point[1], point[2])):
            if hits := connection.execute(_BY_POINT, [dataset_id, float(x), float(y)]).fetchall():
                return "point", hits
        return "point", []
    return "address", _by_address(connection, dataset_id, text)


def _by_address(connection: Connection, dataset_id: int, text: str) -> list[Hit]:
    """The street may lack its suffix, have it abbreviated otherwise, or be followed by its town."""
    wanted, halves = parse_address(text), hyphenated_number(text)
    if not wanted.street:
        return []
    written = [wanted.street, *without_town(wanted.street)]
    if wanted.low is None:
        is_on_a_grid = _GRID_NUMBER.match(wanted.street)
        return connection.execute(_BY_GRID_ADDRESS, [dataset_id, written]).fetchall() if is_on_a_grid else []
    written += [other for street in written for other in numbered_otherwise(street)]
    streets = [*written, *(other for street in written for other in other_spellings(street, street == wanted.street))]
    # Release 0.1.0 stored the A of "800 A Second St" as part of the street.
    if wanted.letter:
        streets.append(f"{wanted.letter} {wanted.street}")
    asked = {"dataset": dataset_id, "number": wanted.low, "letter": wanted.letter, "streets": streets}

    def may_be_meant(row: tuple[Any, ...]) -> bool:
        address, street, low, high = row[1:5]
        stored = hyphenated_number(address)
        if stored == halves:
            return True
        if stored and halves:
            return wanted.low != wanted.high and (low, high) == (wanted.low, wanted.high)
        if (stored and low == high) or (halves and wanted.low == wanted.high):
            return False
        return connection.execute(_HYPHENATES, [dataset_id, street]).fetchone() is None

    def misfit(row: tuple[Any, ...]) -> tuple[int, bool, bool, bool]:
        street, low, high, letter = row[2:]
        words_off = abs(len(street.split()) - len(wanted.street.split()))
        return words_off, street != wanted.street, letter != wanted.letter, (low, high) != (wanted.low, wanted.high)

    found = list(filter(may_be_meant, connection.execute(_BY_ADDRESS, asked).fetchall()))
    best = min(map(misfit, found), default=None)
    return list({row[0]: row[1] for row in found if misfit(row) == best}.items())


def _similar(connection: Connection, dataset_id: int, text: str, limit: int) -> list[Hit]:
    text, wanted = text.strip(), parse_address(text)
    hits = connection.execute(_LIKE_ID, [dataset_id, text, text + _LAST, limit]).fetchall()
    if re.fullmatch("[0-9]{1,7}", text):
        hits = [*connection.execute(_BY_NUMBER, [dataset_id, int(text), limit]).fetchall(), *hits][:limit]

    def streets() -> Iterator[str]:
        yield wanted.street
        # A word that is half typed, such as "stre", matches no abbreviation.
        yield wanted.street.rpartition(" ")[0]
        if not hits and any(map(str.isalpha, wanted.street)):
            known = sorted(street for (street,) in connection.execute(_STREETS, [dataset_id]))
            spelt = {bare_street(street): street for street in known} | dict(zip(known, known, strict=True))
            yield from (spelt[near] for near in get_close_matches(wanted.street, spelt, n=1, cutoff=0.75))

    for street in filter(None, streets()):
        asked = [dataset_id, street, street + _LAST, wanted.low or 0, limit]
        if near := connection.execute(_NEAR_ADDRESS, asked).fetchall():
            return [*hits, *near][:limit]
    return hits or _repunctuated(connection, dataset_id, text, limit)


def _repunctuated(connection: Connection, dataset_id: int, text: str, limit: int) -> list[Hit]:
    """Only ever a suggestion: 12-34 and 1-234 may be two lots."""
    bare = text.translate(str.maketrans("", "", _SEPARATORS)).upper()
    if not any(map(str.isdigit, bare)):
        return []
    for first in sorted({bare[0], bare[0].lower()}):
        asked = [dataset_id, first, first + _LAST, _SEPARATORS, bare, limit]
        if hits := connection.execute(_REPUNCTUATED_ID, asked).fetchall():
            return hits
    return []
