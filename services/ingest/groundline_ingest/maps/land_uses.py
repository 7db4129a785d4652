"""What an assessor's words for a land use say of the building, for rows that the manifest does not classify."""

import re
from functools import lru_cache
from typing import NamedTuple

from groundline_contracts.parcel_facts import ExistingUse

_FAMILY = r"[ -]?(fam|fm\b|unit|dwel)"
_CONDOMINIUM = re.compile(r"condo|cndo|\bcnd\b")
_WHOLE = re.compile(r"master|bldg|building|main|common|parent|complex")
# The first that matches decides. A storey's or an owner's name, such as "Two Story" or "City", decides nothing.
_USES: tuple[tuple[ExistingUse, str], ...] = (
    ("vacant", r"\bvac(a?nt)?\b|undevel|unimprov|\b[pu]?de?v[ -]land"),
    ("mixed_use", r"mixed|\bmxd\b|multi[ -]?use"),
    ("parking", r"parking|\bpkg\b"),
    ("semi_detached", r"semi[ -]?det|\btwin\b|half (of a )?(duplex|double)"),
    ("row_house", r"\brow[ -]?(house|home)|town[ -]?(house|home|hse)|\battached\b(?! gar)"),
    ("two_family", rf"duplex|\b(two|2){_FAMILY}|-2fam"),
    ("detached", r"\bdetached\b(?! gar)"),
    ("house", rf"\b(single|sngl|one|1){_FAMILY}|\bsf[rd]\b"),
    ("multifamily", rf"(three|four|multi|\d){_FAMILY}|(tri|four|quad)-?plex|\bapts?\b|apartment|co-?operative"),
    ("industrial", r"industr?|warehouse|\bwhse\b|manufact|factory"),
    ("commercial", r"commerc|retail|offi?ce?\b|store\b|restaurant|hotel|motel|shopping|\bbank\b|gas station"),
    ("open_space", r"\bparks?\b|playground|open space|cemeter"),
    ("institutional", r"church|religio|school|college|universit|hospital|librar|institution|government|charit"),
)
_COUNTS = {"three": 3, "tri": 3, "four": 4, "quad": 4, "two": 2, "du": 2, "single": 1, "sngl": 1, "one": 1}
_COUNT = re.compile(rf"(?<![>\d-])(?:(\d+)(?: ?(?:-|to) ?(\d+))?|\b({'|'.join(_COUNTS)}))(?:{_FAMILY}|-?plex)")


class LandUse(NamedTuple):
    use: ExistingUse | None = None
    # The fewest and the most dwellings that the words allow.
    dwellings: tuple[int, int] | None = None
    # One unit of a condominium, or the record of all of it.
    is_unit: bool = False
    is_whole: bool = False


@lru_cache(maxsize=4096)
def read_land_use(text: str) -> LandUse:
    words = text.casefold().replace("_", " ")
    use = next((use for use, pattern in _USES if re.search(pattern, words)), None)
    if _CONDOMINIUM.search(words):
        if _WHOLE.search(words):
            return LandUse(is_whole=True)
        if use in ("vacant", "parking", "industrial", "commercial"):
            return LandUse(use, is_unit=True)
        return LandUse("multifamily", (1, 1), is_unit=True)
    if use not in ("mixed_use", "multifamily") or not (count := _COUNT.search(words)):
        return LandUse(use)
    fewest = int(count[1] or _COUNTS[count[3]])
    return LandUse(use, (fewest, int(count[2] or fewest)))
