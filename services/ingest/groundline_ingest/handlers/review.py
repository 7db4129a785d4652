"""`query.ingest.review`: the review page of a loaded bundle, from the files that it was loaded from."""

import tempfile
from importlib import import_module
from pathlib import Path

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import GroundlineError
from groundline_contracts.ingest import IngestRequest, ReviewQuery
from groundline_ingest.handlers.ingest import fetch
from groundline_ingest.loading.source import Source
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_ITS_LOAD = """
SELECT job_id, command FROM jobs JOIN job_messages outcome USING (job_id)
WHERE outcome.subject = %s AND position(%s IN payload) > 0 ORDER BY finished_at DESC LIMIT 1"""


@answer(ReviewQuery)
def review(query: ReviewQuery, stores: Stores) -> str:
    from groundline_jurisdictions.review.page import review_page

    digest = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}").dataset.sha256
    with stores.pool.connection() as connection:
        # An outcome also names the edition that it replaced, but never right after its kind.
        named = f'"kind":"jurisdiction","sha256":"{digest}"'.encode()
        load = connection.execute(_ITS_LOAD, [subjects.DATASET_PUBLISHED, named]).fetchone()
    if not load or (request := decode(load[1], IngestRequest)).format not in ("bundle", "folder"):
        raise GroundlineError("no_review", "Only a bundle has a review, and these rules were not loaded from one here.")
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        files = {
            role: fetch(file, Path(folder, str(n)), stores) for n, (role, file) in enumerate(request.files.items())
        }
        written = import_module(f"groundline_ingest.formats.{request.format}").written_rules
        return review_page(*written(Source(load[0], request.name, files, request.options))).html
