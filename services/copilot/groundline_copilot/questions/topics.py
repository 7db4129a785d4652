"""The grammar of what is asked about a parcel: each clause's concepts are used up by the topics of `topics.toml`."""

from collections.abc import Iterator, Sequence
from functools import cache

import msgspec

from groundline_copilot.questions.lexicon import Concepts, data
from groundline_copilot.questions.words import JOIN, STOP, Token, concepts_in, use

WEAK = frozenset(data("land")["weak"].split())
# These may stand with any topic. They are read apart, or they say how to answer and not what.
_QUALIFIERS = frozenset({"use", "units", "flat", "trade", "finer", "suppose", STOP, JOIN})


class Topic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    asked_by: str
    title: str = ""
    family: str = ""
    absorbs: str = ""
    # Beside another topic in its clause it asks nothing more: "any height limit to worry about?".
    gives_way: bool = False
    # Its figures are those of `study --decisions`, which take longer.
    needs_decisions: bool = False
    example: str | None = None
    shows: str = ""
    rules: str = ""
    worded: str | None = None
    declined: str | None = None

    @property
    def name(self) -> str:
        return self.title or self.id


@cache
def topics() -> dict[str, Topic]:
    return {id: msgspec.convert(entry | {"id": id}, Topic) for id, entry in data("topics").items()}


def concept_sets(listed: str) -> list[Concepts]:
    return [frozenset(each.split()) for each in listed.split(",") if each.strip()]


@cache
def _rules() -> list[tuple[Concepts, Topic]]:
    return [(concepts, topic) for topic in topics().values() for concepts in concept_sets(topic.asked_by)]


def telling(concepts: set[str] | Concepts) -> Concepts:
    """The concepts that must be used."""
    return frozenset(concepts - WEAK - _QUALIFIERS)


def _best(present: set[str], must_tell: bool) -> tuple[Concepts, Topic] | None:
    fitting = [rule for rule in _rules() if rule[0] <= present and bool(telling(rule[0])) == must_tell]

    def reach(rule: tuple[Concepts, Topic]) -> tuple[int, int, int]:
        concepts, topic = rule
        return len(telling(concepts | (present & set(topic.absorbs.split())))), len(telling(concepts)), len(concepts)

    return max(fitting, key=reach, default=None)


def _matches(present: set[str]) -> Iterator[tuple[Concepts, Topic]]:
    """The topics that some concepts ask for, and the concepts that each uses up."""
    present = set(present)
    while rule := _best(present, must_tell=True):
        taken = telling(rule[0] | (present & set(rule[1].absorbs.split())))
        present -= taken
        yield taken, rule[1]


def read_topics(clause: Sequence[Token], borrowed: set[str]) -> list[Topic]:
    """The clause's topics, with its tokens used up. `borrowed` concepts may complete one: "front and rear setbacks"."""
    present = concepts_in(token for token in clause if not token.used)
    found = list(_matches(present))
    if left := telling(present).difference(*(taken for taken, _ in found)):
        found += [(taken, topic) for taken, topic in _matches(set(left) | borrowed) if taken & left]
    asked = [topic for _, topic in found if not topic.gives_way] or [topic for _, topic in found]
    if any(topic.declined for topic in asked) or _are_akin(asked):
        use(clause, *frozenset().union(*(taken for taken, _ in found)))
        return asked
    return []


def weak_topic(clause: Sequence[Token]) -> Topic | None:
    """What a clause asks whose words are all weak, as "what can I build" are."""
    rule = _best(concepts_in(token for token in clause if not token.used), must_tell=False)
    return rule[1] if rule else None


def nearest_topics(tokens: Sequence[Token]) -> list[Topic]:
    """What the words that were understood would ask for, each on its own."""
    rules = (_best(concepts_in([token]), must_tell) for must_tell in (True, False) for token in tokens)
    return list(dict.fromkeys(rule[1] for rule in rules if rule))


def _are_akin(asked: Sequence[Topic]) -> bool:
    distinct = set(asked)
    return len(distinct) < 2 or bool(set.intersection(*(set(topic.family.split()) for topic in distinct)))
