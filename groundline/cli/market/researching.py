"""Make a research report through the stack, and show it."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from groundline.cli.hints import each_with_hints
from groundline.cli.market.market_text import headline_lines, status_words
from groundline.cli.reports.files import save_report
from groundline.stack.client import StackClient
from groundline.terminal import bullets, table
from groundline_contracts.base import decode
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.market import MarketAnalysis, market_document
from groundline_contracts.requirements import RequirementStatus
from groundline_contracts.research import MarketReport, MarketRequest
from groundline_jurisdictions.trades.titles import research_title


class Research(NamedTuple):
    published: ReportPublished
    report: MarketReport
    files: dict[str, Path]


def run_research(client: StackClient, request: MarketRequest, folder: Path | None = None) -> Research:
    published = client.run(request, ReportPublished)
    report = decode(client.stores.objects.get(published.sha256), MarketReport)
    return Research(published, report, save_report(client, published, folder))


def research_document(research: Research) -> dict[str, Any]:
    """All that `market --json` gives, with the zoning, the requirements and the report."""
    published, report, files = research
    analysis = MarketAnalysis(
        metrics=report.metrics, geography=report.geography, values=report.values, datasets=report.datasets
    )
    return {
        "job_id": published.job_id,
        "confidence": report.cover.confidence,
        "report": {"sha256": published.sha256, "files": {extension: str(path) for extension, path in files.items()}},
        "parcel": report.parcel,
        "requirements": report.requirements,
        **market_document(analysis),
    }


def research_summary(research: Research) -> list[str]:
    published, report, files = research
    lines = [research_title(report), ""]
    if report.parcel:
        lines += [
            f"Zoning ({report.values['zoning.use_status'].confidence})",
            *bullets([report.parcel.verdict, *report.parcel.notes]),
            "",
        ]
    near = report.metrics.filters.near
    lines += [
        f"Competitors{f' within {near.radius:,.0f} ft' if near else ''}",
        *headline_lines(report.metrics, report.values),
    ]
    lines += [*bullets(report.metrics.warnings), ""]
    if found := report.requirements:
        required = [
            (item.id, item.level, item.title) for item in found.items if item.status is RequirementStatus.REQUIRED
        ]
        others = Counter(status_words(item) for item in found.items if item.status is not RequirementStatus.REQUIRED)
        rest = f"The report also lists: {', '.join(f'{count} {status}' for status, count in sorted(others.items()))}."
        open_questions = (
            [f"{len(found.questions)} questions can still change the list."] if len(found.questions) > 1 else []
        )
        lines += [
            f"Required, in order: {found.name}",
            *table(required),
            *bullets([rest, *open_questions, *each_with_hints(found.cautions, found.hints)]),
            "",
        ]
    return [
        *lines,
        f"Confidence: {report.cover.confidence}",
        "This is research, and approves no property and no business.",
        f"Report:  {files['html']}",
        f"SHA-256: {published.sha256}",
    ]
