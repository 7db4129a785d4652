"""What a dataset can be filtered by, and which of those things a text names."""

from functools import cache
from heapq import nlargest

from msgspec.structs import replace

from groundline_analytics.market.places import Neighbourhoods
from groundline_analytics.market.selection import select
from groundline_analytics.market.table import Labels, LocationTable, Rows
from groundline_contracts.market import MarketFacets, MarketFilters, Mentions
from groundline_parcels.places import place_words, search_words

_LONGEST_NAME = 6
_NO_FILTERS = MarketFilters()


def facets(
    table: LocationTable,
    filters: MarketFilters = _NO_FILTERS,
    limit: int = 500,
    neighbourhoods: Neighbourhoods | None = None,
) -> MarketFacets:
    """Each list is counted under the other filters, so that it shows what choosing from it would give."""

    @cache
    def passing(others: MarketFilters) -> Rows:
        return select(table, others, neighbourhoods).rows

    def commonest(labels: Labels, rows: Rows) -> dict[str, int]:
        return dict(nlargest(limit, labels.tally(rows)[0].items(), key=lambda item: item[1]))

    of_any_kind = passing(replace(filters, category=None))
    return MarketFacets(
        dataset=table.dataset,
        categories=table.by_category(of_any_kind),
        unmapped_categories=commonest(table.source_category, of_any_kind[table.categories.equal(None)[of_any_kind]]),
        cities=commonest(table.city, passing(replace(filters, city=None))),
        zips=commonest(table.zip, passing(replace(filters, zip=None))),
        rating_scale=table.content.rating_scale,
        states=commonest(table.state, passing(replace(filters, state=None))),
    )


def mentions(table: LocationTable, text: str, neighbourhoods: list[str]) -> Mentions:
    """However rare each is: the facets hold only the commonest."""
    words, places = search_words(text).split(), f" {place_words(text)} "
    runs = {
        " ".join(words[start : start + length]) for start in range(len(words)) for length in range(1, _LONGEST_NAME + 1)
    }
    # "McDonald" and "two Wendys" name "McDonald's" and "Wendy's".
    runs |= {f"{run}s" for run in runs} | {run.removesuffix("s") for run in runs}
    cities = [city for city, spelt in table.city_words.items() if f" {spelt} " in places]
    return Mentions(
        cities={city: table.states_of(city) for city in cities},
        neighbourhoods=tuple(name for name in neighbourhoods if f" {place_words(name)} " in places),
        names=tuple(sorted(table.names_among(runs))),
        labels=tuple(sorted(table.label_words & runs)),
    )
