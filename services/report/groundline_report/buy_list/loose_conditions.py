"""A condition as a buyer writes it, such as `price < $1.2m and district = 'C-1'`, put into the condition language."""

import re

_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
# Only after a comparison's sign, where a comma cannot part the items of a list.
_AMOUNT = re.compile(r"(?<=[<>=])(\s*-?)\$?(\d+(?:,\d{3})*(?:\.\d+)?)([kKmM]?)(?![\w.])")
_POWERS = {"": "", "k": "e3", "m": "e6"}


def as_meant(typed: str) -> str:
    """Quoted text is left as it is."""
    pieces = _QUOTED.split(typed)
    pieces[::2] = [_AMOUNT.sub(_plain, _LONE_EQUALS.sub("==", piece)) for piece in pieces[::2]]
    return "".join(pieces)


def _plain(amount: re.Match[str]) -> str:
    before, digits, multiple = amount.groups()
    return before + digits.replace(",", "") + _POWERS[multiple.lower()]
