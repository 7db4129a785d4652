"""The patterns of `claims.toml`, compiled."""

import re
import tomllib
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


def _claim(kind: str, words: str, everyday: bool = False, negative: bool = False) -> Pattern:
    spaced = rf"(?<![a-z])(?:{_expanded(words)})\b".replace(" ", "[ -]").replace("[[ -]", "[ ")
    return Pattern(_DATA["kinds"][kind]["name"], re.compile(spaced, re.I), everyday, negative)


def clause_pattern(name: str) -> re.Pattern[str]:
    return re.compile(_expanded(_DATA["clauses"][name]), re.I)


PATTERNS = tuple(_claim(**claim) for claim in _DATA["claims"])
CUES = {kind["name"]: re.compile(_expanded(kind["cues"])) for kind in _DATA["kinds"].values()}
