"""Text as a reader sees it: one kind of digit, dash and space, and nothing invisible."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Stands in for characters that are already accounted for, so that offsets hold.
MASK = "\0"

_SAME = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63", "-"),
    **dict.fromkeys("\u2018\u2019\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2028\u2029\x85\r", "\n"),
    **dict.fromkeys("\0\t\v\f", " "),
    "\u066b": ".",
    "\u066c": ",",
    "\u066a": "%",
    "\u2044": "/",
    "\u00b2": "\u00b2",
    "\u2032": "'",
    "\u3002": ".",
    "*": "",
    "`": "",
    "\\": "",
    # Cyrillic and Greek letters that look like Latin ones.
    **dict(
        zip("\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0455\u03bf\u03b1\u03bd", "aeopcyxisoav", strict=True)
    ),
}
# One Arabic ligature stands for 18 letters, and would make a short text a long one.
_LONGEST_LIGATURE = 6
_NOT_PLAIN = re.compile(r"[^\n -~]|[*`\\]|  ")


class Plain(NamedTuple):
    text: str
    original: str
    # The original's offset of each character; None where the two are the same.
    offsets: list[int] | None

    def span(self, start: int, end: int) -> tuple[int, int]:
        return (start, end) if self.offsets is None else (self.offsets[start], self.offsets[end - 1] + 1)


@lru_cache(maxsize=4096)
def _seen_as(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    parts = unicodedata.normalize("NFKD", character)
    if len(parts) > _LONGEST_LIGATURE:
        return character
    if "\u2044" in parts:
        return " " + parts.replace("\u2044", "/")
    return "".join(c for c in parts if c == "\n" or unicodedata.category(c) not in ("Mn", "Me", "Cf", "Cc", "Cs"))


def plain(text: str) -> Plain:
    if not _NOT_PLAIN.search(text):
        return Plain(text, text, None)
    characters: list[str] = []
    offsets = []
    for offset, character in enumerate(text):
        for seen in _seen_as(character):
            if seen != " " or characters[-1:] != [" "]:
                characters.append(seen)
                offsets.append(offset)
    return Plain("".join(characters), text, offsets)


def masked(text: str, start: int, end: int) -> str:
    return text[:start] + MASK * (end - start) + text[end:]
