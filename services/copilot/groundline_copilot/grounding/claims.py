"""Claims that no answer may make: to be an appraisal, legal advice, a survey, an approval, or a guaranteed return.

A claim is let through where it is denied, supposed, or only named as something to go and get.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundline_copilot.grounding.claim_words import APPROVAL, CUES, GUARANTEE, PATTERNS, Pattern


class Claim(NamedTuple):
    start: int
    end: int
    kind: str


_SUBJECT = (
    r"(?:it|this|that|these|they|we|i|you|there|(?:the|your|our|my|its|this) (?:\w+ ){0,2}?\w+|returns?|profits?)"
)
_FINITE = (
    r"(?:'s|'re|'ll|'ve| (?:is|are|was|will|can|has|have|am|may|constitutes?|serves?|counts?|provides?|gives?"
    r"|guarantees?|certify|approves?))\b"
)
# After one of these, "this is" goes on the same clause, and stays under its negation.
_BRIDGES = ("that", "say", "saying", "mean", "think", "claim", "imply", "assume", "suggest", "promise", "guarantee")
_NO_BRIDGE = "".join(
    f"(?<!{word})" for word in (*_BRIDGES, "if", "whether", "which", "nor", " of", " in", " on", "about")
)
_BOUNDARY = re.compile(
    r"[.!?]+(?:\s|$)|[;:\n—()]| - |\b(?:(?<!choice )but|however|yet|though|although|because|since|instead(?! of)|rather(?! than)"
    r"|so|therefore|whereas|(?<!in )which)\b"
    rf"|(?:(?<!assured),|\band\b) (?=(?:(?:and|then|now) )?(?:{_SUBJECT}(?: \w+ly)?{_FINITE}|(?:consider|treat|use|take) (?:it"
    r"|this)|is\b|are\b))"
    r"|(?:(?<=guess)|(?<=estimate)|(?<=projection)),(?= an? (?![^.]*\bn?or\b))"
    r"|,(?= (?:guaranteed|just|only)\b)|\band (?=guaranteed)"
    rf"|(?= (?:this|it)(?: is|'s) ){_NO_BRIDGE} ",
    re.I,
)
_NOT_A_DENIAL = re.compile(
    r"(?:not|n't) (?:\w+ )?(?:just|only|merely|simply|worry|exaggerating|kidding|joking|lying|hesitate|forget)"
    r"|(?:no|without(?: a| any)?|beyond) (?:doubt|secret|exaggeration|other|question|mistake|worries|wonder|problem)"
    r"|(?:nothing|no) (?:less than|short of|but|other than)|^\W*no,|\bnot [^,]* (?=guaranteed\W*$)(?<=ly, )"
    r"|\b(?:with(?:out| no)|no) (?:\w+ ){1,2}(?:needed|required)|^\W*with(?:out| no) [^,]*,|, not [^,]*,"
    r"|whether or not|when i say",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:not|no|never|cannot|nothing|none|nobody|without|hardly|unable|rather than|instead of|far from|unlike"
    r"|short of"
    r"|deny|denie[ds]|disputes?|doubts?|false|untrue|wrong to|unwise to|unsafe to|mistake to|different from"
    r"|differs? from|un(?=-)|non(?=-))\b|n't\b",
    re.I,
)
_NEITHER = re.compile(r"\b(?:neither|nor)\b", re.I)
_DENIED_AFTER = re.compile(
    r"(?: (?!and\b|that\b|you\b)[\w-]+){0,3}? (?:(?:is|are|was|has|have|can|will|does|do)(?: not|n't| never)(?! (?:just"
    r"|only|merely|in doubt|a problem|an issue))"
    r"|cannot|can't|won't|(?:is|are) (?:outside|beyond|impossible|unavailable|something|another|a separate|separate"
    r"|still|needed|required|advisable|recommended|up to)"
    r"|(?:would|may|might|should|must|could|will) (?:still )?(?:be (?:needed|required|obtained|necessary|wise)"
    r"|differ|show|confirm|settle|come|give|tell|find|change)"
    r"|(?:can )?(?:requires?|needs?|comes? from|confirms?|rests? with))\b|\? (?:no|not)\b| (?:of )?nothing\b| no\b",
    re.I,
)
_SUPPOSED = re.compile(
    r"\b(?:if|whether|unless|until|once|before|when|after|assum\w+|suppos\w+|depends?|pending|subject to)\b[^,]*$", re.I
)
_REFERRED = re.compile(
    r"\b(?:need\w*|requir\w+|obtain\w*|order|hire|consult\w*|seek|ask|commission|apply|request|recommend\w*"
    r"|confirm\w*|verif\w+|check\w*"
    r"|contact|see|talk|speak|want|engage|retain|arrange|pay for|budget|get(?:ting)?|only (?:an?|the|your)|may|might"
    r"|could)\b|^\W*for\b",
    re.I,
)
_IS_ONE = re.compile(
    r"(?:\b(?:is|are|am|constitutes?|represents?|amounts? to|equals?|(?:serves?|counts?|acts?|qualif\w+|stands?"
    r"|functions?|doubles?|works?) as"
    r"|(?:consider|treat|use|take|accept|think of|view|read|count|show|cite"
    r"|regard|submit|present|rely on|file)\w* (?:(?:it|this|these|them|the|my"
    r"|our)\b ?(?:\w+ )?(?:to \w+ \w+ )?)?as"
    r"|(?:consider|call) (?:it|this)(?: \w+)?|(?:i|we|this|it)(?: \w+){0,2} (?:provide|give|offer|issue|grant"
    r"|deliver)\w*(?: you)?(?: with)?"
    r"|as good as|equivalent (?:to|of)|replaces?|in (?:place|lieu) of|substitutes? for|same as)|'s)"
    r" (?:(?:not )?(?:just|only|merely) [^,]{1,40} but )?(?:(?:\w+ly|also|now|indeed|in (?:fact|effect)"
    r"|nothing (?:less than|short of|but)|both) )*"
    r"(?:(?:an?|the|your|our|my) )?(?:(?!(?:to|for|of|by|on|in|with|from|and|or|under|before|without|what|that|no"
    r"|need\w*|requir\w+|pending|special|conditional)\b)[\w-]+ ){0,3}$"
    r"|\b(?:this|my|our) (?:(?!(?:needs?|requires?|district|zone|zoning|lot|use|parcel)\b)\w+ )?$"
    r"|^\W*(?:also )?(?:an?|your) (?:\w+ )?$",
    re.I,
)
_OPENS = re.compile(r"\W*(?:also )?(?:an?|your) (?:\w+ )?", re.I)
_SELF = re.compile(
    r"\b(?:this|these|it|i|we|my|our|here|you have|report|study|analysis|answer|figures?|groundline)\b", re.I
)
_TOPIC = re.compile(
    r"[ -](?:fees?|costs?|process|office|applications?|risk|question|matter|requirements?|data|status|timeline|use)\b",
    re.I,
)
_NEXT_STEP = re.compile(r"\b(?:step|next|missing|needed|need|remains?|hurdle|there)\b", re.I)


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
