"""One turn about opening a business: the requirements engine's items, in its own words."""

from collections.abc import Mapping, Sequence

from groundline_contracts.base import Scalar
from groundline_contracts.requirements import Requirement, RequirementPlacesQuery, Requirements, RequirementsQuery
from groundline_copilot.answers.draft import OPENING_EXAMPLES, Draft
from groundline_copilot.answers.writing import Passage
from groundline_copilot.client import ServiceClient
from groundline_copilot.questions.lexicon import forms
from groundline_copilot.questions.opening import OpeningQuestion, Places, read_opening_question
from groundline_parcels.places import search_words

_HEADINGS = {"required": "Required", "likely_required": "Likely required", "may_apply": "May apply, so verify"}
_MOST_DETAILED = 8


def answer_opening(text: str, draft: Draft, client: ServiceClient) -> None:
    places = client.ask("analytics", RequirementPlacesQuery(), dict[str, dict[str, dict[str, Scalar]]])
    if not places:
        return
    question = read_opening_question(text, places)
    bundle = question.bundle or next(iter(places))
    place, implied = (question.place, {}) if question.place else _usual_place(bundle, places, question)
    query = RequirementsQuery(bundle=bundle, answers={**implied, **question.answers})
    found = client.ask("analytics", query, Requirements)
    if found is None:
        return
    items = [item for item in found.items if item.basis != "advice"]
    named = {run: [item for item in items if _names(run, item)] for run in question.unread}
    draft.unread += [run for run, matching in named.items() if not matching]
    named |= {words: [item for item in items if _names(words, item)] for words in question.items}
    draft.reading += [f"what opening a business takes in {place or found.name}"]
    draft.reading += [f"{name} = {_in_words(answer)}" for name, answer in found.answers.items()]
    covers = f"The only rules for opening a business that Groundline holds are for {found.name}."
    if draft.unread:
        draft.decline([covers], OPENING_EXAMPLES)
        return
    passage = draft.passage
    if implied:
        passage.say(f"{covers} You name no place, so this is for {place}, inside its limits, and for nowhere else.")
    elif place is None:
        passage.say(f"{covers} This list is for there, and for nowhere else.")
    elif found.answers.get("inside_city_limits") is True:
        passage.say(f"I take {question.place} to mean inside the city limits, which a postal address does not settle.")
    for caution in found.cautions:
        passage.say(caution)
        passage.hints += found.hints.get(caution, ())
    if question.asks_for_fees:
        passage.say("The rules hold no table of fees or waiting times: ask the agency.")
    for words, matching in named.items():
        if not matching:
            passage.say(f"On these answers, nothing on the list is about “{words}”.")
    passage.paragraph()
    chosen = [item for item in items if _is_about(item, question) or any(item in each for each in named.values())]
    # What the question's own words settle comes before what waits on other answers.
    chosen.sort(key=lambda item: (item.covered, len(item.needs)))
    others = [item for item in items if item not in chosen]
    _write(passage, chosen, others if question.wants_all or not chosen else [])
    passage.say(
        f"`groundline requirements {found.bundle} --ask` gives each item's source, and asks what can change the list."
    )
    draft.notices += [notice for notice in found.notices if notice not in found.cautions]


def _usual_place(bundle: str, places: Places, question: OpeningQuestion) -> tuple[str | None, Mapping[str, Scalar]]:
    """The town that the bundle is named for, and its answers. With no place, the engine lists no local rule."""
    for name, implied in places[bundle].items():
        if search_words(bundle).startswith(search_words(name)) and implied.keys().isdisjoint(question.answers):
            return name, implied
    return None, {}


def _in_words(answer: Scalar) -> str:
    return {True: "yes", False: "no"}[answer] if isinstance(answer, bool) else str(answer)


def _names(words: str, item: Requirement) -> bool:
    """Whether every one of the words is in the item's title, as "EIN" and "sales tax" are."""
    title = {form for word in search_words(item.title).split() for form in forms(word)}
    return all(title.intersection(forms(word)) for word in search_words(words).split())


def _is_about(item: Requirement, question: OpeningQuestion) -> bool:
    return any(name in item.condition for name in question.about)


def _write(passage: Passage, detailed: Sequence[Requirement], others: Sequence[Requirement]) -> None:
    for item in detailed[:_MOST_DETAILED]:
        source = f" {item.source_url}" if item.source_url else ""
        passage.say(f"- {item.title} ({item.status.replace('_', ' ')}). {item.action} {item.agency}.{source}")
        passage.paragraph()
    rest = [*detailed[_MOST_DETAILED:], *others]
    groups = {"Not covered, so verify": [item for item in rest if not item.covered]}
    groups |= {words: [i for i in rest if i.covered and i.status == status] for status, words in _HEADINGS.items()}
    for heading, items in groups.items():
        if items:
            passage.say(f"{heading}: {'; '.join(item.title.removeprefix('Not covered: ') for item in items)}.")
            passage.paragraph()
