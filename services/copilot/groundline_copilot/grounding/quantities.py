"""What each value is a quantity of: its unit, the use that it belongs to, and the names that it goes by."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from groundline_contracts.evidence import Confidence
from groundline_copilot.grounding.terms import each_term, terms_of
from groundline_copilot.grounding.units import AREA, MONEY, RATE_BEFORE, STANDARD, Unit, rate_named, unit_named

Name = frozenset[str]

_TABLES = tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))
_LISTED = {key: [name.strip() for name in names.split(",")] for key, names in _TABLES["names"].items()}
FOREIGN = {dimension: each_term(words) for dimension, words in _TABLES["foreign"].items()}
UNLIKE = {key: [each_term(name) for name in words.split(",")] for key, words in _TABLES["unlike"].items()}
_BESIDE = {key: each_term(words) for key, words in _TABLES["beside"].items()}
_BOUNDS = each_term("max min")
_FILLER = each_term("area amount estimate share number count total year end")


class Source(NamedTuple):
    """Where a figure in an answer leads."""

    id: str
    label: str
    value: bool | int | float | str
    unit: str
    confidence: Confidence
    report_sha256: str | None
    dataset_sha256: str | None = None


@dataclass(frozen=True, eq=False)
class Naming:
    unit: Unit
    # Each name, and whether it is weak.
    names: dict[Name, bool]
    # Names that apply only where no other value goes by them, such as "height" for "Maximum height".
    short_names: frozenset[Name]
    vocabulary: frozenset[str]
    # A figure that names nothing may be this one.
    usual: bool
    # It is in `names.toml`, so a value that only shares its label does not share its names.
    listed: bool = False


@dataclass(slots=True)
class Quantity:
    key: str
    naming: Naming
    label: str
    # None where it is not known.
    value: float | None
    # Few of a study's values are ever linked to, so the link is made when it is wanted.
    link: Callable[[], Source]
    lenient: float | None = None
    # The uses that it is true of; None where it is true of the lot.
    uses: frozenset[str] | None = None
    # It is meant when no use is named.
    headline: bool = True
    # It holds only on a condition, as what one limit alone would allow does. It is accepted where that is named,
    # but naming a limit does not rule out the yield.
    conditional: bool = False
    is_rule: bool = False

    @property
    def source(self) -> Source | None:
        return None if self.value is None else self.link()


@lru_cache(maxsize=4096)
def naming_of(key: str, label: str, unit_name: str) -> Naming:
    unit = unit_named(unit_name)
    if unit.dimension == MONEY and not unit.per:
        unit = unit._replace(per=frozenset(map(rate_named, RATE_BEFORE.finditer(label))))
    listed = _LISTED.get(key, ())
    head = re.split(r"[,(:]", label)[0]
    whole = terms_of(label)
    derived = {whole, terms_of(key.replace(".", " of ")) if not listed else whole}
    short = {terms_of(head), terms_of(head) - _BOUNDS, terms_of(head) - _BOUNDS - _FILLER}
    if not listed:
        derived |= {terms_of(head) - _FILLER} if unit.dimension == AREA and terms_of(head) & _BOUNDS else set()
        short |= {*_less_one(terms_of(head)), *_less_one(whole)}
    if unit.dimension not in STANDARD:
        short.add(terms_of(unit.dimension))
    names = dict.fromkeys(derived, False) | {each_term(text): text[0] == "~" for text in listed if text != "*"}
    names.pop(frozenset(), None)
    vocabulary = whole.union(*names, terms_of(unit_name), _BESIDE.get(key, ()))
    return Naming(unit, names, frozenset(filter(None, short)), vocabulary, "*" in listed, bool(listed))


def _less_one(name: Name) -> list[Name]:
    """A long label is still recognised with a word left out."""
    return [name - {term} for term in name] if len(name) > 2 else []


@lru_cache(maxsize=1024)
def ceiling_naming(constraint: str, label: str, unit_name: str, is_next: bool) -> Naming:
    limit = terms_of(label.rpartition(" by ")[2]) - _FILLER
    names = {limit, terms_of(constraint), *([terms_of("relax"), terms_of("without")] if is_next else [])}
    named = dict.fromkeys(names - {frozenset(), terms_of("units")}, False)
    return Naming(unit_named(unit_name), named, frozenset(), terms_of(label).union(*names), False)


@lru_cache(maxsize=1024)
def scenario_naming(label: str, unit_name: str) -> Naming:
    """A figure under a changed input, such as "Residual land value with the loan rate at 9%", needs all of its label."""
    return Naming(unit_named(unit_name), {terms_of(label): False}, frozenset(), terms_of(label), False)
