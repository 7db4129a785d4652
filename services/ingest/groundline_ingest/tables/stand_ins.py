"""Files that people give in place of their data, named as what they are."""

import re

_PICTURE = "a picture. Give the data that it shows"
_STAND_INS = {
    rb"(\xef\xbb\xbf)?version https://git-lfs": "a Git LFS pointer, which stands in for the real file. "
    "Run `git lfs pull`, or download the file itself",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|....ftyp(heic|heix|mif1|avif)": _PICTURE,
    rb"(?i:\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype )?svg)": _PICTURE,
    rb"%PDF-": "a PDF document. Ask its publisher for the data itself",
    rb"(?i:(\xef\xbb\xbf)?\s*<(!doctype html|html))": "a web page, not the download",
}


def stand_in(head: bytes) -> str | None:
    """From a file's first bytes, the rest of a sentence that begins "It is", with its remedy."""
    return next((what for start, what in _STAND_INS.items() if re.match(start, head[:1000], re.DOTALL)), None)
