"""One turn about businesses: read the question as filters, fetch the aggregates, and have them ordered."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from groundline_contracts.copilot import AskQuery
from groundline_contracts.market import FacetsQuery, MarketAnalysis, MarketFacets, MarketQuery
from groundline_copilot.answers.draft import MARKET_HELP, Draft
from groundline_copilot.answers.market_summary import observations_of
from groundline_copilot.answers.writing import as_name
from groundline_copilot.client import ServiceClient
from groundline_copilot.models.chat import Chat
from groundline_copilot.models.ordering import order_of
from groundline_copilot.models.settings import ModelError
from groundline_copilot.questions.market import describe, read_market_question

# For what is often asked and is not read here.
_POINTERS = {
    r"saturat|room for|underserved|crowded|per capita|density|opportunit|(?:where|should) .*\bopen": (
        "Counts alone do not measure demand. `groundline market --geography` sets them against population and area."
    ),
    r"^\W*(?:list|name)\b|\b(?:best|worst|top|highest|lowest)\b": "I count locations, and do not name or rank them.",
    r"\bclosed\b": "Closed locations are left out of every count.",
}


def answer_market(query: AskQuery, draft: Draft, client: ServiceClient, open_chat: Callable[[], Chat | None]) -> None:
    dataset, passage = draft.memory.dataset, draft.passage
    assert dataset
    facets = client.ask("analytics", FacetsQuery(dataset=dataset), MarketFacets)
    if facets is None:
        return
    question = read_market_question(query.text, facets, draft.memory.filters, query.filters)
    draft.unread += question.unread
    draft.own_up()
    for words, pointer in _POINTERS.items():
        if re.search(words, query.text, re.I):
            passage.say(pointer)
            passage.paragraph()
    if not question.groups:
        passage.say(MARKET_HELP)
        return
    draft.memory = replace(draft.memory, filters=question.groups[0], subject="market")
    draft.reading += [f"businesses in {dataset}", *map(describe, question.groups)]
    replies = [
        client.ask("analytics", MarketQuery(dataset=dataset, filters=f), MarketAnalysis) for f in question.groups
    ]
    groups = [(analysis, observations_of(analysis, question.focus)) for analysis in replies if analysis]
    everything = [observation for _, observations in groups for observation in observations]
    order = list(dict.fromkeys(observation.id for observation in everything))
    try:
        if len(order) > 1 and (chat := open_chat()):
            order, draft.by_model = order_of(chat, everything, question.focus), True
    except ModelError as error:
        draft.fallback = error.message
    for analysis, observations in groups:
        passage.say(f"Read as: {as_name(describe(analysis.metrics.filters), 'the filters that you gave')}.")
        first = len(passage.figures)
        for observation in sorted(observations, key=lambda observation: order.index(observation.id)):
            passage.say(*observation.pieces)
        passage.figures[first:] = [replace(each, filters=analysis.metrics.filters) for each in passage.figures[first:]]
        passage.paragraph()
    for warning in dict.fromkeys(warning for analysis, _ in groups for warning in analysis.metrics.warnings):
        passage.say(warning)
    if facets.dataset.invented:
        draft.notices.append("These records are invented, for demonstration.")
