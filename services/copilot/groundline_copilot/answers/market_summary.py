"""The observations that answer a question about businesses. Their words are ours, whoever orders them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from groundline_contracts.businesses import Status
from groundline_contracts.figures import format_scalar
from groundline_contracts.market import LISTED_AREAS, UNKNOWN, Location, MarketAnalysis
from groundline_copilot.answers.writing import Figures, Piece, as_name, listed
from groundline_copilot.grounding.quantities import Source
from groundline_copilot.questions.market import MarketQuestion
from groundline_jurisdictions.trades.categories import categories

_MOST_LISTED = 8
_GROUPINGS = {"by_city": "By city", "by_state": "By state", "by_name": "By name"}
_RANKINGS = {
    None: "They are",
    "highest_rating": "The highest rated",
    "lowest_rating": "The lowest rated",
    "most_reviews": "The most reviewed",
    "fewest_reviews": "The least reviewed",
}


class Observation(NamedTuple):
    id: str
    pieces: Sequence[Piece]
    # All that a model is shown of it: numbers, and no text from the dataset.
    aggregates: dict[str, float | None]


def observations_of(analysis: MarketAnalysis, question: MarketQuestion, named: Sequence[Location]) -> list[Observation]:
    """The count, then what was asked for. A question that asks only for the count gets the main figures with it."""
    metrics, focus = analysis.metrics, question.focus
    figures = Figures(analysis.values, None, metrics.dataset_sha256)
    if not figures.known("market.count"):
        return [Observation("count", [str(analysis.values["market.count"].reason)], {})]
    if metrics.filters.name and not metrics.count:
        return [
            Observation("count", ["No name or label there holds those words. Whether there is any is not known."], {})
        ]
    found = [
        Observation("count", ["Matching locations: ", _count(figures, "count"), "."], {"locations": metrics.count})
    ]
    if "closed" in focus:
        found = [_closed(analysis, figures)]
    if not metrics.count:
        caveat = " A location whose website is not on record counts as unknown, and not as having none."
        return [found[0]._replace(pieces=[*found[0].pieces, caveat])] if metrics.filters.website == "no" else found
    usual = _main_figures(analysis, figures)
    if not (focus or question.listed):
        return found + [each for each in usual if each.aggregates.get("n", each.aggregates.get("without"))]
    found += [each for each in usual if each.id in focus]
    groups = {id: (title, analysis.groups) for id, title in _GROUPINGS.items()}
    groups["by_category"] = "By category", {_category_name(id): n for id, n in metrics.by_category.items()}
    areas = analysis.geography.neighbourhoods if analysis.geography else ()
    groups["by_neighbourhood"] = "By neighbourhood", {area.name: area.count for area in areas}
    found += [_breakdown(id, *groups[id], figures, question.fewest_first) for id in focus if id in groups]
    if "by_zip" in focus:
        found.append(_breakdown("by_zip", "By ZIP", metrics.by_zip, figures, question.fewest_first))
    if "density" in focus:
        found.append(_density(analysis, figures))
    return found + ([_names(analysis, question, named)] if question.listed else [])


def _count(figures: Figures, id: str) -> Piece:
    return figures.of(f"market.{id}", unit="")


def _part(analysis: MarketAnalysis, id: str, label: str, number: float) -> Piece:
    """A figure that is read from the records, and is no value of the analysis."""
    confidence = analysis.values["market.records"].confidence
    return format_scalar(number, ""), Source(id, label, number, "", confidence, None, analysis.metrics.dataset_sha256)


def _closed(analysis: MarketAnalysis, figures: Figures) -> Observation:
    """Each status apart, since a business that has yet to open has not closed."""
    pieces: list[Piece] = []
    for status, count in ({Status.CLOSED.value: 0} | analysis.metrics.excluded).items():
        words = status.replace("_", " ")
        pieces += [f"Recorded as {words}: ", _part(analysis, f"market.{status}", f"Locations {words}", count), ". "]
    return Observation("count", [*pieces, "Those still open: ", _count(figures, "count"), "."], {})


def _category_name(id: str) -> str:
    return categories()[id].name if id in categories() else id


def _main_figures(analysis: MarketAnalysis, figures: Figures) -> list[Observation]:
    rating, reviews, site = analysis.metrics.rating, analysis.metrics.reviews, analysis.metrics.website
    rated: list[Piece] = ["None has a rating, so there is no average."]
    if rating.mean is not None:
        rated = ["The average rating is ", _count(figures, "rating.mean"), " (n = ", _count(figures, "rating.n"), ")."]
    reviewed: list[Piece] = ["None has a review count, so there is no median."]
    if reviews.median is not None:
        median = _count(figures, "reviews.median")
        reviewed = ["The median review count is ", median, " (n = ", _count(figures, "reviews.n"), ")."]
    online = [
        "Websites: ",
        _count(figures, "website.with"),
        " with, ",
        _count(figures, "website.without"),
        " without and ",
    ]
    online += [_count(figures, "website.unknown"), " unknown."]
    if site.percent is not None:
        online += [" Of those known, ", figures.of("market.website.percent", unit="percent"), " have a website."]
    return [
        Observation("rating", rated, {"mean": rating.mean, "n": rating.n}),
        Observation("reviews", reviewed, {"median": reviews.median, "n": reviews.n}),
        Observation("website", online, {"with": site.with_, "without": site.without, "unknown": site.unknown}),
    ]


def _breakdown(id: str, title: str, counts: Mapping[str, int], figures: Figures, fewest_first: bool) -> Observation:
    """Each group's count is a part of `market.count`, and links to it."""
    sign = 1 if fewest_first else -1
    groups = sorted(
        ((name, n) for name, n in counts.items() if n),
        key=lambda group: (group[0] == UNKNOWN, sign * group[1], group[0]),
    )
    if not groups:
        return Observation(id, [f"{title}: the records loaded do not say."], {})
    shown = [(f"{as_name(name, 'other')} has ", figures.of("market.count", n, "")) for name, n in groups[:_MOST_LISTED]]
    end = "the smallest of those that have any" if fewest_first else "the largest"
    heading = f"{title}, {end}: " if len(groups) > _MOST_LISTED or fewest_first else f"{title}: "
    return Observation(id, [heading, *listed(shown), "."], {"groups": len(groups), "largest": groups[0][1]})


def _density(analysis: MarketAnalysis, figures: Figures) -> Observation:
    zips = analysis.geography.zips if analysis.geography else ()
    rated = [area for area in zips if figures.known(f"market.zip.{area.name}.per_10k_residents")]
    caution = "Counts do not measure demand, so I cannot say whether there is room for another."
    if not rated:
        return Observation("density", [f"{caution} With Census figures loaded I can set them against population."], {})
    rated.sort(key=lambda area: area.per_10k_residents or 0)
    shown = [
        (f"{area.name} has ", _count(figures, f"zip.{area.name}.per_10k_residents")) for area in rated[:_MOST_LISTED]
    ]
    among = ", in the ZIPs that have most locations" if len(zips) > LISTED_AREAS else ""
    heading = f"Locations for each ten thousand residents{among}, the fewest first: "
    return Observation("density", [heading, *listed(shown), f". {caution}"], {"groups": len(rated)})


def _names(analysis: MarketAnalysis, question: MarketQuestion, named: Sequence[Location]) -> Observation:
    if not named:
        return Observation("names", ["None has that figure on record, so they cannot be ranked."], {})
    title = "The nearest" if analysis.metrics.filters.near and not question.ranking else _RANKINGS[question.ranking]
    is_cut = analysis.metrics.count > len(named) and not question.ranking
    pieces: list[Piece] = [f"\n{'Among them' if is_cut and not analysis.metrics.filters.near else title}:"]
    for location in named:
        where = ", ".join(filter(None, map(as_name, (location.address, location.city))))
        pieces.append(
            f"\n- {as_name(location.name, 'A business whose name is not shown')}{f', {where}' if where else ''}"
        )
        if location.rating is not None:
            pieces += ["; rated ", _part(analysis, "location.rating", "Rating", location.rating)]
        if location.reviews is not None:
            pieces += ["; ", _part(analysis, "location.reviews", "Reviews", location.reviews), " reviews"]
    return Observation("names", [*pieces, "\n"], {"listed": len(named)})
