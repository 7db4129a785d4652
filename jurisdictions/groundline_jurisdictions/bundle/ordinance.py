"""An ordinance's sections: their text, the index that stands for it in a bundle, and the numbers that each holds."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from groundline_contracts.base import sha256
from groundline_contracts.errors import InputError

_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_COLUMNS = ("section", "url", "sha256")
_HEADING = re.compile(
    r"^[#\s]*(?:Sec\.|Section|§+)\s*((?:[A-Z]{1,3}-?)?\d[\w.:-]*?)\.?(?=\s|$)", re.IGNORECASE | re.MULTILINE
)
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_IMPLIED = {"ground floor": 1.0, "twice": 2.0}
_WORD = "|".join(sorted([*_WORDS, "hundred", "thousand"], key=len, reverse=True))
_FRACTION = rf"(?:{'|'.join(_WORDS)}|a)[ -](?:{'|'.join(_PARTS)})s?\b"
_NUMBER = re.compile(
    r"(?<![\w.])(?:(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?!\d*/\d)|\.\d+)?(?:[ -]?(?P<part>[½¼¾⅓⅔]|\d/\d\b))?"
    rf"|(?P<words>(?!{_FRACTION})(?:{_WORD})\b(?:(?:[ -]|(?<=hundred) and )(?!{_FRACTION})(?:{_WORD})\b)*)?"
    rf"(?: and )?(?P<fraction>{_FRACTION})?)(?<=[\w½¼¾⅓⅔])(?P<percent>\s*(?:%|per ?cent))?"
)
# Numbers that are no quantity: a section's history, references to sections, districts' codes and the labels of items.
_NOISE = re.compile(
    r"\((?:code \d{4}|ord\.).*\)\s*$|\b[a-z]*\d*-\d[\w.:-]*(?<![a-z]{4})|\(\d{1,2}(?:\.\d)?\)(?! *(?:feet|ft|percent|stor))"
    r"|\b(?:sections?|divisions?|articles?|chapters?) [\d.]+|\b\w+-family",
    re.DOTALL,
)


class Section(NamedTuple):
    url: str | None
    sha256: str
    text: str = ""


def read_ordinance(name: str, text: str) -> dict[str, Section]:
    """JSON Lines with `section`, `text` and `url`; or plain text whose sections begin `Sec. ID`, `Section ID` or `§ ID`."""
    found: dict[str, tuple[str | None, str]] = {}
    for id, url, body in _json_sections(name, text) if text.lstrip()[:1] == "{" else _plain_sections(text):
        # A table of contents names a section before its text does.
        first_url, before = found.get(id, (url, ""))
        found[id] = (first_url, " ".join(f"{before} {body}".split()))
    if not found:
        mend = "Give JSON Lines with `section` and `text`, or plain text whose headings begin `Sec. 30-100`."
        raise InputError("bad_ordinance", f"{name} holds no sections. {mend}")
    return {id: Section(url, _fingerprint(body), body) for id, (url, body) in found.items()}


def _fingerprint(text: str) -> str:
    """The same for two copies that differ only in how they encode accents, quotes and dashes."""
    return sha256(unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS).encode(errors="replace"))


def _json_sections(name: str, text: str) -> Iterator[tuple[str, str | None, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                yield str(row["section"]).strip(), str(row.get("url") or "") or None, str(row["text"])
        except (ValueError, KeyError, TypeError, RecursionError):
            mend = "each line must be a JSON object with `section` and `text`"
            raise InputError("bad_ordinance", f"{name}:{number}: {mend}.") from None


def _plain_sections(text: str) -> Iterator[tuple[str, str | None, str]]:
    pieces = _HEADING.split(text)
    return ((id, None, body) for id, body in zip(pieces[1::2], pieces[2::2], strict=True))


def write_index(sections: Mapping[str, Section]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_COLUMNS, *((id, s.url, s.sha256) for id, s in sections.items())])
    return out.getvalue()


def read_index(name: str, text: str) -> dict[str, Section]:
    mend = "Make it again with `groundline jurisdiction index`."
    try:
        rows = list(csv.reader(io.StringIO(text)))
    except csv.Error as error:
        raise InputError("bad_bundle", f"{name}:1: {error}. {mend}") from None
    for number, row in enumerate(rows, 1):
        if row and (len(row) != len(_COLUMNS) or (number == 1) != (tuple(row) == _COLUMNS)):
            raise InputError("bad_bundle", f"{name}:{number}: the columns must be {', '.join(_COLUMNS)}. {mend}")
    linked = re.compile("https?://").match
    return {id: Section(url if linked(url) else None, digest) for id, url, digest in filter(None, rows[1:])}


class Quantity(NamedTuple):
    """A number in a text: where it stands, and each way in which a rule might write it."""

    start: int
    end: int
    values: frozenset[float]


def numbers_in(text: str) -> set[float]:
    """The values of its quantities. A rule writes "the ground floor" as one storey, and "twice" as 2."""
    found = {value for quantity in quantities_in(text) for value in quantity.values}
    return found | {value for words, value in _IMPLIED.items() if words in text.lower()}


def quantities_in(text: str) -> Iterator[Quantity]:
    """Each quantity, in digits or words. "15 percent" also gives 0.15, and the factors 1.15 and 0.85."""
    # Both steps keep every character in its place.
    lower = "".join(character.lower()[0] for character in text)
    quiet = _NOISE.sub(lambda noise: "#" * len(noise[0]), lower)
    for match in _NUMBER.finditer(quiet):
        digits, part, words, fraction, percent = match.groups()
        if not (digits or part or words or fraction):
            continue
        value = float(digits.replace(",", "")) if digits else _spelt(words or "")
        if part:
            value += unicodedata.numeric(part) if len(part) == 1 else int(part[0]) / max(int(part[2]), 1)
        if fraction:
            count, name = re.split("[ -]", fraction)
            value += _WORDS.get(count, 1) / _PARTS[name.removesuffix("s")]
        values = {value, value / 100, 1 + value / 100, 1 - value / 100} if percent else {value}
        yield Quantity(match.start(), match.end(), frozenset(round(each, 4) for each in values))


def _spelt(words: str) -> float:
    total = group = 0
    for word in re.findall(_WORD, words):
        if word == "thousand":
            total, group = total + (group or 1) * 1000, 0
        else:
            group = (group or 1) * 100 if word == "hundred" else group + _WORDS[word]
    return total + group
