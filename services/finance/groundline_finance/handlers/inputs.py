"""What a study or a screen reads beside its lots: the defaults, the sales and the rents."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import version

import msgspec
import numba

from groundline_contracts import rents
from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar, decode
from groundline_contracts.datasets import Dataset
from groundline_contracts.finance import LocalFigure
from groundline_contracts.jobs import Job
from groundline_contracts.screen import ScreenRequest
from groundline_contracts.study import StudyRequest
from groundline_finance.comps.book import SalesBook
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.local.market import LocalMarket
from groundline_finance.local.rents import RentBook
from groundline_runtime.stores import Stores

_MODEL_LIBRARIES = {name: version(name) for name in ("lightgbm", "numpy", "scipy")}
_FINEST_FIRST = ("comparables", "zip", "county")

# Recent datasets stay in memory, so that a model is fitted once and not once a study.
_LOADING = threading.Lock()
_sales_book = lru_cache(maxsize=4)(SalesBook.stored)
_rent_book = lru_cache(maxsize=16)(RentBook.stored)


class _Rules(msgspec.Struct):
    """The one part of a jurisdiction's rules that is about money."""

    money: dict[str, LocalFigure] = {}


def sales_book(dataset: Dataset, content: bytes) -> SalesBook:
    with _LOADING:
        return _sales_book(dataset, content)


@lru_cache(maxsize=16)
def _local_money(content: bytes) -> dict[str, LocalFigure]:
    return decode(content, _Rules).money


class Inputs:
    def __init__(self, request: StudyRequest | ScreenRequest, job: Job, stores: Stores) -> None:
        self._request, self._job, self._stores = request, job, stores
        rules = f"jurisdiction/{request.jurisdiction}"
        local = _local_money(stores.datasets.pinned(job, rules).content) if rules in job.pins else None
        self._catalogue = catalogue_with(request.costs, local)
        self.datasets: dict[str, Dataset] = {}
        self.market = LocalMarket(self._sales(), self._rents())
        self.libraries = {"numba": numba.__version__} | (_MODEL_LIBRARIES if self.market.sales else {})

    def choices(self, assumptions: Mapping[str, Scalar]) -> DealChoices:
        # The geometry service has refused any name that no service knows.
        known = {name: value for name, value in assumptions.items() if name in self._catalogue}
        return DealChoices(Choices(self._catalogue, known))

    def _sales(self) -> SalesBook | None:
        """Sales that the request names must exist. Those of the jurisdiction's own name are used if they do."""
        name = self._request.sales_dataset
        if not (self._request.sales or name in self._job.pins):
            return None
        stored = self._stores.datasets.pinned(self._job, name)
        self.datasets[name] = stored.dataset
        return sales_book(stored.dataset, stored.content)

    def _rents(self) -> list[RentBook]:
        """Those that the request names, or else all: the jurisdiction's own first, then the newest, then the finest."""
        own = f"{rents.KIND}/{self._request.rents or self._request.jurisdiction}"
        names = [own] if self._request.rents else [name for name in self._job.pins if name.startswith(f"{rents.KIND}/")]
        books = {}
        for name in names:
            stored = self._stores.datasets.pinned(self._job, name)
            with _LOADING:
                book = _rent_book(stored.dataset, stored.content)
            # Comparables with no place could be of anywhere.
            if book.is_placed or name == own:
                books[name], self.datasets[name] = book, stored.dataset

        def precedence(name: str) -> tuple[bool, float, int, str]:
            columns = books[name].columns
            return name != own, -(columns.year or float("inf")), _FINEST_FIRST.index(columns.level), name

        return [books[name] for name in sorted(books, key=precedence)]
