"""The valuation part of a study's PDF."""

from collections.abc import Iterator

from groundline_contracts.reports import StudyReport
from groundline_report.deliverables.outline import Block


def valuation_blocks(report: StudyReport) -> Iterator[Block]:
    yield from ()
