"""One turn about which lots to buy: the top of the buy list of the jurisdiction's newest screen."""

from groundline_contracts.buy_list import BuyList, RankLots
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_contracts.figures import format_scalar, rough
from groundline_copilot.answers.about_the_money import STANDING
from groundline_copilot.answers.draft import Draft
from groundline_copilot.answers.writing import Piece, as_name
from groundline_copilot.client import ServiceClient
from groundline_copilot.grounding.quantities import Source
from groundline_copilot.questions.land import LandQuestion
from groundline_parcels.places import search_words

_EXAMPLES = ("Which are the best lots to buy?",)
# A column, the words before its figure, and its unit.
_SHOWN = (("surplus", "surplus", "USD"), ("price", "price", "USD"), ("scheme_units", "scheme of", "units"))


def answer_buy_list(question: LandQuestion, jurisdiction: str, draft: Draft, client: ServiceClient) -> None:
    town = set(search_words(jurisdiction).split())
    draft.unread += [run for run in question.unread if not (set(search_words(run).split()) or {""}) <= town]
    draft.unread += [*question.uses, *(change.name for change in question.changes)]
    draft.unread += ["the size that you give"] if question.wanted else []
    districts = (question.parcel.upper(),) if question.parcel and question.may_be_a_district else ()
    draft.reading += [f"the lots in {' of '.join((*districts, jurisdiction))} with the most surplus over their price"]
    if draft.unread:
        draft.decline(["`groundline screens query` filters the buy list by any column."], _EXAMPLES)
        return
    try:
        found = client.ask("report", RankLots(screen=jurisdiction, districts=districts, limit=question.lots), BuyList)
    except InputError as error:
        draft.decline([f"The buy list needs a finished screen. {error.message}"], _EXAMPLES)
        return
    if found is None:
        return
    passage = draft.passage
    client.reports.append(found.sha256)
    passage.say("These lots can pay most over their price:" if found.rows else "No lot is on the buy list.")
    for row in found.rows:
        pieces: list[Piece] = [f"- {as_name(str(row.get('address') or '')) or as_name(str(row['parcel_id']), 'A lot')}"]
        for column, words, unit in _SHOWN:
            if isinstance(figure := row.get(column), int | float):
                # A screen keeps no evidence for a row, so none of its money is shown as more than provisional.
                source = Source(
                    f"screen.{column}", words.capitalize(), figure, unit, Confidence.PROVISIONAL, found.sha256
                )
                pieces += [f"; {words} ", (format_scalar(rough(figure) if unit == "USD" else figure, unit), source)]
        passage.paragraph()
        passage.say(*pieces, ".")
    passage.paragraph()
    passage.say(STANDING)
    draft.notices += found.notes
