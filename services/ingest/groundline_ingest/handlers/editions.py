"""`query.ingest.editions` and `query.ingest.revert`."""

from groundline_contracts.editions import EditionList, EditionsQuery, Reverted, RevertQuery
from groundline_ingest.loading.editions import editions, revert
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(EditionsQuery)
def list_editions(query: EditionsQuery, stores: Stores) -> EditionList:
    with stores.pool.connection() as connection:
        return EditionList(datasets=tuple(editions(connection, query.kind, query.name)))


@answer(RevertQuery)
def revert_name(query: RevertQuery, stores: Stores) -> Reverted:
    with stores.pool.connection() as connection:
        return revert(connection, query.kind, query.name, query.to)
