"""`query.copilot.ask` and `query.copilot.check_answer`."""

from groundline_contracts.copilot import Answer, AskQuery, CheckAnswerQuery, Verdict
from groundline_copilot.grounding.check import check
from groundline_copilot.grounding.study import read_study
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.turn import take_turn
from groundline_runtime.outages import naming_outages
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(AskQuery)
def ask(query: AskQuery, stores: Stores) -> Answer:
    with naming_outages():
        return take_turn(query, stores)


@answer(CheckAnswerQuery)
def check_answer(query: CheckAnswerQuery, stores: Stores) -> Verdict:
    if query.report is None:
        return check(query.text, StudyIndex(read_study(query.study or {})))
    with naming_outages():
        stored = stores.report_document(query.report)
    return check(query.text, StudyIndex(read_study(stored, query.report)))
