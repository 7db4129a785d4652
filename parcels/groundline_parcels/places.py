"""One spelling for a postcode, a city and a name."""

import re
import unicodedata

_ZIP = re.compile(r"(?:[A-Z]{2},? +)?(?:(\d{3,5})(?: *[-–+] *\w{0,4}| +\d{4})?|(\d{3,5})\d{4})", re.ASCII)
_FOREIGN_POSTCODE = re.compile(r"([A-Z]\d[A-Z]|[A-Z]{1,2}\d[A-Z\d]?) ?(\d[A-Z][A-Z\d])")
_SHORT_FORMS = {"saint": "st", "fort": "ft", "mount": "mt"}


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


def search_words(text: str) -> str:
    """A name as it is searched for: in lower case, with no accents or punctuation. "Wendy's Café" is "wendys cafe"."""
    decomposed = unicodedata.normalize("NFKD", text.replace("&", " and ")).lower()
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", decomposed)))


def place_words(text: str) -> str:
    """`search_words`, with one spelling for "St. Louis" and "Saint Louis"."""
    return " ".join(_SHORT_FORMS.get(word, word) for word in search_words(text).split())
