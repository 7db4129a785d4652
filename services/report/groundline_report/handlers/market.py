"""`evt.market.analysed` in, `evt.report.published` out; and the differences of stored reports."""

from groundline_contracts.base import decode
from groundline_contracts.jobs import Job, ReportPublished
from groundline_contracts.reports import Report
from groundline_contracts.research import (
    MARKET_HEADLINE,
    DiffQuery,
    MarketAnalysed,
    ReportDiff,
)
from groundline_jurisdictions.trades.titles import research_title
from groundline_report.differences import differences
from groundline_report.market import market_report
from groundline_report.outline.market import market_outline
from groundline_report.publishing import publish_report
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer, stage


@stage(MarketAnalysed, concurrency=2)
def publish_research(step: MarketAnalysed, job: Job, stores: Stores) -> ReportPublished:
    report = market_report(step)
    return publish_report(
        stores, job, report, research_title(report), MARKET_HEADLINE, lambda sha256: market_outline(report, sha256)
    )


@answer(DiffQuery)
def diff(query: DiffQuery, stores: Stores) -> ReportDiff:
    before, after = (decode(stores.report_document(sha256), Report) for sha256 in (query.before, query.after))
    return differences(before, after, (query.before, query.after))
