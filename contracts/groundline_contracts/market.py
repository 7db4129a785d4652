"""Market metrics over a dataset of business locations: the filters, the figures, and the queries that give them."""

from heapq import nlargest
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Value
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Query

Website = Literal["yes", "no", "unknown"]
# "label" is the source's own category.
Grouping = Literal["city", "state", "name", "label"]
Ranking = Literal["highest_rating", "lowest_rating", "most_reviews", "fewest_reviews"]
UNKNOWN = "unknown"
DEFAULT_CENSUS = "us"
DEFAULT_RADIUS = 5280.0
# Pages list, and the evidence covers, this many ZIPs and neighbourhoods: those with the most locations.
LISTED_AREAS = 30


class Circle(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    longitude: Annotated[float, msgspec.Meta(ge=-180, le=180)]
    latitude: Annotated[float, msgspec.Meta(ge=-90, le=90)]
    # Feet.
    radius: Annotated[float, msgspec.Meta(gt=0, le=528_000)] = DEFAULT_RADIUS


class Exclusion(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The locations to leave out: those that pass all of these, read as in `MarketFilters`."""

    category: Line | None = None
    name: Line | None = None
    city: Line | None = None
    state: Line | None = None


class MarketFilters(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    # An id, synonym or NAICS code from `groundline_jurisdictions.trades.categories`, or a source's own unmapped label.
    category: Line | None = None
    city: Line | None = None
    zip: Line | None = None
    website: Website | None = None
    min_rating: Annotated[float, msgspec.Meta(ge=0, le=1000)] | None = None
    min_reviews: Annotated[int, msgspec.Meta(ge=0, le=10**12)] | None = None
    near: Circle | None = None
    neighbourhood: Line | None = None
    # A name or a postal code.
    state: Line | None = None
    # Whole words in the location's name, or in the source's own label for it.
    name: Line | None = None
    max_rating: Annotated[float, msgspec.Meta(ge=0, le=1000)] | None = None
    max_reviews: Annotated[int, msgspec.Meta(ge=0, le=10**12)] | None = None
    excluding: Exclusion | None = None


class Ratings(Contract, frozen=True, kw_only=True):
    mean: float | None
    n: int
    # The top of the scale.
    scale: float | None = None


class Reviews(Contract, frozen=True, kw_only=True):
    median: float | None
    n: int


class Websites(Contract, frozen=True, kw_only=True):
    with_: int = msgspec.field(name="with")
    without: int
    unknown: int
    percent: float | None


class MarketMetrics(Contract, frozen=True, kw_only=True):
    count: int
    rating: Ratings
    reviews: Reviews
    website: Websites
    # Always has the key "unknown".
    by_zip: dict[str, int]
    dataset_sha256: str
    # A location with several categories is counted under each.
    by_category: dict[str, int] = {}
    # As applied: the category is its id.
    filters: MarketFilters = MarketFilters()
    # Counted, though the source does not say that they are open.
    status_unknown: int = 0
    # Locations that pass the filters but are closed or inactive, by status.
    excluded: dict[str, int] = {}
    # Open locations that pass every filter but those of place, and have no coordinates.
    without_coordinates: int = 0
    warnings: tuple[str, ...] = ()
    # Under a filter on category: the open locations that pass the other filters, and those of them whose category is
    # blank or was not understood. Any of the latter may belong in the count.
    candidates: int = 0
    category_unknown: int = 0


class Area(Contract, frozen=True, kw_only=True):
    """A ZIP or a neighbourhood. A rate is None where its denominator is zero or absent."""

    name: str
    count: int
    sq_miles: float | None = None
    population: int | None = None
    median_income: float | None = None
    per_sq_mile: float | None = None
    per_10k_residents: float | None = None
    # The count that the ZIP would have at the rate of all the ZIPs compared, and the score that follows from it.
    expected: float | None = None
    opportunity: float | None = None


class HeatMap(Contract, frozen=True, kw_only=True):
    """Counts in a grid. Cell (column, row) has its south-west corner at `west + column * step_longitude`, and so on."""

    west: float
    south: float
    step_longitude: float
    step_latitude: float
    cell_feet: float
    # (column, row, count) of each cell that has a location.
    cells: tuple[tuple[int, int, int], ...]


class Location(Contract, frozen=True, kw_only=True):
    name: str | None
    categories: tuple[str, ...]
    source_category: str | None
    address: str | None
    city: str | None
    zip: str | None
    longitude: float | None
    latitude: float | None
    status: str
    rating: float | None
    reviews: int | None
    website: Website
    url: str | None
    source: str
    collected: str | None
    # Feet from the centre of `MarketFilters.near`.
    distance: float | None = None


class Geography(Contract, frozen=True, kw_only=True):
    # Each count is of the whole ZIP, as its denominators are, even where a city or a radius cuts through it.
    zips: tuple[Area, ...] = ()
    # The totals of the ZIPs that the opportunity score compares.
    compared: Area | None = None
    neighbourhoods: tuple[Area, ...] = ()
    # Locations with coordinates that lie in no neighbourhood.
    outside_neighbourhoods: int = 0
    heat_map: HeatMap | None = None
    nearest: tuple[Location, ...] = ()
    opportunity_formula: str | None = None
    # For each metric that could not be given, the input that it lacks.
    missing: dict[str, str] = {}
    # By each of those reasons, the data that would settle it.
    hints: dict[str, tuple[Hint, ...]] = {}

    def missing_by_reason(self) -> dict[str, list[str]]:
        metrics: dict[str, list[str]] = {}
        for metric, reason in self.missing.items():
            metrics.setdefault(reason, []).append(metric)
        return metrics


class MarketAnalysis(Contract, frozen=True, kw_only=True):
    """`values` has `market.count`, `market.rating.mean`, `market.rating.n`, `market.reviews.median`,
    `market.reviews.n`, `market.website.with`, `.without`, `.unknown` and `.percent`, and more with `geography`."""

    metrics: MarketMetrics
    geography: Geography | None
    values: dict[str, Value]
    # By "kind/name".
    datasets: dict[str, Dataset]
    # For `MarketQuery.group_by`: the count in each of the largest groups, the largest first, or else the smallest.
    groups: dict[str, int] = {}


class MarketQuery(Query, frozen=True, kw_only=True):
    """Answered with `MarketAnalysis`."""

    subject: ClassVar[str] = subjects.query("analytics.market")

    dataset: Name
    filters: MarketFilters = MarketFilters()
    # Also work out rates, neighbourhoods, the heat map and the nearest locations.
    geography: bool = False
    # By default the census dataset "us", and the boundaries dataset with the same name as `dataset`.
    census: Name | None = None
    neighbourhoods: Name | None = None
    group_by: Grouping | None = None
    # Only so many groups are given. This asks for the smallest in place of the largest.
    smallest_groups: bool = False


class LocationsQuery(Query, frozen=True, kw_only=True):
    """Answered with `tuple[Location, ...]`: the locations that are counted, the nearest first given `filters.near`."""

    subject: ClassVar[str] = subjects.query("analytics.locations")

    dataset: Name
    filters: MarketFilters = MarketFilters()
    neighbourhoods: Name | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=20_000)] = 1000
    offset: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0
    # In place of that order. Locations without the figure are then left out.
    ranking: Ranking | None = None


class Mentions(Contract, frozen=True, kw_only=True):
    """The things in a dataset that a text names."""

    # Each city's states, the one with the most locations first.
    cities: dict[str, tuple[str, ...]] = {}
    neighbourhoods: tuple[str, ...] = ()
    # Names of businesses, and words of the source's own labels, in lower case and with no punctuation.
    names: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


class MarketFacets(Contract, frozen=True, kw_only=True):
    """What there is to filter by, with the open locations under each. The lists hold the commonest."""

    dataset: Dataset
    categories: dict[str, int]
    unmapped_categories: dict[str, int]
    cities: dict[str, int]
    zips: dict[str, int]
    rating_scale: float | None
    states: dict[str, int] = {}
    # For `FacetsQuery.text`.
    mentions: Mentions | None = None


class FacetsQuery(Query, frozen=True, kw_only=True):
    """Answered with `MarketFacets`."""

    subject: ClassVar[str] = subjects.query("analytics.facets")

    dataset: Name
    # A question, in which to look for the dataset's places and names.
    text: Annotated[str, msgspec.Meta(max_length=2000)] | None = None
    # Each list is counted under all of these but its own.
    filters: MarketFilters = MarketFilters()
    # The length of each list, at most.
    limit: Annotated[int, msgspec.Meta(ge=1, le=50_000)] = 500


def listed_zips(metrics: MarketMetrics) -> list[str]:
    """The ZIPs with the most locations, and last the unknown group."""
    busiest = nlargest(LISTED_AREAS + 1, metrics.by_zip, key=metrics.by_zip.__getitem__)
    return [*[code for code in busiest if code != UNKNOWN][:LISTED_AREAS], UNKNOWN]


def market_document(analysis: MarketAnalysis) -> dict[str, Any]:
    """An analysis as `groundline market --json` prints it."""
    return msgspec.structs.asdict(analysis.metrics) | {
        "geography": analysis.geography,
        "datasets": analysis.datasets,
        "values": analysis.values,
    }
