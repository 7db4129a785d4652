"""One chunk of a screen: its schemes in, its rows with their land values out."""

from collections.abc import Mapping

import numba

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.jobs import Job
from groundline_contracts.products import Product
from groundline_contracts.screen import ChunkAnalysed, ChunkValued
from groundline_finance.engines import COST, PRO_FORMA
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.screening import assumptions_behind, value_rows
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


@stage(ChunkAnalysed)
def value_chunk(step: ChunkAnalysed, job: Job, stores: Stores) -> ChunkValued:
    from groundline_runtime.storage.screen_tables import get_table, put_table, rows_table

    request, catalogue = step.request, catalogue_with(step.request.costs)

    def choices_of(assumptions: Mapping[str, Scalar]) -> Choices:
        # The geometry service has refused any name that no service knows.
        return Choices(catalogue, {name: value for name, value in assumptions.items() if name in catalogue})

    choices = choices_of(request.reformed_assumptions)
    rows, schemes = get_table(stores.objects, step.rows), get_table(stores.objects, step.schemes)
    money = value_rows(
        {name: schemes[name].to_numpy() for name in schemes.column_names},
        rows["assessed_value"].to_numpy(),
        choices,
        choices_of(request.assumptions) if request.reform else None,
    )
    valued = rows_table(money)
    for name in money:
        rows = rows.append_column(name, valued[name])
    products = [product for product in Product if f"{product}.efficiency" in step.assumptions]
    return step.onward(
        ChunkValued,
        engines=step.engines | {engine.name: engine.version for engine in (COST, PRO_FORMA)},
        libraries=step.libraries | {"numba": numba.__version__},
        assumptions=assumptions_behind(products, choices) | step.assumptions,
        rows=put_table(stores.objects, rows.select(request.columns)),
    )
