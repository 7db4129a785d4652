"""Walk a JSON file a feature at a time through ijson, so that a file of any length takes little memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import ijson
import numpy as np

from groundline_ingest.features import limits
from groundline_ingest.features.batches import Unreadable
from groundline_jurisdictions.text import text_stream

# Exporters write these, and JSON forbids them. A record separator also comes between the features of a sequence.
_CONTROLS_TO_SPACES = bytes.maketrans(bytes(range(32)), b" " * 32)
_NOT_A_NUMBER = re.compile(rb"([:,\[] *)(?:NaN|-?Infinity)(?= *[,\]}])")
_DEEPEST = 1000


class _StrictJson:
    """The file as the UTF-8 that ijson reads, within the limits on one value's size and depth."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._waiting = text, b""
        self.begin_value()

    def begin_value(self) -> None:
        self._size = self._depth = 0

    def read(self, size: int) -> bytes:
        fresh = self._text.read(size).encode(errors="replace").translate(_CONTROLS_TO_SPACES)
        self._check(fresh)
        block = self._waiting + fresh
        if b"NaN" in block or b"Infinity" in block:
            block = _NOT_A_NUMBER.sub(rb"\1null", block)
        # The end of a block waits for the next, since it may be the first half of such a word.
        cut = max(len(block) - 100, 1) if fresh else len(block)
        self._waiting = block[cut:]
        return block[:cut]

    def _check(self, fresh: bytes) -> None:
        self._size += len(fresh)
        if self._size > limits.JSON_VALUE_BYTES:
            size = limits.JSON_VALUE_BYTES // 2**20
            raise Unreadable(f"one JSON value is over the limit of {size} MB. Save the layer as a GeoPackage")
        brackets = np.frombuffer(fresh.translate(None, _ALL_BUT_BRACKETS), np.uint8)
        depths = self._depth + np.cumsum(np.where(np.isin(brackets, tuple(b"[{")), 1, -1))
        if depths.max(initial=0) > _DEEPEST:
            raise Unreadable("its JSON is nested too deeply")
        self._depth = depths[-1] if len(depths) else self._depth


_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


@contextmanager
def _opened(path: Path, encoding: str) -> Iterator[_StrictJson]:
    try:
        with text_stream(path.open("rb"), encoding) as text:
            yield _StrictJson(text)
    except (ijson.JSONError, UnicodeError) as error:
        why = " ".join(str(error).replace("(right here) ------^", "").split())
        raise Unreadable(f"its JSON is broken or cut short ({why[:200]})") from None


def values(path: Path, encoding: str, prefix: str) -> Iterator[Any]:
    """Each value at an ijson prefix, such as "features.item", of each document in the file."""
    with _opened(path, encoding) as file:
        for value in ijson.items(file, prefix, multiple_values=True, use_float=True):
            file.begin_value()
            yield value


def opening_members(path: Path, encoding: str, bulky: tuple[str, ...]) -> tuple[dict[str, Any] | None, str | None]:
    """The first document's members up to the first `bulky` one, and that one's key. An array has no members."""
    with _opened(path, encoding) as file:
        builder = ijson.ObjectBuilder()
        for prefix, event, value in ijson.parse(file, multiple_values=True, use_float=True):
            if not prefix and event == "start_array":
                return None, None
            if not prefix and (event == "end_map" or value in bulky):
                return builder.value, value
            builder.event(event, value)
    return {}, None
