"""The observations that answer a question about businesses. Their words are ours, whoever orders them."""

from collections.abc import Sequence
from typing import NamedTuple

from groundline_contracts.market import UNKNOWN, MarketAnalysis
from groundline_copilot.answers.writing import Figures, Piece, as_name, listed
from groundline_jurisdictions.trades.categories import categories

_MOST_LISTED = 8


class Observation(NamedTuple):
    id: str
    pieces: Sequence[Piece]
    # All that a model is shown of it: numbers, and no text from the dataset.
    aggregates: dict[str, float | None]


def observations_of(analysis: MarketAnalysis, focus: Sequence[str]) -> list[Observation]:
    """The count, then what was asked for, then the rest."""
    metrics = analysis.metrics
    figures = Figures(analysis.values, None, metrics.dataset_sha256)

    def count(id: str) -> Piece:
        return figures.of(f"market.{id}", unit="")

    found = [Observation("count", ["Matching locations: ", count("count"), "."], {"locations": metrics.count})]
    if not metrics.count:
        caveat = " A location whose website is not on record counts as unknown, and not as having none."
        return [found[0]._replace(pieces=[*found[0].pieces, caveat])] if metrics.filters.website == "no" else found
    rating, reviews, site = metrics.rating, metrics.reviews, metrics.website
    rated: list[Piece] = ["None has a rating, so there is no average."]
    if rating.mean is not None:
        rated = ["The average rating is ", count("rating.mean"), " (n = ", count("rating.n"), ")."]
    reviewed: list[Piece] = ["None has a review count, so there is no median."]
    if reviews.median is not None:
        reviewed = ["The median review count is ", count("reviews.median"), " (n = ", count("reviews.n"), ")."]
    online = ["Websites: ", count("website.with"), " with, ", count("website.without"), " without and "]
    online += [count("website.unknown"), " unknown."]
    if site.percent is not None:
        online += [" Of those known, ", figures.of("market.website.percent", unit="percent"), " have a website."]
    found += [
        Observation("rating", rated, {"mean": rating.mean, "n": rating.n}),
        Observation("reviews", reviewed, {"median": reviews.median, "n": reviews.n}),
        Observation("website", online, {"with": site.with_, "without": site.without, "unknown": site.unknown}),
    ]
    if metrics.filters.zip is None:
        found.append(_breakdown("by_zip", "By ZIP", metrics.by_zip, figures))
    if "by_category" in focus and metrics.by_category:
        named = {(categories()[id].name if id in categories() else id): n for id, n in metrics.by_category.items()}
        found.append(_breakdown("by_category", "By category", named, figures))
    return sorted(found, key=lambda observation: (observation.id != "count", observation.id not in focus))


def _breakdown(id: str, title: str, counts: dict[str, int], figures: Figures) -> Observation:
    """Each group's count is a part of `market.count`, and links to it."""
    groups = sorted(
        ((name, n) for name, n in counts.items() if n), key=lambda group: (group[0] == UNKNOWN, -group[1], group[0])
    )
    shown = [(f"{as_name(name, 'other')} has ", figures.of("market.count", n, "")) for name, n in groups[:_MOST_LISTED]]
    heading = f"{title}, the largest: " if len(groups) > _MOST_LISTED else f"{title}: "
    return Observation(id, [heading, *listed(shown), "."], {"groups": len(groups), "largest": groups[0][1]})
