"""Guess which column holds which field, from the columns' names and then their values."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import pyarrow as pa

from groundline_contracts.errors import InputError, did_you_mean
from groundline_ingest.tables.cells import texts

# Given up to a few hundred of a column's cells, none of them missing.
Check = Callable[[list[str]], bool]

_CHECKED_CELLS = 300


@dataclass(frozen=True)
class Field:
    name: str
    # Other headings, the likeliest first. Case, spaces and punctuation do not count.
    aliases: tuple[str, ...] = ()
    required: bool = False
    # A heading that only contains an alias ("Sale Price USD") also serves, unless it has one of these words.
    unless: tuple[str, ...] = ()
    # A column whose cells fail this is never guessed.
    accepts: Check | None = None
    # Where no heading serves, the one remaining column whose cells pass this is taken.
    recognises: Check | None = None
    # Headings too vague to count as part of a longer one, such as "area". They rank after every alias.
    vague: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """`SalePrice (USD)` is sale, price, usd."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(char))
    plain = re.sub(r"[$€£] ?/", " price per ", plain)
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold()))


def _rank(field: Field, heading: str) -> tuple[int, int, int] | None:
    """How well a heading names a field; the least is best."""
    said = words(heading)
    aliases = ["".join(words(alias)) for alias in (field.name, *field.aliases)]
    if "".join(said) in aliases:
        return 0, aliases.index("".join(said)), 0
    if " ".join(said) in field.vague:
        return 2, field.vague.index(" ".join(said)), 0
    if len(said) > 8 or set(said) & set(field.unless):
        return None
    runs = {"".join(said[start:end]) for end in range(len(said) + 1) for start in range(end)}
    return next(((1, n, len(said)) for n, alias in enumerate(aliases) if len(alias) > 2 and alias in runs), None)


def headings_known(row: Sequence[str], fields: Sequence[Field], named: Mapping[str, str]) -> int:
    """How many of a row's cells are exactly the heading of a field."""
    known = {"".join(words(alias)) for field in fields for alias in (field.name, *field.aliases, *field.vague)}
    known |= {"".join(words(column)) for column in named.values()}
    return len({"".join(words(cell)) for cell in row if len(cell) < 80} & known - {""})


def guess_columns(sample: pa.Table, fields: Sequence[Field], named: Mapping[str, str]) -> dict[str, str]:
    """A column for each field that the table has. `named` is the user's word, and is never second-guessed."""
    headings: list[str] = sample.column_names
    named = {_field_named(name, fields): column for name, column in named.items()}
    found = {name: _heading(column, headings) for name, column in named.items() if column}

    @cache
    def cells(heading: str) -> list[str]:
        present = texts(sample[heading]).drop_null()
        return list(present[:: max(1, len(present) // _CHECKED_CELLS)].to_pylist())

    ranked = sorted(
        (not cells(heading), rank, order, place)
        for order, field in enumerate(fields)
        for place, heading in enumerate(headings)
        if field.name not in named and (rank := _rank(field, heading))
    )
    for empty, _, order, place in ranked:
        field, heading = fields[order], headings[place]
        free = field.name not in found and heading not in found.values()
        if free and (empty or field.accepts is None or field.accepts(cells(heading))):
            found[field.name] = heading
    for field in fields:
        if field.recognises and field.name not in found and field.name not in named:
            like = [h for h in headings if h not in found.values() and cells(h) and field.recognises(cells(h))]
            if len(like) == 1:
                found[field.name] = like[0]
    if missing := [field.name for field in fields if field.required and field.name not in found]:
        mend = " ".join(f"--map {name}=COLUMN" for name in missing)
        message = f"No column seems to hold {' or '.join(missing)}. Name it with {mend}. {_listing(headings)}"
        raise InputError("missing_column", message)
    return {field.name: found[field.name] for field in fields if field.name in found}


def _field_named(given: str, fields: Sequence[Field]) -> str:
    """A field may be called by any of its aliases, such as `lat`."""
    names = [field.name for field in fields]
    if given in names:
        return given
    for field in fields:
        if (rank := _rank(field, given)) and rank[0] == 0:
            return field.name
    mend = f"{did_you_mean(given, names)} The fields are: {', '.join(names)}."
    raise InputError("unknown_field", f"--map names the field {given!r}, which does not exist.{mend}")


def _heading(given: str, headings: list[str]) -> str:
    alike = [heading for heading in headings if "".join(words(heading)) == "".join(words(given))]
    if given in headings or len(alike) == 1:
        return given if given in headings else alike[0]
    mend = f"{did_you_mean(given, headings)} {_listing(headings)}"
    raise InputError("unknown_column", f"--map names the column {given!r}, which the file lacks.{mend}")


def _listing(headings: list[str]) -> str:
    return f"The columns are: {', '.join(heading[:40] for heading in headings[:60])}{', ...' * (len(headings) > 60)}."
