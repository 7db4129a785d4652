"""Find words in the locations' names and in the source's own labels."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.errors import InputError
from groundline_parcels.places import search_words


def searchable(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """`search_words`, over a column."""
    lowered = pc.utf8_lower(pc.utf8_normalize(pc.replace_substring(texts, "&", " and "), "NFKD"))
    bare = pc.replace_substring_regex(lowered, r"['’\x{0300}-\x{036f}]", "")
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(bare, r"[^\pL\pN]+", " "))


def holding(texts: pa.Array | pa.ChunkedArray, words: str) -> NDArray[np.bool_]:
    """Which of the `searchable` texts hold these whole words, singular or plural, and however they are spaced."""
    letters = search_words(words).replace(" ", "")
    if not letters:
        raise InputError("bad_name", f"{words!r} has no letter or digit to look for. Give a word, such as pizza.")
    stem, ending = letters, "(s|es)?"
    if plural := re.fullmatch(r"(.{3,}?)(?:(y|ies?)|(?<=[sc]h)es|(?<!s)s)", letters):
        stem, ending = plural[1], "(y|ie|ies|ys)" if plural[2] else ending
    found = pc.match_substring_regex(texts, f"(^| ){' ?'.join(stem)}{ending}( |$)")
    return np.asarray(pc.fill_null(found, False), dtype=bool)
