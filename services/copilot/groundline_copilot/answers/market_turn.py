"""One turn about businesses: fetch the aggregates for each set of filters, and have the observations ordered."""

from collections.abc import Callable

from msgspec.structs import replace

from groundline_contracts.market import (
    Circle,
    Grouping,
    Location,
    LocationsQuery,
    MarketAnalysis,
    MarketFacets,
    MarketFilters,
    MarketQuery,
)
from groundline_copilot.answers.draft import MARKET_EXAMPLES, Draft
from groundline_copilot.answers.market_summary import Observation, observations_of
from groundline_copilot.answers.ordering import order_of
from groundline_copilot.answers.writing import as_name
from groundline_copilot.client import ServiceClient
from groundline_copilot.models.chat import Chat
from groundline_copilot.models.settings import ModelError
from groundline_copilot.questions.market import MarketQuestion, describe
from groundline_jurisdictions.trades.categories import categories

_GROUPINGS: dict[str, Grouping] = {"by_city": "city", "by_state": "state", "by_name": "name"}
_ASKED = {
    "rating": "their average rating",
    "reviews": "their median reviews",
    "website": "their websites",
    "closed": "those that have closed",
    "density": "their number against population",
}


def answer_market(
    question: MarketQuestion,
    facets: MarketFacets,
    draft: Draft,
    client: ServiceClient,
    open_chat: Callable[[], Chat | None],
) -> None:
    draft.unread += question.unread
    groups = _near_the_parcel(question, draft, client)
    draft.reading += [f"businesses in {draft.memory.dataset}", *map(describe, groups)]
    draft.reading += [_ASKED.get(focus, focus.replace("_", " ")) for focus in question.focus]
    if question.listed:
        draft.reading.append((question.ranking or "their_names").replace("_", " "))
    draft.note_respellings(question.respellings)
    if facets.dataset.invented:
        draft.notices.append("These records are invented, for demonstration.")
    if draft.unread or not groups:
        draft.decline(question.advice, [*map(_as_question, question.groups[:1]), *MARKET_EXAMPLES])
        return
    draft.memory = replace(draft.memory, filters=groups[0], subject="market")
    observed = [found for filters in groups if (found := _observe(filters, question, draft, client))]
    order = _order([each for _, observations in observed for each in observations], question, draft, open_chat)
    passage = draft.passage
    if len({group.city for group in groups}) == 1 < len({group.state for group in groups}) and groups[0].city:
        passage.say("More than one state has a city of that name, so each is counted apart.")
        passage.paragraph()
    for analysis, observations in observed:
        passage.say(f"Read as: {as_name(describe(analysis.metrics.filters), 'the filters that you gave')}.")
        first = len(passage.figures)
        for observation in sorted(observations, key=lambda observation: order.index(observation.id)):
            passage.say(*observation.pieces)
        passage.figures[first:] = [replace(each, filters=analysis.metrics.filters) for each in passage.figures[first:]]
        passage.paragraph()
    tells_of_websites = "website" in passage.text.lower()
    for warning in dict.fromkeys(warning for analysis, _ in observed for warning in analysis.metrics.warnings):
        if warning not in passage.text and (tells_of_websites or "website" not in warning):
            passage.say(warning)


def _near_the_parcel(question: MarketQuestion, draft: Draft, client: ServiceClient) -> tuple[MarketFilters, ...]:
    """ "Nearby" is measured from the page's own point, or else from the parcel."""
    if question.radius is None or draft.unread:
        return question.groups
    memory, given = draft.memory, client.query.filters
    centre = (given.near.longitude, given.near.latitude) if given and given.near else None
    if centre is None and memory.jurisdiction and memory.parcel_id:
        study = client.study(memory.jurisdiction, memory.parcel_id, {})
        centre = study.site.centroid if study else None
    if centre is None:
        draft.unread.append("nearby")
        draft.passage.say("Choose a parcel to measure from.")
        return question.groups
    near = Circle(longitude=centre[0], latitude=centre[1], radius=question.radius)
    return tuple(replace(group, near=near) for group in question.groups)


def _observe(
    filters: MarketFilters, question: MarketQuestion, draft: Draft, client: ServiceClient
) -> tuple[MarketAnalysis, list[Observation]] | None:
    dataset = draft.memory.dataset
    assert dataset
    query = MarketQuery(
        dataset=dataset,
        filters=filters,
        geography=bool({"density", "by_neighbourhood"} & set(question.focus)),
        census=dataset if dataset in client.datasets("census") else None,
        group_by=next((_GROUPINGS[focus] for focus in question.focus if focus in _GROUPINGS), None),
        smallest_groups=question.fewest_first,
    )
    analysis = client.ask("analytics", query, MarketAnalysis)
    if analysis is None:
        return None
    named = None
    if question.listed:
        listing = LocationsQuery(dataset=dataset, filters=filters, limit=question.listed, ranking=question.ranking)
        named = client.ask("analytics", listing, tuple[Location, ...])
    return analysis, observations_of(analysis, question, named or ())


def _order(
    observations: list[Observation], question: MarketQuestion, draft: Draft, open_chat: Callable[[], Chat | None]
) -> list[str]:
    order = list(dict.fromkeys(observation.id for observation in observations))
    try:
        if len(order) > 1 and (chat := open_chat()):
            order, draft.by_model = order_of(chat, observations, question.focus), True
    except ModelError as error:
        draft.fallback = error.message
    return order


def _as_question(filters: MarketFilters) -> str:
    """The part of a question that was understood."""
    kind = categories()[filters.category].name.lower() if filters.category in categories() else "businesses"
    place = as_name(", ".join(filter(None, (filters.city, filters.state))))
    return f"How many {kind} are there{f' in {place}' if place else ''}?"
