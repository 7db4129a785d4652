"""Read a question about a parcel as topics, and changes to assumptions."""

import re
from collections import Counter
from dataclasses import dataclass

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.products import Product
from groundline_copilot.answers.changes import Change, Direction
from groundline_copilot.grounding.amounts import Amount, find_amounts
from groundline_copilot.grounding.units import AREA, BEDROOMS, DWELLINGS, LENGTH, MONEY, SHARE, TIME, Unit, unit_named
from groundline_copilot.questions.details import DETAILS
from groundline_copilot.questions.words import Words

# Any beyond these are reported as unread.
_MOST_FIGURES = 30
# Earlier topics take their words first.
_TOPICS = {
    "standing": r"(?:certified |official )?apprais\w+|legal advice|survey|guarantee\w*|approv\w+"
    r"|(?:a|my|building) permit",
    "sureness": r"how (?:sure|certain|confident|reliable|accurate)|confiden\w+|reliable|trust|sources?|weakest link",
    "rules": r"rules|standards|regulations|zoning|zoned?|district|(?:lot )?coverage",
    "limit": r"why(?: not| can't| cannot)?|limit\w*|binding|binds?|constrain\w*|restrict\w*|stop\w*|prevent\w*"
    r"|holding|holds|bottleneck",
    "returns": r"irr|(?:internal )?rate of return|returns?|roi|profit\w*|pencils?|pays? off|does it pay|feasib\w+"
    r"|viable|worth (?:it|doing|building)"
    r"|make money|(?:good|bad|fair) (?:deal|investment|buy|price)"
    r"|should (?:i|we) (?:buy|do|invest|go ahead)|(?:still )?works?|make sense|stacks? up|overpriced|too much"
    r"|(?:money )?(?:will|would|could|can|do) (?:i|we) (?:make|earn|lose)|lose money",
    "value": r"worth|residual|valu\w+|pay|offer|bid|break[ -]even",
    "cost": r"costs?(?: to (?:build|develop|construct))?|budget|expensive|spend",
    "lot": r"(?:lot|parcel|site)(?:'s)? (?:area|size)|(?:area|size) of|how (?:big|large)|acreage|acres"
    r"|buildable(?: area)?|envelope",
    "build": r"buil[dt]|develop|construct|units?|dwellings?|homes|fits?|allow\w*|permitted|yield|capacity|floor area"
    r"|stor(?:eys?|ies|y)|floors"
    r"|(?:highest and )?best use|uses|density|(?:good|right) (?:place|site|spot|fit|lot)|square (?:feet|footage)|sq ft",
    "summary": r"the numbers|summar\w+|overview|tell me (?:about|everything)|describe|analy[sz]\w+|study|report|explain",
}
SUMMARY = ("lot", "build", "limit", "cost", "value", "returns")
_KNOWN = (
    r"lots?|parcels?|sites?|propert(?:y|ies)|land|plot|project|scheme|building|development|construction|max(?:imum)?"
    r"|most|more"
    r"|area|size|height|big|large|right|deal|things?|spaces?|required?|appl(?:y|ies)|able|legally|expected|equity"
    r"|back|headline"
    r"|low|high|few|small|price|market|today|come|comes|breakdown|down|result|results|numbers|minimum|used"
    r"|assumed|seller|owner|compare|versus|vs|better|best|fair|tallest|really|ft|feet|gross"
)
_USES = (
    r"duplex(?:es)?|triplex(?:es)?|(?:four|quad|six)[ -]?plex(?:es)?|town ?(?:house|home)s?|row ?houses?"
    r"|apartments?|multi[ -]?family"
    r"|(?:single|two|three)[ -]family"
    r"(?: (?:house|home)s?)?|houses?|condos?|retail|shops?|offices?"
)
CUES = re.compile(
    rf"\b(?:{'|'.join(_TOPICS[t] for t in ('rules', 'returns', 'value', 'cost', 'lot'))}|buil[dt]|parcel|lot"
    r"|units|setbacks?|height|how tall|npv)\b",
    re.I,
)

_BUILDING = (
    r"(?:hard|building|construction|build) costs?|cost (?:to build|of (?:building|construction))|construction|\bcosts?"
)
# The words that name an assumption, the kind of figure that it takes, and its name. The first that fits is taken.
_ASSUMPTIONS = (
    (r"soft costs?", SHARE, "cost.soft_share"),
    (r"contingency", SHARE, "cost.contingency_share"),
    (r"developer'?s? fee", SHARE, "cost.fee_share"),
    (r"closing costs?", SHARE, "land.closing_share"),
    (r"rent growth|growth in rents?|rents? grows?", SHARE, "escalation.rent"),
    (r"(?:operating )?expenses?(?: ratio)?|operating costs?|opex", SHARE, "rental.expense_share"),
    (r"(?:exit )?cap(?:itali[sz]ation)? rates?|exit cap|\bcap\b", SHARE, "rental.exit_cap"),
    (r"vacancy(?: rate)?|vacant", SHARE, "rental.vacancy"),
    (r"loan[ -]to[ -]cost|ltc|leverage|borrow|(?<=% )(?:loan|debt|financing)(?! rate| fee)", SHARE, "loan.to_cost"),
    (r"permanent (?:loan )?(?:interest )?rate", SHARE, "permanent.rate"),
    (
        r"(?:target|required|hurdle)(?: rate| return| irr)?|(?:want|need|require)\b.*\b(?:return|irr)|return|irr",
        SHARE,
        "returns.target",
    ),
    (r"interest(?: rates?)?|loan rates?|\brates?\b", SHARE, "loan.rate"),
    (r"affordable|set[ -]aside", SHARE, "affordable.share"),
    (r"rents?(?: for)?", MONEY, "{product}.rent"),
    (
        r"(?:land|lot|parcel|site|purchase|asking)(?: (?:price|costs?))?|pa(?:y|id)|buy|bought|offer(?:ed)?"
        r"|(?:seller|owner|they)(?: \w+)? (?:wants?|asks?)|listed|(?:works?|pencils?|deal|sense)(?= at)",
        MONEY,
        "land.price",
    ),
    (r"sales? prices?|selling prices?|sells?(?: for)?|sold(?: for)?|prices", MONEY, "{product}.sale_price"),
    (r"price", MONEY, "land.price"),
    (_BUILDING, MONEY, "{product}.hard_cost"),
    (r"construction(?: time| period)?|to build", TIME, "schedule.construction_months"),
    (r"lease[ -]up", TIME, "schedule.lease_up_months"),
    (r"hold(?:ing)?(?: period)?|held", TIME, "schedule.hold_months"),
    (r"(?:unit|dwelling|apartment|home|house)s?(?: sizes?)?", AREA, "{product}.unit_size"),
    (r"(?:storey|story|floor)s?(?: heights?)?", LENGTH, "{product}.storey_height"),
    (r"(?:unit|dwelling|apartment|home|house)s?", BEDROOMS, "{product}.bedrooms"),
)
# Any other assumption is known by its label, the longest first, where no other has the same.
_HEADS = [
    (assumption.label.partition(",")[0].lower().removeprefix("the "), assumption) for assumption in CATALOGUE.values()
]
_SHARED = {head for head, count in Counter(head for head, _ in _HEADS).items() if count > 1}
_LABELS = {head: a for head, a in sorted(_HEADS, key=lambda pair: -len(pair[0])) if " " in head and head not in _SHARED}
_UP = (
    r"up|ris(?:es?|ing)|rose|increas\w+|higher|more|grows?|grew|rais\w+|jump\w*|climb\w*|longer|bigger|larger|overr\w+"
)
_DOWN = r"down|f[ae]lls?|drop\w*|decreas\w+|lower\w*|less|declin\w+|cut|reduc\w+|cheaper|shorter|smaller"
_SUPPOSING = re.compile(
    r"\b(?:if|suppos\w+|assum\w+|say|with|at|what about|how about|set|change|make|try|use|given|instead|for a"
    r"|wants?|asks?|asking|listed|price is|pay|offer)\b",
    re.I,
)
_CLAUSE_END = re.compile(r"[;?]|[.,](?= |$)|\b(?:and|but|if|with|while|then)\b", re.I)
_ADDRESS = (
    r"\d+[A-Za-z]? (?:[\w'.]+ ){1,4}?"
    r"(?:st(?:reet)?|ave(?:nue)?|r(?:oa)?d|b(?:ou)?le?v(?:ar)?d|dr(?:ive)?|lane|ln|court|ct|way|place|pl|terrace)"
)


@dataclass(frozen=True)
class LandQuestion:
    topics: tuple[str, ...]
    changes: tuple[Change, ...]
    # The words that name a use, such as "duplex".
    uses: tuple[str, ...]
    # A parcel's id or address, where the question gives one.
    parcel: str | None
    # A count of dwellings that is asked about, as in "can I build 12 units?".
    wanted_units: int | None
    # Forget the conversation's earlier changes.
    reset: bool
    unread: tuple[str, ...]


def read_land_question(text: str) -> LandQuestion:
    # In a question about land, "1.2m" is millions far more often than metres.
    words = Words(re.sub(r"(?<=\d)m\b", "M", text))
    reset = words.has(r"reset|start (?:over|again)|back to (?:the )?(?:defaults?|baseline)")
    changes = _by_exact_name(words)
    named = [
        *words.take(r"(?:parcel|lot|apn)(?: id)? #?((?=[\w./-]*\d)\w(?:[\w./-]*\w)?)(?![,.]\d| ?(?:sq|%|ft|acre))")
    ]
    named += words.take(f"({_ADDRESS})") if not named else ()
    words.refused += [match[0] for match in named[1:]]
    wanted = None
    for amount in find_amounts(words.left)[:_MOST_FIGURES]:
        if amount.unit and amount.unit.dimension == DWELLINGS and amount.numeral and wanted is None:
            wanted = int(amount.numeral.number)
            words.cross_off(amount.start, amount.number_end)
        elif change := _change(amount, words):
            changes.append(change)
    _refuse_other_what_ifs(words)
    words.refuse(
        r"(?:per|for each|an?(?= sq)) (?:sq(?:uare)?\.? ?f(?:oo|ee)?t|unit|dwelling|door|home|apartment|acre|month)"
    )
    details = [name for name, detail in DETAILS.items() if words.has(detail.words)]
    uses = tuple(match[0] for match in words.take(_USES))
    asked = [topic for topic, pattern in _TOPICS.items() if words.has(pattern)]
    # A narrow question's own verb, as in "how tall can I build", asks for nothing more.
    if details and wanted is None and not re.search(r"\band\b|[,;?] ?\w", text):
        asked = [topic for topic in asked if topic in ("standing", "sureness")]
    if asked == ["summary"]:
        asked += SUMMARY
    if (uses or wanted is not None) and not (asked or details):
        asked += ["build", "cost", "value"] if len(uses) > 1 else ["build"]
    if "limit" in asked or wanted is not None:
        asked += ["build", "limit"]
    if changes or reset:
        asked += ["cost", "value", "returns"]
        asked += ["build"] * any(
            "size" in c.name or "storey" in c.name or "bedrooms" in c.name or "subdivide" in c.name for c in changes
        )
    topics = tuple(topic for topic in ("standing", "lot", "rules", *SUMMARY[1:], "sureness") if topic in asked)
    return LandQuestion(
        (*topics, *details), tuple(changes), uses, named[0][1] if named else None, wanted, reset, words.unread(_KNOWN)
    )


def _by_exact_name(words: Words) -> list[Change]:
    """`land.price=200000`, or "set loan.rate to 7%"."""
    found = []
    for match in words.take(r"([a-z_]+(?:\.[a-z_]+)+) ?(?:=|to |is |were |was |of ) ?(-?\$?[\w.,-]*[\w%])"):
        amounts = find_amounts(match[2])
        found.append(Change(match[1].lower(), amounts[0] if amounts and amounts[0].unit else match[2]))
    return found


def _clause(text: str, start: int, end: int) -> tuple[int, int]:
    before = [match.end() for match in _CLAUSE_END.finditer(text, 0, start)]
    after = _CLAUSE_END.search(text, end)
    return before[-1] if before else 0, after.start() if after else len(text)


def _change(amount: Amount, words: Words) -> Change | None:
    start, end = _clause(words.left, amount.start, amount.end)
    if amount.end_of_range == "low" and words.left[: amount.start].lower().endswith("from "):
        words.cross_off(amount.start, amount.end)
        return None
    if amount.end_of_range and "from" not in words.left[start:end].lower():
        return None
    before, after = words.left[start : amount.start], words.left[amount.end : end]
    moved = re.search(rf"\b(?:({_UP})|{_DOWN})\b", f"{before} {after[:12]}", re.I)
    direction: Direction = "to" if not moved or re.search(r"\bto \W*$", before) else "up" if moved[1] else "down"
    if (
        amount.numeral
        and amount.unit == Unit(SHARE, 0.01)
        and (down := re.match(r" (?:down|equity)\b(?! irr| return)", after))
        and re.search(r"\b(?:put|with|have|bring)\b", before)
    ):
        words.cross_off(amount.start, amount.end + down.end())
        return Change("loan.to_cost", round(1 - amount.numeral.number / 100, 10))
    supposed = _SUPPOSING.search(words.whole[: amount.end]) or re.match(r" (?:an? )?(?:fair|good) price", after)
    if not (moved or supposed) or re.search(r"\b(?:instead of|than|not) $", before):
        return None
    if amount.unit and amount.unit.dimension == "ratio" and amount.numeral and words.left[amount.start].isalpha():
        amount = Amount(
            amount.start, amount.end, amount.numeral._replace(number=amount.numeral.number - 1), Unit(SHARE)
        )
        direction = "up"
    found = _assumption(amount, direction, words.left[:end], start)
    if found is None:
        return None
    name, named_at = found
    products = [product for product in Product if re.search(rf"\b{product}s?\b", words.whole[start:end], re.I)]
    for span in (named_at, (amount.start, amount.end)):
        words.cross_off(*span)
    for match in re.finditer(rf"\b(?:{_UP}|{_DOWN}|costs?|takes?|took|points?)\b", words.left[start:end], re.I):
        words.cross_off(start + match.start(), start + match.end())
    return Change(name.replace("{product}", products[0]) if products else name, amount, direction)


def _assumption(amount: Amount, direction: Direction, text: str, start: int) -> tuple[str, tuple[int, int]] | None:
    """The assumption that a clause names, and where its words are."""
    dimension = amount.unit.dimension if amount.unit else None
    relative = dimension == SHARE and direction != "to"
    rate = amount.unit and "sq ft" in amount.unit.per
    for label, assumption in _LABELS.items():
        if (at := text.lower().find(label, start)) >= 0 and unit_named(assumption.unit).dimension == dimension:
            return assumption.name, (at, at + len(label))
    found = []
    for pattern, wanted, name in _ASSUMPTIONS:
        fits = dimension in (wanted, None) or (relative and wanted != SHARE)
        match = re.compile(rf"\b(?:{pattern})\b", re.I).search(text, start) if fits else None
        if match and not (rate and pattern == "price"):
            found.append(("cost.location_factor" if relative and pattern == _BUILDING else name, match.span()))
    # A figure with no unit could be anything, so it goes with the nearest words.
    return min(found, key=lambda named: 0 if dimension else abs(amount.start - named[1][1]), default=None)


def _refuse_other_what_ifs(words: Words) -> None:
    """A supposition with a figure that changed nothing is reported whole, and not read as a plain question."""
    words.refuse(rf"(?<=if )(?:the )?(?:\w+ ){{1,3}}?(?:{_UP}|{_DOWN})(?= ?[?.,]|$)")
    for amount in find_amounts(words.left)[:_MOST_FIGURES]:
        start, end = _clause(words.left, amount.start, amount.end)
        if (
            re.search(r"\b(?:if|suppos\w+|assum\w+)\b", words.whole[: amount.start], re.I)
            and "\0" not in words.left[start:end]
        ):
            words.refused.append(words.whole[start:end].strip())
            words.cross_off(start, end)
