"""One turn about many lots: those of the jurisdiction's newest screen that pass the question's conditions."""

from collections.abc import Mapping

from groundline_contracts.base import Scalar
from groundline_contracts.buy_list import BuyList, RankLots
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_contracts.figures import format_scalar, rough
from groundline_copilot.answers.about_the_money import STANDING
from groundline_copilot.answers.draft import Draft
from groundline_copilot.answers.writing import Passage, Piece, as_name
from groundline_copilot.client import ServiceClient
from groundline_copilot.grounding.quantities import Source
from groundline_copilot.questions.buy_list import ListQuestion, order_named
from groundline_parcels.places import search_words

_EXAMPLES = ("Which are the best lots to buy?", "Which lots under $500,000 fit at least 10 units?")
_ADVICE = "A screen keeps each lot's best scheme alone. `groundline screens query` filters the buy list by any column."
# By column, the words before its figure, and its unit.
_COLUMNS = {
    "surplus": ("surplus", "USD"),
    "price": ("price", "USD"),
    "scheme_units": ("scheme of", "units"),
    "scheme_storeys": ("on", "storeys"),
    "max_units": ("the rules allow", "units"),
    "lot_sqft": ("lot of", "sq ft"),
    "best_land_value": ("can pay", "USD"),
}
_ALWAYS_SHOWN = ("surplus", "price", "scheme_units")


def answer_buy_list(question: ListQuestion, jurisdiction: str, draft: Draft, client: ServiceClient) -> None:
    town = set(search_words(jurisdiction).split())
    draft.unread += [run for run in question.unread if not (set(search_words(run).split()) or {""}) <= town]
    place = f"{' or '.join(question.districts)} of {jurisdiction}" if question.districts else jurisdiction
    chosen = " ".join([f"lots in {place}", " and ".join(each.said for each in question.conditions)]).strip()
    draft.reading += [f"the {chosen}", question.order.said]
    draft.note_respellings(question.respellings)
    if draft.unread:
        draft.decline([_ADVICE], _EXAMPLES)
        return
    query = RankLots(
        screen=jurisdiction,
        where=question.where or None,
        districts=question.districts,
        sort=question.order.column,
        ascending=question.order.ascending,
        limit=question.lots,
    )
    try:
        found = client.ask("report", query, BuyList)
    except InputError as error:
        draft.decline([error.message], _EXAMPLES)
        return
    if found is None:
        return
    client.reports.append(found.sha256)
    passage = draft.passage
    if question.conditions or question.districts or question.asks_for_count:
        _write_count(passage, chosen, found)
    order = question.order
    if order.column == "surplus" and found.rows and all(row.get("surplus") is None for row in found.rows):
        # The buy list then goes by what each lot can pay.
        passage.say("None of these lots has both a price and a scheme, so none has a surplus.")
        order = order_named("residual")
    ranked = [row for row in found.rows if row.get(order.column) is not None]
    if ranked:
        passage.say(f"The buy list has {order.said}:")
    elif found.rows:
        passage.say(f"I cannot put {order.said}, because that figure is not known for any of them.")
    elif not passage.text:
        passage.say("No lot is on the buy list.")
    asked = (*_ALWAYS_SHOWN, order.column, *question.where.split())
    for row in ranked:
        _write_lot(passage, row, [column for column in _COLUMNS if column in asked], found.sha256)
    passage.paragraph()
    passage.say(STANDING)
    draft.notices += found.notes


def _write_count(passage: Passage, chosen: str, found: BuyList) -> None:
    """Where the screen could decide on no lot that matches, the count is unknown, and not zero."""
    if found.undecided and not found.matched:
        passage.say(f"The screen shows no {chosen}.")
    else:
        passage.say(f"The number of {chosen} is ", _figure("matched", "Lots", found.matched, "", found.sha256), ".")
    if found.undecided:
        undecided = _figure("undecided", "Undecided lots", found.undecided, "", found.sha256)
        passage.say("For ", undecided, " lots it turns on something that is not known.")
    if found.left_out:
        passage.say("Land that is seldom for sale is left out.")
    passage.paragraph()


def _write_lot(passage: Passage, row: Mapping[str, Scalar | None], columns: list[str], screen: str) -> None:
    pieces: list[Piece] = [f"- {as_name(str(row.get('address') or '')) or as_name(str(row['parcel_id']), 'A lot')}"]
    for column in columns:
        words, unit = _COLUMNS[column]
        if isinstance(figure := row.get(column), int | float):
            pieces += [f"; {words} ", _figure(column, words.capitalize(), figure, unit, screen)]
    passage.paragraph()
    passage.say(*pieces, ".")


def _figure(column: str, label: str, figure: float, unit: str, screen: str) -> Piece:
    """A screen keeps no evidence for a row, so none of its figures is shown as more than provisional."""
    source = Source(f"screen.{column}", label, figure, unit, Confidence.PROVISIONAL, screen)
    return format_scalar(rough(figure) if unit == "USD" else figure, unit), source
