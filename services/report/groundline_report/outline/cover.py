"""A memo's first page: the verdict, the place, the scheme, and what moves the answer most."""

from collections.abc import Iterator

from groundline_contracts.evidence import Value
from groundline_contracts.figures import rough, rough_dollars
from groundline_contracts.reports import StudyReport
from groundline_report.drawings.drawing import Detail
from groundline_report.drawings.neighbourhood import context_map
from groundline_report.outline import blocks
from groundline_report.outline.blocks import Beside, Block, Cell, Phrase, Row, Table, Words, cell, flagged, titled
from groundline_report.outline.risks import main_risks
from groundline_report.outline.scheme import nearest_rivals, ranking_table, scheme_sentence
from groundline_report.uses import headline_use

_PRICES = {"given": "as given", "as_is": "the as-is value", "assessment": "from the assessment"}
_IN_THE_VERDICT = ("land.kept_value", "land.added_value", "land.price", "land.residual_value", "returns.target")
_MOVERS = 4
# Flags that change what the first page means.
COVER_FLAGS = ("presumed", "headline_changed", "better_for_sale")


def summary_blocks(report: StudyReport) -> Iterator[Block]:
    values = report.values
    price, basis = values["land.price"], values.get("deal.price_basis")
    # A report of release 0.1.0 does not record its price's basis.
    implied_basis = "given" if price.chosen_by else "as_is"
    origin = _PRICES.get(str(basis.value) if basis else implied_basis, "")
    remarks = {"yield.units": "allowed in this use", "land.price": "not given" if price.value is None else origin}
    if "land.kept_value" in values:
        remarks |= {"land.residual_value": "with the building", "returns.irr": "on the new work"}
    size = "scheme.units" if _has_dwellings(report) else "yield.floor_area"
    has_surplus = "deal.surplus" in values and values["deal.surplus"].value is not None
    ids = (
        *("yield.units", size, "envelope.area", "cost.total"),
        *("land.residual_value", "land.price", "deal.surplus" if has_surplus else "site.lot_area", "returns.irr"),
    )
    yield Words("lead", report.finance.verdict, _IN_THE_VERDICT)
    yield blocks.cards(values, ids, remarks)


def _has_dwellings(report: StudyReport) -> bool:
    return "scheme.units" in report.values and bool(report.values["scheme.units"].value)


def cover_blocks(report: StudyReport, used: set[str]) -> Iterator[Block]:
    use = headline_use(report)
    movers = [report.values[mover.id] for mover in report.finance.movers]
    beside: list[Block] = [Words("body", scheme_sentence(report))]
    if rivals := nearest_rivals(report):
        beside.append(ranking_table(report, rivals, "Instead"))
    place: list[Block] = [context_map(report)]
    yield Beside([place, beside])
    flags = [flag for flag in (*report.site.flags, *report.finance.flags) if flag.code in COVER_FLAGS]
    if flags:
        yield flagged(flags)
    risks: list[Block] = [Words("subheading", "The three main risks"), blocks.risks(main_risks(report))]
    moved = titled("What moves the land value most", _movers(report))
    yield Beside([moved, risks]) if moved else Beside([risks], (1,))
    yield blocks.confidence(report, used, [mover.id for mover in movers], use.product if use else "")


def _is_national(assumption: Value, report: StudyReport) -> bool:
    """Whether it is a shipped building cost that the pro forma scales to the place."""
    factor = report.values.get("cost.location_factor")
    is_shipped = assumption.id.endswith("hard_cost") and assumption.chosen_by == "default"
    return is_shipped and factor is not None and factor.value != 1


def _movers(report: StudyReport) -> Table:
    def row(assumption: Value, dollars: float) -> Row:
        label = f"Change in the land value with a tenth more: {assumption.label.lower()}"
        formula = "the pro forma, run again with that one figure a tenth higher"
        change = Detail(label, rough(dollars), "USD", formula, (assumption.id, "land.residual_value"))
        signed = ("+" if dollars > 0 else "") + rough_dollars(dollars)
        name = Phrase(assumption.label, "before the local cost factor" if _is_national(assumption, report) else "")
        return name, cell(assumption), Cell(signed, rough(dollars), "USD", change)

    rows = [row(report.values[mover.id], mover.change) for mover in report.finance.movers[:_MOVERS]]
    return Table(("Assumption", "Taken as", "If +10%"), rows, (1, 0, 0))
