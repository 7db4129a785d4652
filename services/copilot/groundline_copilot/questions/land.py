"""Read a question about a parcel as one request: topics, uses, sizes to test, and changes to assumptions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from groundline_contracts.assumptions import CATALOGUE
from groundline_copilot.grounding.amounts import find_amounts
from groundline_copilot.grounding.units import AREA, BEDROOMS, DWELLINGS, LENGTH, SPACES, STOREYS
from groundline_copilot.questions import what_ifs
from groundline_copilot.questions.changes import Change
from groundline_copilot.questions.lexicon import Lexicon, data
from groundline_copilot.questions.topics import WEAK, nearest_topics, read_topics, telling, topics, weak_topic
from groundline_copilot.questions.trades import trades
from groundline_copilot.questions.words import Token, Words, concepts_in, use

SUMMARY = ("lot", "build", "limit", "cost", "value", "returns")
MONEY_FAMILIES = frozenset({"cost", "value", "returns", "loan", "income"})
# Any beyond these are reported as unread.
_MOST_FIGURES = 30
BUY_LIST = "the buy list"
_PARCEL = (
    r"(?:parcel|lot|apn)(?: id| number| no\.?)? #?((?=[\w./-]*\d)\w(?:[\w./-]*\w)?)(?![,.]\d| ?(?:sq|%|ft|feet|acre))"
)
_ADDRESS = (
    r"(\d+[A-Za-z]? (?:(?!(?:ft|feet|foot|from|units?|stor\w+|the|on|in|at|to|of)\b)[\w'.]+ ){1,4}?"
    r"(?:st(?:reet)?|ave(?:nue)?|r(?:oa)?d|b(?:ou)?le?v(?:ar)?d|dr(?:ive)?|lane|ln|court|ct|way|place|pl|terrace))"
)
# A parcel's id or a district's code, such as K-101 or R-63.
_CODE = r"((?-i:[A-Z]{1,4})-?\d+[A-Z]?(?:-\d+)*|[a-z]{1,2}(?:-\d+)+)"
_BY_NAME = r"([a-z_]+(?:\.[a-z_]+)+)(?: ?= ?| to | is | of )(\$?-?\w(?:[\w.,]*\w)?%?)"
# What a wanted size is tested against.
_TESTED_BY = {DWELLINGS: "build", STOREYS: "the height limit", LENGTH: "the height limit", AREA: "the floor area"}
_TURNS_YES_ROUND = frozenset({"need", "variance", "special_permit", "permit", "not", "over", "why", "limit", "max"})
_ABOUT_USES = frozenset({"build", "the uses", "the permits", "rules"})


class Wanted(NamedTuple):
    """A size that is asked about, as in "can I build 5 storeys?". It is in dwellings, storeys, feet or square feet."""

    dimension: str
    number: float


@dataclass(frozen=True)
class LandQuestion:
    topics: tuple[str, ...]
    changes: tuple[Change, ...]
    # The words that name a use, such as "duplex".
    uses: tuple[str, ...]
    # A parcel's id or address, where the question gives one.
    parcel: str | None
    # Forget the conversation's earlier changes.
    reset: bool
    unread: tuple[str, ...]
    wanted: tuple[Wanted, ...] = ()
    # Categories of business, whose status is asked about.
    trades: tuple[str, ...] = ()
    # Whether it asks where the figures come from.
    asks_for_sources: bool = False
    # What to say of the words that were not read, and questions like this one that can be answered.
    advice: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    # The words that could name a figure by its label.
    label_words: str = ""
    # Whether `parcel` is a bare code, such as R-63, and whether the question begins as "what about" does.
    may_be_a_district: bool = False
    follows_on: bool = False
    # The ways to develop the lot that it names, such as "accessory".
    options: tuple[str, ...] = ()
    # False where it asks whether something is needed, limited or exceeded, as "do I need a variance?" does.
    yes_means_allowed: bool = True
    respellings: dict[str, str] = field(default_factory=dict)

    @property
    def wanted_units(self) -> int | None:
        return next((int(each.number) for each in self.wanted if each.dimension == DWELLINGS), None)

    @property
    def declined(self) -> list[str]:
        """Why each topic that was understood cannot be answered."""
        return [sentence for id in self.topics if (sentence := topics()[id].declined)]


def is_about_money(topic: str) -> bool:
    return not MONEY_FAMILIES.isdisjoint(topics()[topic].family.split())


@cache
def _lexicon() -> Lexicon:
    return Lexicon.of(data("common")["harmless"], data("common")["concepts"], data("land")["concepts"])


def read_land_question(text: str) -> LandQuestion:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        # Elsewhere "a year" is a rate's period, and no figure.
        self.words = Words(re.sub(r"\b(takes?|took) an? (year|month)\b", r"\1 1 \2", text), millions=True)
        self.changes: list[Change] = []
        self.wanted: list[Wanted] = []
        self.asked: list[str] = []
        self.refused: list[str] = []
        self.advice: list[str] = []
        self.is_supposing = False

    def read(self) -> LandQuestion:
        words = self.words
        self._read_by_name()
        parcels = words.take(_PARCEL) or words.take(_ADDRESS)
        codes = [] if parcels else words.take(_CODE)
        parcels += codes
        self.refused += [match[0] for match in parcels[1:]]
        words.scan(_lexicon(), what_ifs.labels(), trades())
        reset = use(words.tokens, "reset")
        clauses = words.clauses()
        figures = [token for token in words.tokens if token.amount][:_MOST_FIGURES]
        supposes = False
        for clause in clauses:
            # A supposition runs on through "and": "if costs rise and rents fall".
            runs_on = supposes and clause[0].text.lower() == "and" and bool(concepts_in(clause) & {"up", "down"})
            supposes = runs_on or clause[0].means("suppose")
            self._read_what_ifs(clause, figures, supposes)
        asks_for_sources = self._read_qualifiers()
        self._read_topics(clauses)
        if codes and not (self.asked or self.changes) and "ask" in concepts_in(words.tokens):
            # "What does R-63 mean?"
            self.asked.append("rules")
        uses = tuple(dict.fromkeys(filter(None, (token.value("use") for token in words.tokens))))
        self.wanted += [Wanted(DWELLINGS, int(n)) for token in words.tokens if (n := token.value("units"))]
        self._complete(uses, reset, asks_for_sources)
        named_trades = self._read_trades()
        use(words.tokens, "use", "suppose")
        unread = (*self.refused, *words.unread(WEAK))
        # A trade counts, or "the architect's cost" would be taken for the label "cost".
        named = [
            token.text
            for token in words.tokens
            if token.concepts is None or token.value("trade") or telling(concepts_in([token]))
        ]
        return LandQuestion(
            topics=tuple(dict.fromkeys(self.asked)),
            changes=tuple(self.changes),
            uses=uses,
            parcel=parcels[0][1] if parcels else None,
            reset=reset,
            unread=unread,
            wanted=tuple(self.wanted),
            trades=named_trades,
            asks_for_sources=asks_for_sources,
            advice=tuple(dict.fromkeys(self.advice)),
            suggestions=tuple(topic.example for topic in nearest_topics(words.tokens) if topic.example),
            label_words="" if self.is_supposing or figures else " of ".join(named),
            options=tuple(option for token in words.tokens if (option := token.value("option"))),
            yes_means_allowed=_TURNS_YES_ROUND.isdisjoint(concepts_in(words.tokens)),
            may_be_a_district=bool(codes),
            follows_on=any(token.means("follow", "join") for token in words.tokens[:1]),
            respellings=words.respellings,
        )

    def _read_by_name(self) -> None:
        """An assumption by its id, as in "land.price=200000"."""
        for match in self.words.take(_BY_NAME):
            amounts = find_amounts(match[2])
            is_number = len(amounts) == 1 and match[1] in CATALOGUE and CATALOGUE[match[1]].form in ("number", "whole")
            self.changes.append(Change(match[1], amounts[0] if is_number else match[2]))

    def _read_what_ifs(self, clause: list[Token], figures: Sequence[Token], supposes: bool) -> None:
        self.is_supposing |= supposes
        self.changes += what_ifs.read_switches(clause)
        own = [token for token in clause if any(token is figure for figure in figures)]
        # In "from 8% to 9%" and "7% instead of 8%", one figure is only what the other replaces.
        for token in own if len(own) > 1 else ():
            token.used = self.words.next_to(token, -1).means("before")
        own = [token for token in own if not token.used]
        for at, token in enumerate(own):
            start = own[at - 1].end if at else 0
            end = own[at + 1].start if at + 1 < len(own) else clause[-1].end
            window = [each for each in clause if start <= each.start and each.end <= end]
            if change := what_ifs.read_change(token, window, self.words):
                self.changes.append(change)
            else:
                self._read_size(token, window, supposes)
        left = telling(concepts_in(token for token in clause if not token.used))
        if supposes and left:
            self._refuse_supposition(clause, left)

    def _read_size(self, token: Token, window: Sequence[Token], supposes: bool) -> None:
        """A figure that changes no assumption may be a size to test against the rules."""
        amount, present = token.amount, concepts_in(window)
        if amount is None or amount.numeral is None or amount.numeral.number <= 0 or (amount.unit and amount.unit.per):
            return
        if amount.unit is None and "subdivide" in present:
            # The smallest lot and the ways to split it answer "can I split it in two?".
            token.used = not supposes
            use(window, "lots")
            return
        counts_dwellings = present & {"unit", "why"} or ("build" in present and token is window[-1])
        implied = DWELLINGS if counts_dwellings else None
        dimension = amount.unit.dimension if amount.unit else implied
        number = amount.numeral.number * (amount.unit.factor if amount.unit else 1)
        if supposes and (present & {"zoning", "max", "allow", "setback", "lot", "lot_area", "up", "down"}):
            return
        if (
            dimension in (SPACES, BEDROOMS)
            or present & {"setback", "width", "lot_area"}
            or (dimension == AREA and "lot" in present and "allow" not in present)
        ):
            # The topic's own figures answer these: "can I build 10 ft from the street?".
            token.used = not supposes and dimension in (SPACES, BEDROOMS, LENGTH, AREA)
            if token.used and dimension == AREA:
                self.asked.append("lot")
        elif dimension in _TESTED_BY and "up" not in present:
            token.used = True
            more = "over" in present
            self.wanted.append(Wanted(dimension, number + more))
            use(window, "bound", *(("storey", "height") if dimension in (STOREYS, LENGTH) else ()))

    def _refuse_supposition(self, clause: Sequence[Token], left: frozenset[str]) -> None:
        """A what-if that changed nothing is reported whole, and not read as a plain question."""
        if left & {"up", "down"} and "amount" not in left:
            self.advice.append("Say by how much, or to what figure.")
        elif left & {"height", "storey", "setback", "density", "far", "coverage", "variance"}:
            self.advice.append("I cannot change a zoning rule. `groundline study-lot` takes standards of your own.")
        if rest := [token for token in clause[1:] if not token.used]:
            self.refused.append(self.words.quote(rest))
        for token in clause:
            token.used = True

    def _read_qualifiers(self) -> bool:
        """ "Why" and "how sure" are topics alone. Beside a figure, they ask for its sources. Gives whether they do."""
        tokens = self.words.tokens
        asks = use(tokens, "source")
        if asks:
            use(tokens, "where")
        others = telling(concepts_in(token for token in tokens if not token.used))
        if others - {"why", "limit", "not", "up", "down", "bound", "storey", "height", "density", "size"} - {"sure"}:
            if use(tokens, "why"):
                asks = True
                use(tokens, "not")
            if use(tokens, "sure"):
                self.asked.append("sureness")
        return asks

    def _read_topics(self, clauses: Sequence[Sequence[Token]]) -> None:
        everything = concepts_in(self.words.tokens)
        idle: list[str] = []
        for clause in clauses:
            if found := read_topics(clause, everything & {"setback", "cost"}):
                self.asked += [topic.id for topic in found]
            elif not clause[0].means("suppose") and (topic := weak_topic(clause)):
                # "I want to build here" only leads up to a question.
                (self.asked if "ask" in concepts_in(clause) else idle).append(topic.id)
        if not self.asked and not self.changes:
            self.asked += idle

    def _complete(self, uses: Sequence[str], reset: bool, asks_for_sources: bool) -> None:
        """Add the topics that go without saying."""
        asked, present = self.asked, concepts_in(self.words.tokens)
        if not asked and "summary" in present:
            asked += SUMMARY
        if not self.is_supposing and not asked and "subdivide" in present:
            asked += ["the minimum lot", "the options"]
        if not asked and (self.changes or reset):
            shapes_building = any(re.search("size|storey|bedrooms|subdivide|parking", c.name) for c in self.changes)
            asked += [*(["build"] if shapes_building else []), "cost", "value", "returns"]
            if any(c.name in ("loan.all_cash", "loan.to_cost") for c in self.changes):
                asked.append("the financing")
        if not asked and asks_for_sources:
            asked.append("sureness")
        if uses and set(asked) <= {"build"} and (self.is_supposing or present & {"compare", "better"}):
            asked += ["build", "cost", "value"]
        is_conversion = any(token.value("option") == "convert" for token in self.words.tokens)
        if uses and ("a variance" in asked or is_conversion):
            # The use's status says whether it is allowed, or needs relief at all.
            asked.insert(0, "build")
        if len(uses) > 1:
            use(self.words.tokens, "better")
        storeys = next((each.number for each in self.wanted if each.dimension == STOREYS), None)
        if storeys and (self.is_supposing or any(map(is_about_money, asked))):
            self.changes.append(Change("design.storeys", storeys))
            asked += [] if asked else ["the scheme", "cost", "value", "returns"]
        tests = [_TESTED_BY[each.dimension] for each in self.wanted]
        if tests and "build" not in tests:
            # "Can I build 5 storeys?" asks about the storeys, and not for the dwellings.
            asked[:] = [topic for topic in asked if topic != "build"]
        asked[:0] = tests
        if "limit" in asked or "build" in tests:
            at = asked.index("limit") if "limit" in asked else 0
            asked[at:at] = ["build", "limit"]

    def _read_trades(self) -> tuple[str, ...]:
        """A business has a status on the lot, and no building that is sized or priced."""
        tokens = self.words.tokens
        named = tuple(dict.fromkeys(filter(None, (token.value("trade") for token in tokens))))
        if not named or concepts_in(tokens) & {"count", "nearby"}:
            return ()
        if not set(self.asked) <= _ABOUT_USES:
            self.advice.append(
                "For a kind of business I can say whether zoning allows it, and I size and price no building."
            )
            return ()
        use(tokens, "trade")
        self.asked[:] = [topic for topic in self.asked if topic == "build" and "use" in concepts_in(tokens)]
        return named
