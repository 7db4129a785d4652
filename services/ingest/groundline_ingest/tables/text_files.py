"""Opening a file that may be compressed."""

import bz2
import gzip
import lzma
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from groundline_contracts.errors import InputError
from groundline_contracts.hints import Hinted, to_give
from groundline_jurisdictions.text import text_stream

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
_CERTAIN = ("ascii", "utf")
_SHOWN_WORDS = 3


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's content. What it begins with, not its name, says whether it is compressed."""
    with path.open("rb") as file:
        start = file.read(8)
        file.seek(0)
        opener = next((opener for magic, opener in _OPENERS.items() if start.startswith(magic)), None)
        if opener:
            with opener(file) as content:
                yield content
        elif start.startswith(b"PK\x03\x04") and not _is_workbook(path):
            with zipfile.ZipFile(file) as archive, archive.open(_only_member(archive, path)) as content:
                yield content
        else:
            yield file


def _is_workbook(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist())


def _only_member(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    members = [item for item in archive.infolist() if not item.is_dir() and PurePosixPath(item.filename).name[0] != "."]
    if len(members) != 1 or members[0].flag_bits & 1:
        problem = "is locked by a password" if len(members) == 1 else f"holds {len(members)} files"
        raise InputError("bad_table", f"{path.name} {problem}. Unpack it and give the table itself.")
    return members[0]


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[IO[str]]:
    with open_bytes(path) as content:
        yield text_stream(content, encoding)


def spelling_warnings(path: Path, encoding: str, is_named: bool) -> list[str]:
    """Only a reader can tell whether an older encoding was guessed rightly, so show what was made of it."""
    if encoding.startswith(_CERTAIN) and not is_named:
        return []
    in_doubt = re.compile("\ufffd" if is_named else "[^\0-\x7f]")
    shown: dict[str, None] = {}
    with open_text(path, encoding) as text:
        for line in filter(in_doubt.search, text):
            shown |= dict.fromkeys(word[:30] for word in re.split(r'[ \t\r\n,;|"]', line) if in_doubt.search(word))
            if len(shown) >= _SHOWN_WORDS:
                break
    if not shown:
        return []
    examples = ", ".join(map(repr, list(shown)[:_SHOWN_WORDS]))
    doubt = f"{path.name} was read as {encoding}, which gives {examples}. If that is misspelt, save it as UTF-8."
    return [Hinted(doubt, to_give("encoding"))]
