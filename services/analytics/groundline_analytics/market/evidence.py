"""Market figures as evidence."""

from groundline_analytics.market.geography import EXPECTED, OPPORTUNITY, Census
from groundline_analytics.market.metrics import NO_WAY_TO_SAY_NO
from groundline_analytics.market.selection import unanswerable, uncovered
from groundline_analytics.market.table import LocationTable
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Result, Unknown, Value, weakest
from groundline_contracts.market import LISTED_AREAS, UNKNOWN, Area, Geography, MarketMetrics, listed_zips
from groundline_jurisdictions.trades.titles import describe_filters

_MOSTLY = 0.5
_ZCTA = "The Census figure is for the tabulation area that approximates this ZIP."


def _or_unknown(number: float | None, reason: str) -> Result:
    return Unknown(reason) if number is None else number


def _confidence(dataset: Dataset, otherwise: Confidence = Confidence.VERIFIED) -> Confidence:
    return Confidence.PROVISIONAL if dataset.invented else otherwise


def _how_sure(table: LocationTable, metrics: MarketMetrics) -> tuple[Confidence, str | None]:
    """A count is as sure as the share of records whose category and status were understood."""
    notes = []
    if metrics.status_unknown:
        notes.append(f"The source gives no known status for {metrics.status_unknown:,} of them.")
    if unknown := metrics.category_unknown:
        notes.append(f"The category of {unknown:,} of the {metrics.candidates:,} open locations was not understood.")
    unread = max(unknown / max(metrics.candidates, 1), table.content.unread_statuses)
    if unread >= _MOSTLY or (unknown and not metrics.count):
        return Confidence.PROVISIONAL, " ".join(notes) or None
    return (Confidence.ESTIMATED, " ".join(notes)) if notes else (Confidence.VERIFIED, None)


def _record_count(evidence: Evidence, table: LocationTable, metrics: MarketMetrics) -> Value:
    dataset = table.dataset
    records = evidence.fact(
        "market.records", "Locations in the dataset", len(table.counted), "locations", dataset, _confidence(dataset)
    )
    chosen = describe_filters(metrics.filters)
    filters = evidence.assumption(
        "market.filters", "Filters", chosen, "", Confidence.VERIFIED, chosen_by="user", basis="As asked."
    )
    sure, note = _how_sure(table, metrics)
    # Words in a name stand in for a kind of business only roughly.
    sure = weakest([sure, Confidence.ESTIMATED]) if metrics.filters.name else sure
    blind = uncovered(table, metrics.filters) or next(iter(unanswerable(table, metrics.filters)), None)
    return evidence.derive(
        "market.count",
        "Locations",
        "locations",
        "locations that pass the filters, less the closed and inactive",
        [records, filters],
        Unknown(blind) if blind else metrics.count,
        at_most=sure,
        note=note,
    )


def record_metrics(evidence: Evidence, table: LocationTable, metrics: MarketMetrics) -> None:
    rating, reviews, website = metrics.rating, metrics.reviews, metrics.website
    count = _record_count(evidence, table, metrics)

    def among(id: str, label: str, n: int) -> Value:
        return evidence.derive(f"market.{id}", label, "locations", "a count among the locations counted", [count], n)

    evidence.derive(
        "market.rating.mean",
        "Average rating",
        "",
        "the sum of the ratings ÷ the locations with a rating, not weighted by reviews",
        [among("rating.n", "Locations with a rating", rating.n)],
        _or_unknown(rating.mean, "No location has a rating."),
        note=f"Out of {rating.scale:g}." if rating.scale else None,
    )
    evidence.derive(
        "market.reviews.median",
        "Median reviews",
        "reviews",
        "the median over locations with a count, a recorded 0 included",
        [among("reviews.n", "Locations with a review count", reviews.n)],
        _or_unknown(reviews.median, "No location has a review count."),
    )
    among("website.unknown", "Website status unknown", website.unknown)
    evidence.derive(
        "market.website.percent",
        "Website share",
        "percent",
        "100 × with ÷ (with + without)",
        [
            among("website.with", "With a website", website.with_),
            among("website.without", "Without a website", website.without),
        ],
        _or_unknown(website.percent, "No location's website status is known."),
        at_most=Confidence.VERIFIED if table.can_say_no_website else Confidence.PROVISIONAL,
        note=None if table.can_say_no_website else NO_WAY_TO_SAY_NO,
    )
    among("without_coordinates", "Locations without coordinates", metrics.without_coordinates)
    for code in listed_zips(metrics):
        among(
            f"zip.{code}.count",
            "Locations with no ZIP" if code == UNKNOWN else f"Locations in ZIP {code}",
            metrics.by_zip[code],
        )


def _record_zip(evidence: Evidence, area: Area, census: Dataset) -> None:
    """Only what is known: a ZIP without residents has no rate, and that is no doubt about the rest."""
    id, place = f"market.zip.{area.name}", f"ZIP {area.name}"
    asked = [evidence["market.records"], evidence["market.filters"]]
    whole = "locations in the ZIP that pass every filter but those of place"
    at_most = evidence["market.count"].confidence
    count = evidence.derive(
        f"{id}.whole", f"Locations in all of {place}", "locations", whole, asked, area.count, at_most=at_most
    )

    def fact(name: str, label: str, number: float, unit: str) -> Value:
        return evidence.fact(f"{id}.{name}", f"{label} of {place}", number, unit, census, _confidence(census))

    def rate(
        name: str,
        label: str,
        formula: str,
        inputs: list[Value],
        number: float,
        at_most: Confidence = Confidence.ESTIMATED,
    ) -> Value:
        return evidence.derive(
            f"{id}.{name}", f"{label}, {place}", "", formula, inputs, number, at_most=at_most, note=_ZCTA
        )

    if area.median_income is not None:
        fact("median_income", "Median household income", area.median_income, "USD")
    if area.sq_miles and area.per_sq_mile is not None:
        land = fact("sq_miles", "Land area", area.sq_miles, "sq mi")
        rate("per_sq_mile", "Locations per square mile", "locations ÷ land area", [count, land], area.per_sq_mile)
    if area.population and area.per_10k_residents is not None:
        people = fact("population", "Population", area.population, "residents")
        formula = "10,000 × locations ÷ population"
        rate("per_10k_residents", "Locations per 10,000 residents", formula, [count, people], area.per_10k_residents)
        if area.expected and area.opportunity is not None:
            inputs = [people, evidence["market.compared.count"], evidence["market.compared.population"]]
            expected = rate("expected", "Expected locations", EXPECTED, inputs, area.expected)
            inputs = [expected, count]
            rate("opportunity", "Opportunity score", OPPORTUNITY, inputs, area.opportunity, Confidence.PROVISIONAL)


def record_zips(evidence: Evidence, geography: Geography, census: Census) -> None:
    if (compared := geography.compared) and compared.population:
        asked = [evidence["market.records"], evidence["market.filters"]]
        formula = "the sum over the ZIPs compared"
        evidence.derive(
            "market.compared.count", "Locations in the ZIPs compared", "locations", formula, asked, compared.count
        )
        label, dataset = "Population of the ZIPs compared", census.dataset
        evidence.fact(
            "market.compared.population", label, compared.population, "residents", dataset, _confidence(dataset)
        )
    for area in geography.zips[:LISTED_AREAS]:
        _record_zip(evidence, area, census.dataset)


def record_neighbourhoods(evidence: Evidence, geography: Geography, boundaries: Dataset) -> None:
    for area in geography.neighbourhoods[:LISTED_AREAS]:
        id = f"market.neighbourhood.{area.name}"
        extent = _or_unknown(area.sq_miles, "The boundary has no area.")
        size = evidence.fact(
            f"{id}.sq_miles",
            f"Area of {area.name}, water included",
            extent,
            "sq mi",
            boundaries,
            _confidence(boundaries),
        )
        inputs = [evidence["market.count"], size]
        count = evidence.derive(
            f"{id}.count", f"Locations in {area.name}", "locations", "points within the boundary", inputs, area.count
        )
        if area.per_sq_mile is not None:
            label = f"Locations per square mile, {area.name}"
            evidence.derive(f"{id}.per_sq_mile", label, "", "locations ÷ area", [count, size], area.per_sq_mile)
