"""A research report."""

from groundline_contracts.research import MarketAnalysed, MarketReport
from groundline_report.provenance import provenance_fields

NOTICE = (
    "This report is research, and approves no property and no business. It is not legal advice, a licence or a permit. "
    "Its counts are of the records loaded, which may not be every business. Confirm each requirement with its agency."
)
NOT_CHECKED = (
    "Whether the records are complete and current",
    "Competitors' sales, prices and customers",
    "Rents, and the condition of any premises",
    "Private limits, such as a lease or a covenant",
)


def market_report(step: MarketAnalysed) -> MarketReport:
    left_out = [*(() if step.parcel else ["Zoning"]), *(() if step.requirements else ["Licences and permits"])]
    return MarketReport(
        kind="market",
        **provenance_fields(step.request, step.findings),
        notice=NOTICE,
        not_checked=(*left_out, *NOT_CHECKED),
        metrics=step.metrics,
        geography=step.geography,
        requirements=step.requirements,
        parcel=step.parcel,
    )
