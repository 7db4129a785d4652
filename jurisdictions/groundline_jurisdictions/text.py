"""Bytes into text, for every file that a user gives. It lives in the lowest package that reads one."""

import io
from typing import IO

# What Windows and Excel for the Mac write. The list is short because each further single-byte page makes the detector
# misread more files in Windows-1252, the commonest.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1251", "cp932", "cp949", "gb18030"),
)
_EXAMINED_BYTES = 1 << 26


def encoding_of(content: IO[bytes]) -> str:
    """The encoding to report and to read with. The stream is left at its start."""
    import chardet

    examined = content.read(_EXAMINED_BYTES + 1)
    content.seek(0)
    found = chardet.detect(examined, max_bytes=_EXAMINED_BYTES, include_encodings=_CANDIDATES, compat_names=False)
    # The detector names none for text that has control characters and is not UTF-8.
    return found["encoding"] or "cp1252"


def text_stream(content: IO[bytes], encoding: str) -> IO[str]:
    """Without a byte order mark, and with line ends as they are. A byte that the encoding lacks becomes U+FFFD."""
    codec = "utf-8-sig" if encoding in ("ascii", "utf-8") else encoding
    return io.TextIOWrapper(content, codec, errors="replace", newline="")


def decoded(data: bytes, encoding: str | None = None) -> str:
    content = io.BytesIO(data)
    return text_stream(content, encoding or encoding_of(content)).read()
