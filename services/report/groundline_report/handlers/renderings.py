"""Render a stored report on demand, once."""

from groundline_contracts.renderings import Rendering, RenderReport
from groundline_contracts.reports import MEDIA_TYPES
from groundline_runtime.storage.reports import artifacts_of
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_INDEX = "INSERT INTO report_artifacts (report, extension, sha256) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"


@answer(RenderReport)
def render_report(query: RenderReport, stores: Stores) -> Rendering:
    # Its libraries are slow to import, and most workers never need them.
    from groundline_report.render.files import render

    digest = artifacts_of(stores.pool, query.sha256).get(query.extension)
    if digest is None:
        data = render(stores.objects.get(query.sha256), query.extension)
        digest = stores.objects.put(data, MEDIA_TYPES[query.extension])
        with stores.pool.connection() as connection:
            connection.execute(_INDEX, [query.sha256, query.extension, digest])
    return Rendering(sha256=digest, extension=query.extension)
