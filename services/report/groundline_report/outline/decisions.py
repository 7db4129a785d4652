"""Break-evens, the tornado and the simulation, which a study has on request."""

from collections.abc import Iterator

from groundline_contracts.reports import StudyReport
from groundline_report.drawings import charts
from groundline_report.outline import sections
from groundline_report.outline.blocks import Beside, Block, Words, figures, titled


def decision_blocks(report: StudyReport) -> Iterator[Block]:
    values, decisions = report.values, report.finance.decisions
    if decisions is None or "decision.variance_gain" not in values:
        return
    yield Words("heading", "Risk and decisions")
    even = figures(values, sections.BREAK_EVEN)
    variance = figures(values, sections.VARIANCE)
    yield Beside([titled("Break-even", even), titled("A variance", variance)])
    if decisions.histogram:
        yield Words("subheading", "One driver at a time")
        yield charts.tornado_chart(decisions.tornado, values)
        yield Words("subheading", "Simulation")
        yield charts.histogram_chart(decisions.histogram, values)
        yield Beside([[figures(values, sections.SIMULATION[:4])], [figures(values, sections.SIMULATION[4:])]])
