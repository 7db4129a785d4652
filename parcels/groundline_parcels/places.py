"""One spelling for a postcode and for a city."""

import re
import unicodedata

_ZIP = re.compile(r"(?:[A-Z]{2},? +)?(?:(\d{3,5})(?: *[-–+] *\w{0,4}| +\d{4})?|(\d{3,5})\d{4})", re.ASCII)
_FOREIGN_POSTCODE = re.compile(r"([A-Z]\d[A-Z]|[A-Z]{1,2}\d[A-Z\d]?) ?(\d[A-Z][A-Z\d])")


def normal_zip(text: str) -> str | None:
    """Five digits from ZIP+4, or from a number that a spreadsheet robbed of its zeros. None if it is no postcode."""
    plain = re.sub(r"^'|[.,]0{1,2}$|(?<=\d)[,.](?=\d{3})", "", unicodedata.normalize("NFKC", text).strip().upper())
    if match := _ZIP.fullmatch(plain):
        digits = match[1] or match[2]
        return digits.zfill(5) if int(digits) else None
    return " ".join(foreign.groups()) if (foreign := _FOREIGN_POSTCODE.fullmatch(plain)) else None


def normal_city(text: str) -> str:
    """One spelling whatever the letter case and spacing."""
    text = text.removesuffix(".") if text.count(".") == 1 else text
    titled = re.sub(
        r"'S\b", "'s", " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split()).casefold().title()
    )
    return re.sub(r"\bMc(\w)", lambda match: f"Mc{match[1].upper()}", titled)
