"""A dataset's locations as arrays, laid out so that a filter is one pass over small integers."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.businesses import CATEGORY_SEPARATOR, COUNTED, BusinessContent
from groundline_contracts.datasets import Dataset
from groundline_contracts.market import Location
from groundline_jurisdictions.trades.categories import is_producer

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
        return dict(zip(map(self.names.__getitem__, present.tolist()), counts[present].tolist(), strict=True)), int(
            counts[-1]
        )


class LocationTable:
    def __init__(self, dataset: Dataset, content: BusinessContent, table: pa.Table) -> None:
        self.dataset = dataset
        self.content = content
        self._table = table
        self.city, self.zip, self.categories, self.source_category, self.status, self.website = (
            Labels(table[name]) for name in ("city", "zip", "categories", "source_category", "status", "website")
        )
        self.longitude, self.latitude, self.rating, self.reviews = (
            table[name].to_numpy() for name in ("longitude", "latitude", "rating", "reviews")
        )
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
