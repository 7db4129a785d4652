"""Store a report and its renderings under their hashes, and index them."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from groundline_contracts.base import encode, sha256
from groundline_contracts.jobs import Job, ReportPublished
from groundline_contracts.reports import MEDIA_TYPES, Report
from groundline_report.outline.blocks import Outline
from groundline_report.render.page import render_page
from groundline_runtime.stores import Stores

# An upload is mostly waiting, so the report goes up while its page does.
_UPLOADS = ThreadPoolExecutor(thread_name_prefix="upload")

# A rendering made by a later version takes the earlier one's place in the index; both objects stay.
_INDEX = """
WITH report AS (
    INSERT INTO reports (sha256, kind, title, confidence, about)
    VALUES (%(sha256)s, %(kind)s, %(title)s, %(confidence)s, %(about)s)
    ON CONFLICT (sha256) DO UPDATE SET republished_at = now()
)
INSERT INTO report_artifacts (report, extension, sha256)
SELECT %(sha256)s, * FROM unnest(%(extensions)s::text[], %(hashes)s::text[])
ON CONFLICT (report, extension) DO UPDATE SET sha256 = excluded.sha256"""


def publish_report(
    stores: Stores,
    job: Job,
    report: Report,
    title: str,
    headline: Sequence[str],
    outline: Callable[[str], Outline],
    stored: Mapping[str, str] | None = None,
) -> ReportPublished:
    """`outline` is given the report's hash, which its page shows. `stored` names files already in the store."""
    document = encode(report)
    digest = sha256(document)
    page = render_page(outline(digest), report.values)
    upload = _UPLOADS.submit(stores.objects.put, document, MEDIA_TYPES["json"])
    page_sha256 = stores.objects.put(page, MEDIA_TYPES["html"])
    artifacts = {"json": upload.result(), "html": page_sha256, **(stored or {})}
    row = {"sha256": digest, "kind": report.kind, "title": title, "confidence": report.cover.confidence.value}
    row["about"] = " ".join(
        [report.request.get("parcel_id") or "", *report.request.get("with_parcels", ()), *report.datasets]
    )
    with stores.pool.connection() as connection:
        connection.execute(_INDEX, row | {"extensions": list(artifacts), "hashes": list(artifacts.values())})
    return ReportPublished(
        job_id=job.job_id,
        request_id=job.request_id,
        client=job.client,
        sha256=digest,
        kind=report.kind,
        confidence=report.cover.confidence,
        headline={id: report.values[id].value for id in headline},
        artifacts=artifacts,
    )
