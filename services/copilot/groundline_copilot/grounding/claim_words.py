"""The patterns of `claims.toml`, compiled."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

_DATA = tomllib.loads(files(__package__).joinpath("claims.toml").read_text(encoding="utf-8"))
APPROVAL, GUARANTEE = (_DATA["kinds"][kind]["name"] for kind in ("approval", "guarantee"))


class Pattern(NamedTuple):
    kind: str
    words: re.Pattern[str]
    everyday: bool
    negative: bool


def _expanded(pattern: str) -> str:
    return re.sub(r"<([a-z_]+)>", lambda name: _expanded(_DATA["words"][name[1]]), pattern.replace("\n", ""))


def _patterns(words: str, kind: str | None = None, everyday: bool = False, negative: bool = False) -> Iterator[Pattern]:
    alternatives = "|".join(words.replace("\n ", "").strip().splitlines())
    kinds = [_DATA["kinds"][kind]] if kind else [each for each in _DATA["kinds"].values() if "document" in each]
    for each in kinds:
        own = alternatives.replace("<either>", f"(?:<document>|{each.get('source')})")
        own = own.replace("<document>", each.get("document", ""))
        spaced = rf"(?<![a-z])(?:{_expanded(own)})\b".replace(" ", "[ -]")
        yield Pattern(each["name"], re.compile(spaced, re.I), everyday, negative)


def clause_pattern(name: str) -> re.Pattern[str]:
    return re.compile(_expanded(_DATA["clauses"][name]), re.I)


PATTERNS = tuple(pattern for claim in _DATA["claims"] for pattern in _patterns(**claim))
CUES = {kind["name"]: re.compile(_expanded(kind["cues"])) for kind in _DATA["kinds"].values()}
