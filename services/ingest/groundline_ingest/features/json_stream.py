"""Walk a JSON file a value at a time, so that a file of any length takes little memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from groundline_ingest.features import limits
from groundline_ingest.features.batches import Unreadable

_BLOCK = 1 << 20
# The record separator comes between the features of a GeoJSON text sequence.
_SPACE = re.compile(r"[\s\x1e]*")
_DECODER = json.JSONDecoder(strict=False)


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self.file, self.text, self.at, self.lines_behind = file, "", 0, 0

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while True:
            self.at = _SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self.text) - 32 or error.msg.startswith("Unterminated")
                if not (cut and self._read_more()):
                    raise self._broken(error.msg, error.pos) from None
            except (RecursionError, ValueError):
                raise self._broken("a value is nested too deeply or is too long a number", self.at) from None
            else:
                # A number at the end of what has been read may go on.
                if end < len(self.text) - 32 or not self._read_more():
                    self.at = end
                    return value

    def keys(self) -> Iterator[str]:
        """An object's keys. The caller reads each one's value."""
        for _ in self._members("{", "}"):
            key = self.value()
            self._expect(":")
            yield str(key)

    def items(self) -> Iterator[Any]:
        for _ in self._members("[", "]"):
            yield self.value()

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
        self.at += 1

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise self._broken(f"Expecting {character!r}", self.at)
        self.at += 1

    def _read_more(self) -> bool:
        held = len(self.text) - self.at
        if held > limits.JSON_VALUE_BYTES:
            size = limits.JSON_VALUE_BYTES // 2**20
            raise Unreadable(f"one JSON value is over the limit of {size} MB. Save the layer as a GeoPackage")
        if more := self.file.read(max(_BLOCK, held)):
            self.lines_behind += self.text.count("\n", 0, self.at)
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)

    def _broken(self, why: str, at: int) -> Unreadable:
        line = self.lines_behind + self.text.count("\n", 0, at) + 1
        return Unreadable(f"its JSON is broken or cut short at line {line:,} ({why})")
