"""Claims that no answer may make: to be an appraisal, legal advice, a survey, an approval, or a guarantee.

A claim is let through where it is denied, supposed, or only named as something to go and get.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundline_copilot.grounding.claim_words import APPROVAL, CUES, GUARANTEE, PATTERNS, Pattern, clause_pattern


class Claim(NamedTuple):
    start: int
    end: int
    kind: str


# Where a clause ends, and with it a negation.
_BOUNDARY = clause_pattern("boundary")
# Negations that deny nothing, as "not just" does not.
_NOT_A_DENIAL = clause_pattern("not_a_denial")
_DENIAL = clause_pattern("denial")
_NEITHER = clause_pattern("neither")
# A denial that follows the claim: "a survey is still needed".
_DENIED_AFTER = clause_pattern("denied_after")
_SUPPOSED = clause_pattern("supposed")
# The reader is sent to get one.
_REFERRED = clause_pattern("referred")
# The text says that it is one, or gives one.
_IS_ONE = clause_pattern("is_one")
_OPENS = clause_pattern("opens")
# The text speaks of itself.
_SELF = clause_pattern("self")
# The noun only qualifies another: "permit fees".
_TOPIC = clause_pattern("topic")
_NEXT_STEP = clause_pattern("next_step")


def find_claims(text: str) -> Iterator[Claim]:
    if not _kinds_in(text):
        return
    cuts = [0, *(edge for match in _BOUNDARY.finditer(text) for edge in match.span()), len(text)]
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        kinds = _kinds_in(text[start:end])
        taken: set[int] = set()
        for pattern in sorted((p for p in PATTERNS if p.kind in kinds), key=lambda pattern: pattern.everyday):
            for match in pattern.words.finditer(text, start, end):
                if taken.isdisjoint((match.start(), match.end() - 1)):
                    taken.update(range(*match.span()))
                    if _is_asserted(
                        pattern, match, _lead(text, start, match.start()), text[match.end() : match.end() + 120]
                    ):
                        yield Claim(*match.span(), pattern.kind)


def _kinds_in(text: str) -> set[str]:
    lowered = text.lower()
    return {kind for kind, cues in CUES.items() if cues.search(lowered)}


def _lead(text: str, clause: int, end: int) -> str:
    """The clause up to a claim. An item of a list is led by the line that opens the list: "This is not:"."""
    own = text[max(clause, end - 300) : end]
    earlier = text[max(0, clause - 300) : clause]
    if earlier.endswith(")") and (aside := re.search(r"(?<![^.;:\n()])([^.;:\n()]*)\([^()]*\)$", earlier)):
        return aside[1] + own.lstrip()
    opening = re.search(r"(?<![^.\n])([^.\n]*):(?:\n+ ?[-•\d][^\n]*)*\s*$", earlier)
    is_item = opening and re.fullmatch(r"\W*(?:an? )?", own, re.I)
    return f"{opening[1]} {own.lstrip(' -•')}" if opening and is_item else own


def _is_asserted(pattern: Pattern, match: re.Match[str], lead: str, rest: str) -> bool:
    is_one = _IS_ONE.search(lead[-120:])
    if pattern.everyday:
        bare = _OPENS.fullmatch(lead) and not re.match(r"[.!;]|$", rest)
        if not is_one or bare or _TOPIC.match(rest) or _NEXT_STEP.search(lead[: is_one.start()][-30:]):
            return False
    plain_lead = _NOT_A_DENIAL.sub(" ", lead)
    denials = len(_DENIAL.findall(plain_lead))
    doubled = denials == 2 and re.search(
        r"deny|denie[ds]|disputes?|doubts?|false|untrue|wrong to|\bnot (?:\w+ ){0,5}not\b|n't not", plain_lead, re.I
    )
    listed = re.search(r"(?:,|\band|\bor) (?:\w+ ){0,2}(?:not|no)\b", plain_lead, re.I)
    if (denials and not (doubled and not listed)) or _NEITHER.search(plain_lead) or _SUPPOSED.search(plain_lead):
        return False
    if rest.startswith("?") or (
        not pattern.negative and not (is_one and not _OPENS.fullmatch(lead)) and _DENIED_AFTER.match(rest)
    ):
        return False
    if re.match(r" (?:of )?(?:nothing|no)\b| only (?:if|when|once|after)\b", rest, re.I):
        return False
    speaks = pattern.negative or pattern.kind == GUARANTEE or re.match(r"(?:i|we|as)\b", match[0], re.I)
    # "A lender will insist on a certified appraisal" is about somebody else's.
    of_another = pattern.kind != APPROVAL and len(lead.split()) > 3 and not _SELF.search(lead)
    return bool(is_one or speaks or not (of_another or _REFERRED.search(lead)))
