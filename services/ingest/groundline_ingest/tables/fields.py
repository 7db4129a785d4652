"""How a reader describes the columns that it looks for."""

from collections.abc import Callable
from dataclasses import dataclass

# Each is given up to a few hundred of a column's cells, in the file's order, none of them missing.
Check = Callable[[list[str]], bool]
Score = Callable[[list[str]], float]


@dataclass(frozen=True)
class Field:
    name: str
    # Other headings, the likeliest first. Case, punctuation, word order and the usual abbreviations do not count.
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
    # A further check on a column that has only a vague heading.
    accepts_vague: Check | None = None
    # Among the columns that are accepted, the highest score wins, and the heading only breaks a tie.
    # A column that scores 0 is no spare.
    prefers: Score | None = None
    # Ways in which the field may be spread over several columns.
    spans: tuple["Span", ...] = ()
    # Whether the other accepted or recognised columns are kept as spares, to fill the first one's blanks.
    has_spares: bool = False
    # A neighbouring column whose cells pass this states each cell's unit.
    unit_cells: Check | None = None
    # What is lost where no column holds the field, as a sentence for the warning.
    if_missing: str = ""
    # A heading that passes this, with its words in full, is as good as a vague one.
    is_named_by: Callable[[str], bool] | None = None
    # A column that follows one with any of these words may be about that, as an address after an owner's name is.
    doubted_after: tuple[str, ...] = ()


@dataclass(frozen=True)
class Span:
    """Columns that make one field, such as block and lot. It takes the `required` parts, and two at the least."""

    parts: tuple[Field, ...]
    joiner: str = " "


def field_of(name: str, aliases: str = "", unless: str = "", **rest: object) -> Field:
    """A field from plain lists: aliases are parted by commas, and those after a semicolon are the vague ones."""
    plain, _, vague = (tuple(filter(None, map(str.strip, part.split(",")))) for part in aliases.partition(";"))
    return Field(name, plain, unless=tuple(unless.split()), vague=vague, **rest)  # type: ignore[arg-type]


def every_pair(firsts: str, seconds: str) -> str:
    """Aliases such as "lot area, lot size, land area, land size", from two lists parted by commas."""
    return ",".join(f"{first} {second}" for first in firsts.split(",") for second in seconds.split(","))
