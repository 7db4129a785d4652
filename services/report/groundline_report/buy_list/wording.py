"""A buy list in a reader's words: its columns, each row's doubts, and what it left out."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from groundline_contracts.buy_list import Ranking
from groundline_contracts.figures import format_scalar, format_value, rough_dollars
from groundline_contracts.finance import is_close_call
from groundline_contracts.schemes import Option
from groundline_contracts.screen import COLUMNS, ScreenReport
from groundline_report.buy_list.selection import MANY_OWNERS, TOKEN_PRICE, Counts
from groundline_report.outline.blocks import Cell, Phrase, Table, without_blank_columns

Lot = Mapping[str, Any]
# Beside a lot's columns: what the prices of lots like it suggest that it would cost.
USUAL_PRICE = "usual price"

MONEY = frozenset(
    {
        "residual_land_value",
        "best_land_value",
        "base_land_value",
        "assessed_value",
        "price",
        "surplus",
        "value_apart",
        "gain",
    }
)
_LEFT_OUT = {
    "exempt": "exempt from tax",
    "public": "in public or institutional use",
    "many_owners": f"with {MANY_OWNERS} or more owners",
    "token_price": "empty and assessed as if they could not be built on",
}
# Clearing this many means moving tenants, which takes time and money that no scheme is charged.
_MANY_DWELLINGS = 4
# The shipped building types whose ids are not their names. A firm's own types go by the ids that it gave them.
_TYPE_NAMES = {
    "house": "detached house",
    "party_wall_house": "house between party walls",
    "duplex": "side-by-side duplex",
    "townhouses": "row of townhouses",
    "single_stair": "single-stair block",
    "lift_block": "block with two stairs and a lift",
    "bar": "double-loaded corridor building",
    "single_loaded": "single-loaded corridor building",
    "l_shaped": "L-shaped corridor building",
    "u_shaped": "U-shaped corridor building",
    "podium": "flats on a podium over parking",
    "commercial": "commercial building",
}
_CAUTION = "This is screening, and approves nothing. No lot is known to be for sale. Study a lot to see its evidence."


def _words(name: object) -> str:
    return "" if name is None else str(name).replace("_", " ")


def _counted(number: int | None, unit: str) -> str:
    return format_scalar(number, unit) if number else ""


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def doubts(lot: Lot) -> str:
    return "; ".join(_doubts(lot))


def _shared_doubts(lots: Sequence[Lot]) -> list[str]:
    each = [list(_doubts(lot, brief=True)) for lot in lots]
    return [doubt for doubt in each[0] if all(doubt in other for other in each)] if len(lots) > 1 else []


def _doubts(lot: Lot, *, brief: bool = False) -> Iterator[str]:
    """A table has room to count the facts that a lot waits on, but not to name several."""
    if lot.get("error"):
        yield lot["error"]
    for verb, column in (("waits on", "waits_on"), ("presumes", "presumes")):
        if facts := re.findall(r"[\w.]+", lot.get(column) or ""):
            yield f"{verb} {len(facts)} facts" if brief and len(facts) > 1 else f"{verb} {_words(', '.join(facts))}"
    if lot.get("confidence") == "provisional":
        yield "provisional zoning"
    if (lot.get("lenient_units") or 0) > (lot.get("max_units") or 0):
        yield f"rules may allow {lot['lenient_units']:,}"
    if lot.get("revenue_basis") == "placeholder":
        yield "placeholder rents or prices"
    if lot.get("price_basis") == "assessment":
        yield "price is from the assessment" + (f" of {lot['price_year']}" if lot.get("price_year") else "")
    elif lot.get("price_year"):
        yield f"price is from sales up to {lot['price_year']}"
    elif "price" in lot and lot["price"] is None:
        yield "no price on record"
    # A ranking by surplus brings the lowest prices to the top, and a price that low is often wrong or restricted.
    if lot.get("price") and lot["price"] < (lot.get(USUAL_PRICE) or 0) / 2:
        yield "price is under half that of like lots"
    elif lot.get("price") and (lot.get("best_land_value") or 0) > TOKEN_PRICE * lot["price"]:
        yield "priced as if it could not be built on"
    if lot.get("surplus") is not None and is_close_call(lot["surplus"], lot["price"]):
        yield "a close call"
    if lot.get("scheme_option") == Option.REBUILD and (lot.get("existing_units") or 0) >= _MANY_DWELLINGS:
        yield f"clears {lot['existing_units']:,} dwellings"
    if (lot.get("owners") or 0) > 1:
        yield f"{lot['owners']:,} owners"


def cell_of(name: str, lot: Lot) -> str | Cell:
    if name == "doubts":
        return doubts(lot)
    value = lot.get(name)
    if name in lot and COLUMNS[name].kind in ("text", "truth"):
        return "" if value is None else format_scalar(value, "")
    if value is None:
        return Cell("–")
    return Cell(rough_dollars(value), value, "USD") if name in MONEY else Cell(format_scalar(value, ""), value)


def _place(lot: Lot) -> Phrase:
    return Phrase(
        lot.get("address") or lot["parcel_id"], lot["parcel_id"] if lot.get("address") else "", style="strong"
    )


def _standing(lot: Lot) -> Phrase:
    """An assessor's words can be a code, such as RES-DEV-LAND, so a lot with no dwellings also has its use in plain ones."""
    recorded, plain = lot.get("land_use") or "", _words(lot.get("existing_use"))
    explains = recorded and plain != "other" and plain not in recorded.casefold()
    return Phrase(recorded or plain, _counted(lot.get("existing_units"), "dwellings") or (plain if explains else ""))


def _district(lot: Lot) -> Phrase:
    """A lot in five overlays would take the room of four rows. The CSV and the workbook have them all."""
    return Phrase(lot.get("district") or "", textwrap.shorten(lot.get("overlays") or "", 30, placeholder=" ..."))


def type_name(id: str | None) -> str:
    return _TYPE_NAMES.get(id or "") or _words(id)


def _scheme(lot: Lot) -> Phrase:
    size = _joined(_counted(lot.get("scheme_units"), "dwellings"), _counted(lot.get("scheme_storeys"), "storeys"))
    option, kind = lot.get("scheme_option"), type_name(lot.get("scheme_type")) or _words(lot.get("best_use"))
    return Phrase(kind if option in (None, Option.REBUILD) else Option(str(option)).label.lower(), size)


class _Shown(NamedTuple):
    heading: str
    width: float
    entry: Callable[[Lot], str | Cell | Phrase]


def _plain(heading: str, name: str, width: float = 0) -> _Shown:
    return _Shown(heading, width, lambda lot: cell_of(name, lot))


_USUAL = (
    _Shown("Lot", 1.9, _place),
    _Shown("Present use", 1.6, _standing),
    _Shown("District", 1.6, _district),
    _plain("Sq ft", "lot_sqft"),
    _Shown("Scheme", 1.8, _scheme),
    _plain("Net new", "net_new_units"),
    _plain("Can pay", "best_land_value"),
    _plain("Apart", "value_apart"),
    _Shown("Price", 0, lambda lot: cell_of("price", lot) if "price" in lot else cell_of("assessed_value", lot)),
    _plain("Surplus", "surplus"),
)


def lots_table(lots: Sequence[Lot], ranking: Ranking) -> Table:
    """The columns that were asked for or, with none, what a buyer wants to know."""
    shared = _shared_doubts(lots)
    own = _Shown("Doubts", 3, lambda lot: "; ".join(each for each in _doubts(lot, brief=True) if each not in shared))
    shown = [_plain(name, name, 1) for name in ranking.columns] or [*_USUAL, own]
    rows = [[each.entry(lot) for each in shown] for lot in lots]
    table = Table([each.heading for each in shown], rows, [each.width for each in shown])
    return table if ranking.columns or not lots else without_blank_columns(table)


def notes(counts: Counts, lots: Sequence[Lot], ranking: Ranking, report: ScreenReport) -> Iterator[str]:
    things = "sites of adjoining lots" if "lots" in report.columns else "parcels"
    undecided = f" For {counts.undecided:,} more it turns on something that is not known." if counts.undecided else ""
    if "lots" in report.columns and not counts.matched:
        tested = report.values["screen.parcels"].number
        yield f"None of the {tested:,} groups that were tested is worth enough more together than apart."
    else:
        yield f"{counts.matched:,} {things} match, on which the rules allow {counts.units:,} dwellings.{undecided}"
    if not ranking.columns and (shared := _shared_doubts(lots)):
        yield f"Doubts on every row: {'; '.join(shared)}."
    if assumptions := report.request.get("assumptions"):
        yield " ".join(["It is on your own figures.", *(_setting(report, *each) for each in assumptions.items())])
    if counts.left_out:
        yield f"Left out: {', '.join(f'{count:,} {_LEFT_OUT[kind]}' for kind, count in counts.left_out.items())}."
    if lots and "surplus" in (ranking.sort or "") and "surplus" in lots[0]:
        yield "The surplus is what the best scheme can pay for the land, less the price."
        if all(lot["surplus"] is None for lot in lots):
            yield "None of these has a surplus, since their price or their scheme is not known. They go by what they can pay."
        elif counts.pencilling:
            yield f"Those that pencil: {counts.pencilling:,} of {counts.matched:,}."
        else:
            yield "None of them pencils at its price."
        if any(lot.get("revenue_basis") == "placeholder" for lot in lots):
            yield "Placeholders say nothing of this place: load its rents and sales, and screen again."
        yield _CAUTION


def _setting(report: ScreenReport, name: str, given: object) -> str:
    value = report.values.get(name)
    return f"{value.label}: {_words(format_value(value))}." if value else f"{name}: {given}."


def out_of_date(datasets: Sequence[str]) -> Iterator[str]:
    if datasets:
        named = " and ".join("the {} {!r}".format(*name.split("/")) for name in datasets)
        yield f"This list does not use {named}, loaded after its screen. Screen the jurisdiction again to use them."
