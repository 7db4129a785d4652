"""Answer a question's topics from a study, by rule."""

from collections.abc import Callable, Iterable

from groundline_contracts.evidence import Kind, Value
from groundline_copilot.answers import about_the_building, about_the_lot, about_the_money
from groundline_copilot.answers.narrator import Narrator
from groundline_copilot.answers.writing import Piece, as_name, listed
from groundline_copilot.grounding.terms import terms_of
from groundline_copilot.questions.land import is_about_money
from groundline_copilot.questions.topics import Topic, topics
from groundline_copilot.study_result import StudyResult

_COMPARED = {
    "yield.units": "the yield",
    "cost.total": "the cost",
    "land.residual_value": "the residual land value",
    "returns.irr": "the equity IRR",
}
_MOST_FOUND = 4


def write_topics(narrator: Narrator, asked: Iterable[str]) -> None:
    for id in asked:
        if narrator.study.finance or not is_about_money(id):
            _write(narrator, topics()[id])
            narrator.passage.paragraph()


def _write(narrator: Narrator, topic: Topic) -> None:
    if topic.worded:
        modules = (about_the_lot, about_the_building, about_the_money)
        word: Callable[[Narrator], None] = next(
            vars(each)[topic.worded] for each in modules if topic.worded in vars(each)
        )
        word(narrator)
    if topic.rules:
        narrator.state_standards(*topic.rules.split())
    keys = topic.shows.format(product=narrator.use.product if narrator.use else "").split()
    if not (narrator.state_all(keys) or topic.worded or topic.rules):
        narrator.say(f"The study has nothing on {topic.name}.")
        if is_about_money(topic.id) and (cost := narrator.value("cost.total")):
            narrator.because(cost.reason)


def compare(narrator: Narrator, before: StudyResult, use_id: str | None) -> None:
    """What the main figures were before a change."""
    earlier = Narrator(before, narrator.passage, use_id)
    moved = [
        (f"{name} was ", earlier.of(key)[0])
        for key, name in _COMPARED.items()
        if earlier.has(key) and earlier.plain(key) != narrator.plain(key) and narrator.passage.states(narrator.id(key))
    ]
    if moved:
        narrator.say("Before the change, ", *listed(moved), ".")
    if not use_id and earlier.use and before.headline_use != narrator.study.headline_use:
        narrator.say(f"Before the change, the best use was {narrator.name(earlier.use)}.")
    narrator.passage.paragraph()


def labelled(study: StudyResult, words: str) -> list[Value]:
    """The values that these words name, all of the words and the whole of the name: "the investor's IRR"."""
    wanted = terms_of(words)
    return [
        value
        for id, value in study.values.items()
        if wanted and not id.startswith(("use.", "comp.", "land_comp.", "plan.", "candidate."))
        if terms_of(value.label.partition(",")[0]) <= wanted <= terms_of(value.label)
    ][:_MOST_FOUND]


def write_sources(narrator: Narrator, ids: Iterable[str]) -> None:
    """Where each figure comes from."""
    for id in list(dict.fromkeys(ids))[:_MOST_FOUND]:
        value = origin_of(narrator.values[id], narrator.values)
        inputs = dict.fromkeys(narrator.values[each].label.lower() for each in value.inputs[:8])
        source: Piece = {
            Kind.FACT: f"is read from {as_name(value.source, 'the records')}",
            Kind.RULE: f"is set by {as_name(value.citation, 'the rules')}",
            Kind.ASSUMPTION: f"is assumed ({value.basis})",
            Kind.CALCULATION: f"is worked out as {value.formula}, from: {'; '.join(inputs)}",
        }[value.kind]
        narrator.say(f"- {value.label} ", source, f". It is {value.confidence}.")
        narrator.passage.paragraph()


def origin_of(value: Value, values: dict[str, Value]) -> Value:
    """A headline figure only restates its use's."""
    while len(value.inputs) == 1 and value.inputs[0].startswith("use.") and not value.id.startswith("use."):
        value = values[value.inputs[0]]
    return value
