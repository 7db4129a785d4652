"""A dataset's locations as arrays, laid out so that a filter is one pass over small integers."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_analytics.market.names import holding, searchable
from groundline_contracts.businesses import CATEGORY_SEPARATOR, COUNTED, BusinessContent
from groundline_contracts.datasets import Dataset
from groundline_contracts.market import Grouping, Location
from groundline_jurisdictions.trades.categories import is_producer
from groundline_parcels.places import place_words, search_words
from groundline_parcels.states import normal_state

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

# The columns with few distinct values, which are best read from Parquet as dictionaries.
LABELLED = (
    "city",
    "state",
    "zip",
    "country",
    "categories",
    "source_category",
    "status",
    "website",
    "source",
    "collected",
)


class Labels:
    """A text column as codes. The code after the last name is for the rows that have no value."""

    def __init__(self, column: pa.ChunkedArray) -> None:
        encoded = pc.dictionary_encode(column).unify_dictionaries().combine_chunks()
        order = pc.sort_indices(encoded.dictionary)
        self.names: list[str] = encoded.dictionary.take(order).to_pylist()
        self.code_of = {name: code for code, name in enumerate(self.names)}
        ranks = np.r_[np.argsort(np.asarray(order)), len(self.names)].astype(np.min_scalar_type(len(self.names)))
        self.codes: NDArray[Any] = ranks[np.asarray(pc.fill_null(encoded.indices, len(self.names)))]

    def equal(self, name: str | None) -> Mask:
        code = len(self.names) if name is None else self.code_of.get(name)
        return np.zeros(len(self.codes), dtype=bool) if code is None else self.codes == code

    def where(self, test: Callable[[str], bool]) -> Mask:
        passing = [name for name in self.names if test(name)]
        if len(passing) == 1:
            return self.equal(passing[0])
        table = np.zeros(len(self.names) + 1, dtype=bool)
        table[[self.code_of[name] for name in passing]] = True
        return table.take(self.codes)

    def tally(self, rows: Rows) -> tuple[dict[str, int], int]:
        """The count under each label that these rows have, and the count with none."""
        counts = np.bincount(self.codes.take(rows), minlength=len(self.names) + 1)
        present = np.flatnonzero(counts[:-1])
        names = map(self.names.__getitem__, present.tolist())
        return dict(zip(names, counts[present].tolist(), strict=True)), int(counts[-1])


class LocationTable:
    def __init__(self, dataset: Dataset, content: BusinessContent, table: pa.Table) -> None:
        self.dataset = dataset
        self.content = content
        self._table = table
        self.city = Labels(table["city"])
        self.zip = Labels(table["zip"])
        self.categories = Labels(table["categories"])
        self.source_category = Labels(table["source_category"])
        self.status = Labels(table["status"])
        self.website = Labels(table["website"])
        self.longitude = table["longitude"].to_numpy()
        self.latitude = table["latitude"].to_numpy()
        self.rating = table["rating"].to_numpy()
        self.reviews = table["reviews"].to_numpy()
        # The distinct numbers of reviews in order, with NaN last, and each row's place among them.
        self.review_counts, ranks = np.unique(self.reviews, return_inverse=True)
        self.review_ranks = ranks.astype(np.min_scalar_type(len(self.review_counts)))
        self.counted = self.status.where(lambda status: status in COUNTED)
        self.unplaced: Mask = np.isnan(self.longitude)
        self.can_say_no_website = "no" in self.website.code_of

    def in_category(self, id: str) -> Mask:
        return self.categories.where(lambda ids: id in ids.split(CATEGORY_SEPARATOR))

    def by_category(self, rows: Rows) -> dict[str, int]:
        counts: dict[str, int] = {}
        for ids, count in self.categories.tally(rows)[0].items():
            for id in ids.split(CATEGORY_SEPARATOR):
                counts[id] = counts.get(id, 0) + count
        return counts

    @cached_property
    def category_unknown(self) -> Mask:
        """An industry code or a wholesaler's label is understood, though it is none of our categories."""
        understood = self.source_category.where(lambda label: label.isdecimal() or is_producer(label))
        return self.categories.equal(None) & ~understood

    @cached_property
    def state(self) -> Labels:
        """By name, whether the source wrote names or codes."""
        written = self._table["state"].cast(pa.string())
        spellings = pc.unique(written).drop_null()
        names = pa.array([normal_state(spelling) for spelling in spellings.to_pylist()], pa.string())
        return Labels(pa.chunked_array([names]).take(pc.index_in(written, spellings)))

    def states_of(self, city: str) -> tuple[str, ...]:
        """The one with the most locations first."""
        counts = self.state.tally(np.flatnonzero(self.city.equal(city)))[0]
        return tuple(sorted(counts, key=lambda state: -counts[state]))

    @cached_property
    def city_words(self) -> dict[str, str]:
        return {city: place_words(city) for city in self.city.names}

    @cached_property
    def label_words(self) -> set[str]:
        return {word for label in self.source_category.names for word in search_words(label).split()}

    @cached_property
    def _names(self) -> pa.ChunkedArray:
        return searchable(self._table["name"].cast(pa.string()))

    def named(self, words: str) -> Mask:
        """The locations with these words in their name, or in the source's label."""
        labels = holding(searchable(pa.array(self.source_category.names, pa.string())), words)
        by_label: Mask = np.append(labels, False)[self.source_category.codes]
        return holding(self._names, words) | by_label

    def names_among(self, candidates: set[str]) -> set[str]:
        """Those that are the whole of a location's name, given as `search_words`."""
        wanted = pa.array(sorted(candidates), pa.string())
        return set(pc.unique(self._names.filter(pc.is_in(self._names, wanted))).to_pylist())

    def grouped(self, rows: Rows, by: Grouping) -> Counter[str]:
        """Rows with no value are in no group. A city is named with its state, since two states may each have one."""
        if by == "state" or by == "label":
            return Counter((self.state if by == "state" else self.source_category).tally(rows)[0])
        column = self._table[by].take(rows).to_pylist()
        if by == "name":
            return Counter(filter(None, column))
        states = [*(f", {state}" for state in self.state.names), ""]
        return Counter(city + states[code] for city, code in zip(column, self.state.codes[rows], strict=True) if city)

    @cached_property
    def foreign_zips(self) -> set[str]:
        """Other countries have five-digit postcodes too, and those must not borrow an American ZIP's population."""
        abroad = Labels(self._table["country"]).where(lambda country: country != "US")
        return set(self.zip.tally(np.flatnonzero(abroad))[0])

    def locations(self, rows: Rows, distances: NDArray[np.float64] | None = None) -> tuple[Location, ...]:
        columns = self._table.drop_columns(["state", "country"]).take(rows).to_pylist()
        feet = [None] * len(rows) if distances is None else np.round(distances).tolist()
        return tuple(
            Location(
                **row
                | {
                    "categories": tuple(row["categories"].split(CATEGORY_SEPARATOR)) if row["categories"] else (),
                    "reviews": None if row["reviews"] is None else int(row["reviews"]),
                    "distance": distance,
                }
            )
            for row, distance in zip(columns, feet, strict=True)
        )
