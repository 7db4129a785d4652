"""A map's district codes, read against those of the rules."""

import re
from collections.abc import Sequence

_BETWEEN_CODES = re.compile(r"\s*[/,;&+]\s*")


def as_the_rules_spell(codes: set[str], known: Sequence[str]) -> dict[str, str]:
    """The map's codes that differ from just one of the bundle's in case, spaces or punctuation alone."""
    alike = {code: [other for other in known if _folded(other) == _folded(code)] for code in sorted(codes - set(known))}
    return {code: found[0] for code, found in alike.items() if len(found) == 1}


def is_split(code: str, known: Sequence[str]) -> bool:
    """Whether a code such as RM/CD names several of these districts, and is not itself one, as CRMU/H may be."""
    parts = {_folded(part) for part in _BETWEEN_CODES.split(code)}
    folded = set(map(_folded, known))
    return len(parts) > 1 and parts <= folded and _folded(code) not in folded


def _folded(code: str) -> str:
    """A mark between two digits counts, since R-2.5 is not R-25."""
    return re.sub(r"[\s_#-]+(?!\d)|(?<!\d)[\s_#-]+", "", code.casefold()).replace(" ", "-")
