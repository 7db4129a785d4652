"""The scheme: what it is, how it is drawn, and what else could be done with the lot."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_figure, format_scalar
from groundline_contracts.finance import RankedScheme
from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Candidate, Option
from groundline_contracts.site import UseStatus
from groundline_report.drawings.floor_plan import typical_floor
from groundline_report.drawings.massing import massing
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Cell,
    Items,
    Phrase,
    Row,
    Table,
    Words,
    cell,
    detailed,
    figures,
    titled,
    without_blank_columns,
)
from groundline_report.uses import headline_envelope, headline_use, scheme_of

_LOT = (
    *("site.lot_area", "envelope.area", "site.lot_type", "site.lot_width", "site.lot_depth", "site.lot_frontage"),
    *("site.land_use", "existing.units", "site.building_area", "site.year_built", "site.assessed_total"),
)
# Each of a scheme's figures that the rules limit: its label, and the id under a use that holds the limit.
_LIMITED = {
    "units": ("Dwellings", "units"),
    "floor_area": ("Floor area", "max_floor_area"),
    "footprint": ("Footprint", "max_footprint"),
    "storeys": ("Storeys", "max_stories"),
    "height": ("Height", "max_height"),
}
_BY_AREA = ("units", "floor_area", "footprint", "storeys", "parking_spaces")
_OWN = ("parking_spaces", "construction", "shop_area", "demolition_area", "net_new_units", "new_lots")
_RIVALS_ON_THE_COVER = 4


def scheme_sentence(report: StudyReport) -> str:
    """What is priced, and why it is less than the rules allow."""
    scheme = scheme_of(report)
    use = headline_use(report)
    values = report.values
    lot = f"The lot has {format_figure(values['site.lot_area'])}"
    if (standing := values.get("site.land_use")) and standing.value:
        lot += f", and its record says “{standing.value}”"
    if scheme:
        return " ".join(filter(None, (f"{lot}.", _described(scheme), scheme.why, _denser_use(report))))
    if use and use.buildable and report.site.candidates is None:
        size = (values[f"yield.{name}"] for name in ("units", "floor_area", "storeys"))
        return (
            f"{lot}. {use.name}: {', '.join(format_figure(each) for each in size if each.value)}, worked out by area."
        )
    return f"{lot}. There is no scheme to price."


def _denser_use(report: StudyReport) -> str | None:
    """The capacity on the cover is the headline use's, and another use may allow more."""
    permitted = [use for use in report.site.uses if use.buildable and use.status is UseStatus.PERMITTED]
    allowed = [(report.values[f"{use.prefix}.units"].number, use.name) for use in permitted]
    most, name = max(allowed, default=(0, ""))
    if most <= report.values["yield.units"].number:
        return None
    return f"Another use, {name.lower()}, is allowed {format_scalar(most, 'dwellings')}."


def _described(scheme: Candidate) -> str:
    size = (
        (scheme.units, "dwellings"),
        (scheme.buildings if scheme.buildings > 1 else 0, "buildings"),
        (scheme.storeys, "storeys"),
        (round(scheme.floor_area), "sq ft"),
        (scheme.parking_spaces, "stalls"),
    )
    sentence = f"{scheme.name}: {', '.join(format_scalar(number, unit) for number, unit in size if number)}."
    if scheme.option is Option.REBUILD and scheme.demolition_area:
        sentence += " What stands is pulled down."
    elif scheme.option is Option.REBUILD and scheme.units_removed:
        sentence += " What stands is pulled down, at a cost that is left out, as its size is not on record."
    return sentence if scheme.placed else f"{sentence} It is tested by area alone, as no footprint is on record."


def _options(report: StudyReport) -> list[RankedScheme]:
    """The best scheme of each option, where something stands that could be kept."""
    best = {each.option: each for each in reversed(report.finance.ranking)}
    return [each for each in report.finance.ranking if best[each.option] is each] if len(best) > 1 else []


def nearest_rivals(report: StudyReport) -> list[RankedScheme]:
    """Each other option for a standing building, and then the next best schemes."""
    others = [each for each in report.finance.ranking if each.id != report.finance.scheme]
    shown = list(dict.fromkeys([*(each for each in _options(report) if each in others), *others]))[
        :_RIVALS_ON_THE_COVER
    ]
    return [each for each in others if each in shown]


def ranking_table(report: StudyReport, schemes: Sequence[RankedScheme], heading: str, *, why: bool = False) -> Table:
    candidates = {each.id: each for each in report.site.candidates or ()}

    def row(ranked: RankedScheme) -> Row:
        scheme = candidates[ranked.id]

        def count(what: str, number: int) -> Cell:
            return detailed(f"{scheme.name}, {what}", number or None, "", "from the layout", scheme.value_id)

        remarks = (scheme.why, "It needs a subdivision." if scheme.needs_subdivision else None)
        remark = " ".join(filter(None, remarks if why else remarks[1:]))
        return (
            Phrase(scheme.name, remark),
            count("dwellings", scheme.units),
            count("storeys", scheme.storeys),
            count("stalls", scheme.parking_spaces) if why else "",
            cell(report.values[ranked.land_value]),
        )

    kept = [n for n, each in enumerate(schemes) if each.id == report.finance.scheme]
    headings = (heading, "Dwellings", "Storeys", "Stalls", "Can pay")
    return without_blank_columns(Table(headings, list(map(row, schemes)), (1, 0, 0, 0, 0), kept))


def scheme_blocks(report: StudyReport) -> Iterator[Block]:
    values, envelope, finance = report.values, headline_envelope(report), report.finance
    yield Words("heading", "Site plan")
    caption = "" if envelope and envelope.strict else "The lot has no envelope to draw."
    if envelope and len(report.site.districts) > 1:
        caption = "The setbacks written are the main district's; each part is drawn under its own."
    if (scheme := scheme_of(report)) and not scheme.placed:
        caption += " The scheme is not drawn, as the standing building has no footprint on record."
    yield site_plan(report, envelope, caption)
    lot = figures(values, [id for id in _LOT if id in values and values[id].value is not None])
    yield Beside([titled("The lot", lot), _against_capacity(report)])
    drawings: list[list[Block]] = [[each] for each in (massing(report), typical_floor(report)) if each]
    if drawings:
        yield Words("heading", "Massing and typical floor" if len(drawings) > 1 else "Massing")
        yield Beside(drawings, (1,) * len(drawings))
    if len(finance.ranking) > 1 or report.site.shortfalls:
        yield Words("heading", "What else could be done")
    if options := _options(report):
        yield Words("subheading", "With the building that stands")
        yield ranking_table(report, options, "The best of each option", why=True)
    rest = [each for each in finance.ranking if each not in options][:8]
    if rest and len(finance.ranking) > 1:
        yield Words("subheading", "Runners-up")
        yield ranking_table(report, rest, "Scheme", why=True)
    names = {use.id: use.name for use in report.site.uses}
    if short := [f"{names.get(use, use)}: {reason}" for use, reason in report.site.shortfalls.items()]:
        yield Words("subheading", "Allowed, but does not fit")
        yield Items(short)


def _strict(limit: Value | None) -> Cell:
    """A scheme is laid out under the strict end of any range."""
    return cell(limit and replace(limit, lenient=None))


def _against_capacity(report: StudyReport) -> list[Block]:
    values, scheme = report.values, scheme_of(report)
    if scheme is None:
        return titled("What the rules allow", figures(values, [f"yield.{name}" for name in _BY_AREA]))
    rows: list[Row] = [
        (label, _strict(values.get(f"use.{scheme.use}.{limit}")), cell(values[f"scheme.{name}"]))
        for name, (label, limit) in _LIMITED.items()
    ]
    rows += [
        (own.label, "", cell(own)) for name in _OWN if (own := values.get(f"scheme.{name}")) and own.value is not None
    ]
    return titled("Capacity and scheme", Table(("Figure", "Most allowed", "Scheme"), rows, (1, 0, 0)))
