"""Opening a file that may be compressed, and working out its encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from groundline_contracts.errors import InputError

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BLOCK = 1 << 20
_STRAY = "groundline-stray-bytes"


def _stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Files joined from several exports mix encodings. A byte that fits no other is read as Windows writes it."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY, _stray_bytes)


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
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        yield io.TextIOWrapper(content, codec, errors=_STRAY, newline="")


def encoding_of(path: Path) -> str:
    with open_bytes(path) as content:
        block = content.read(_BLOCK)
        if marked := next((name for mark, name in _MARKS.items() if block.startswith(mark)), None):
            return marked
        even, odd = block[0:4000:2].count(0), block[1:4000:2].count(0)
        if max(even, odd) > min(len(block), 4000) / 4 > 4 * min(even, odd):
            return "utf-16-be" if even > odd else "utf-16-le"
        accented: list[bytes] = []
        while block and len(accented) < 500:
            block += content.readline(_BLOCK)
            if not block.isascii():
                accented += [line for line in block.splitlines() if not line.isascii()][:500]
            block = content.read(_BLOCK)
    foreign = [line for line in accented if "\ufffd" in line.decode(errors="replace")]
    return "utf-8" if 2 * len(foreign) <= len(accented) else _legacy_encoding(b"\n".join(foreign))


def _legacy_encoding(sample: bytes) -> str:
    """Western text has accents singly among plain letters, where detectors are unreliable; other scripts have runs."""
    high = [byte > 127 for byte in sample]
    in_runs = sum(map(all, zip(high, high[1:], high[2:], strict=False)))
    if in_runs < sum(high) / 5:
        # Macintosh Roman keeps its small accented letters where Windows has rare signs and unused codes.
        mac = sum(0x87 <= byte <= 0x90 or byte in (0x9D, 0x9F) for byte in sample)
        return "mac-roman" if mac > sum(byte >= 0xDF for byte in sample) else "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return "cp1252" if best is None else best.encoding
