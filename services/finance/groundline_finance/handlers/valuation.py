"""Queries about a sales dataset: a property's value, and the backtest."""

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence
from groundline_contracts.sales import KIND
from groundline_contracts.valuation import Backtest, BacktestQuery, PropertyValue, ValueQuery
from groundline_finance.comps.backtest import backtest
from groundline_finance.comps.book import SalesBook
from groundline_finance.engines import VALUATION
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.handlers.inputs import sales_book
from groundline_finance.valuation import value_as_is
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


def _newest(name: str, stores: Stores) -> SalesBook:
    stored = stores.datasets.newest(f"{KIND}/{name}")
    return sales_book(stored.dataset, stored.content)


@answer(BacktestQuery)
def answer_backtest(query: BacktestQuery, stores: Stores) -> Backtest:
    return backtest(_newest(query.sales, stores))


@answer(ValueQuery)
def answer_value(query: ValueQuery, stores: Stores) -> PropertyValue:
    book, evidence = _newest(query.sales, stores), Evidence(VALUATION)
    choices = Choices(catalogue_with(), query.assumptions)
    valuation, flags = value_as_is(evidence, choices, (query.longitude, query.latitude), book)
    return PropertyValue(valuation=valuation, flags=flags, values=evidence.values, dataset_sha256=book.dataset.sha256)
