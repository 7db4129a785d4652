"""One chunk of a screen: its schemes in, its rows with their money out."""

from groundline_contracts.base import decode
from groundline_contracts.jobs import Job
from groundline_contracts.parcels import Parcel
from groundline_contracts.screen import ChunkAnalysed, ChunkValued
from groundline_finance.engines import COMPS, COST, PRO_FORMA, VALUATION
from groundline_finance.handlers.inputs import Inputs
from groundline_finance.screening import Lots, value_screen
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


@stage(ChunkAnalysed)
def value_chunk(step: ChunkAnalysed, job: Job, stores: Stores) -> ChunkValued:
    from groundline_runtime.storage.screen_tables import get_table, put_table, read_parcels, rows_table

    request, inputs = step.request, Inputs(step.request, job, stores)
    rows = get_table(stores.objects, step.rows)
    schemes = get_table(stores.objects, step.schemes)
    choices = inputs.choices(request.reformed_assumptions)
    areas = rows["lot_sqft"].to_numpy()
    sites = request.assemblages_in(step.chunk)
    if step.parcels:
        lots = Lots.of(decode(stores.objects.get(step.parcels), list[Parcel]), areas).priced_by_parts(sites)
    elif inputs.datasets or choices.describes_the_property:
        dataset_id = stores.datasets.pinned(job, request.dataset).id
        lots = Lots.of(read_parcels(stores.pool, dataset_id, step.chunk * request.chunk_size, len(rows)), areas)
    else:
        lots = Lots.assessed_at(rows["assessed_value"].to_numpy())
    money, assumptions = value_screen(
        {name: schemes[name].to_numpy() for name in schemes.column_names},
        lots,
        inputs.market,
        choices,
        inputs.choices(request.assumptions) if request.reform else None,
    )
    if sites:
        money["gain"] = (money["best_land_value"] - rows["value_apart"].to_numpy()).round(2)
    valued = rows_table(money)
    for name in money:
        rows = rows.append_column(name, valued[name])
    engines = (COST, PRO_FORMA, COMPS, VALUATION) if inputs.market.sales else (COST, PRO_FORMA)
    return step.onward(
        ChunkValued,
        engines=step.engines | {engine.name: engine.version for engine in engines},
        libraries=step.libraries | inputs.libraries,
        assumptions=assumptions | step.assumptions,
        flags=(*step.flags, *inputs.market.dated_flags(choices)),
        datasets=inputs.datasets,
        rows=put_table(stores.objects, rows.select(request.columns)),
    )
