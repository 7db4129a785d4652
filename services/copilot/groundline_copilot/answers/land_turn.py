"""One turn about a parcel: read the question, run the studies, and have the reply worded."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Scalar
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.figures import format_scalar
from groundline_copilot.answers.changes import Change
from groundline_copilot.answers.draft import LAND_HELP, Draft
from groundline_copilot.answers.land_details import DetailedSummary
from groundline_copilot.answers.land_summary import STANDING, StudyResult
from groundline_copilot.answers.writing import Figures, Passage, as_quotation, listed
from groundline_copilot.client import ServiceClient
from groundline_copilot.grounding.identifiers import folded
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.uses import find_uses
from groundline_copilot.models.chat import Chat
from groundline_copilot.models.settings import ModelError
from groundline_copilot.models.tools import Toolbox, digest
from groundline_copilot.models.wording import Wording, as_checked
from groundline_copilot.questions.land import SUMMARY, LandQuestion

_TOPIC_NAMES = {
    "standing": "what this answer is good for",
    "lot": "the lot's size",
    "rules": "the zoning rules",
    "build": "what can be built",
    "limit": "what limits it",
    "cost": "what it costs",
    "value": "what the land is worth",
    "returns": "what it returns",
    "sureness": "how sure the figures are",
}
# For what is often asked and is not read here.
_POINTERS = {
    r"subdivi|split": 'To allow for subdivision, ask "what if site.subdivide=yes".',
    r"\badus?\b|accessory|granny": "The study does not size accessory dwellings.",
    r"\b(?:open|run|start|operate)\b": "Whether a business is allowed here is what `groundline uses` answers.",
    r"\bown(?:s|ers?|ed)\b": "Groundline holds no record of owners.",
    r"\btax": "The study does not work out property tax.",
    r"\bper\b|for each": "I give the engines' figures, and work out no rates from them.",
}
_MOST_USES = 4
_NOTICES = ("invented", "draft", "unsigned")


class LandTurn:
    def __init__(self, question: LandQuestion, draft: Draft, client: ServiceClient) -> None:
        self.question, self.draft, self.client = question, draft, client
        # This turn's studies, the current one last.
        self.studies: list[StudyResult] = []
        self.assumptions: dict[str, Scalar] = {} if question.reset else dict(draft.memory.assumptions)
        self.use_ids: list[str] = []

    def answer(self, text: str, history: Sequence[tuple[str, str]], open_chat: Callable[[], Chat | None]) -> None:
        draft = self.draft
        draft.unread += self.question.unread
        if self._study():
            self._check_parcel()
            self._find_uses()
            objections = self._apply_changes()
            self._summarise(text, objections)
            assumed = dict(self.assumptions)
            try:
                if not self.client.missing and (chat := open_chat()):
                    self._word(chat, text, history)
            except ModelError as error:
                draft.fallback, self.assumptions = error.message, assumed
        memory = draft.memory = replace(draft.memory, assumptions=self.assumptions, subject="land")
        draft.reading += [f"parcel {memory.parcel_id} in {memory.jurisdiction}", *(f"use {id}" for id in self.use_ids)]
        draft.reading += [_TOPIC_NAMES.get(topic, topic) for topic in self.question.topics]
        draft.reading += [
            f"{name} = {format_scalar(value, CATALOGUE[name].unit)}" for name, value in self.assumptions.items()
        ]

    def _study(self) -> StudyResult | None:
        memory = self.draft.memory
        assert memory.jurisdiction and memory.parcel_id
        study = self.client.study(memory.jurisdiction, memory.parcel_id, self.assumptions)
        self.studies += [study] if study else []
        return study

    def _check_parcel(self) -> None:
        """A parcel that the question names, other than the one that was studied, is reported as unread."""
        site, named = self.studies[0].site, self.question.parcel
        studied = (self.draft.memory.parcel_id or "", site.parcel_id, site.address or "")
        if named and folded(named) not in map(folded, studied):
            self.draft.unread.append(f"parcel {named}")

    def _find_uses(self) -> None:
        grounds = StudyIndex(as_checked(self.studies[0])) if self.question.uses else StudyIndex()
        for words in self.question.uses:
            named = {id for mention in find_uses(words, grounds) for id in mention.uses}
            self.use_ids += [id for id in grounds.uses if id in named and id not in self.use_ids]
            self.draft.unread += [] if named else [words]
        self.draft.unread += self.use_ids[_MOST_USES:]
        del self.use_ids[_MOST_USES:]

    def _settle(self, change: Change) -> tuple[str, Scalar]:
        """Against the turn's first study, so that "10% higher" means the same however often it is applied."""
        use = self.studies[0].use(next(iter(self.use_ids), None))
        if use is None and "{" in change.name:
            raise InputError("bad_assumption", "Nothing can be built here, so there is no building to change.")
        return change.settle(use.product if use else "", self.studies[0].values)

    def _apply_changes(self) -> list[str]:
        """Study the parcel again under the question's changes, and say why any was not made."""
        settled: dict[str, Scalar] = {}
        objections = []
        for change in self.question.changes:
            try:
                settled.update([self._settle(change)])
            except InputError as error:
                objections.append(f"I could not make that change. {error.message}")
                self.draft.unread.append(change.name.removeprefix("{product}."))
        if settled and not self.client.missing:
            self._rerun(settled)
        elif settled:
            objections.append("The change was not made.")
        return objections

    def _rerun(self, settled: dict[str, Scalar]) -> StudyResult:
        before, self.assumptions = self.assumptions, self.assumptions | settled
        try:
            study = self.studies[-1] if self.assumptions == before else self._study()
        except GroundlineError:
            self.assumptions = before
            raise
        if study is None:
            self.assumptions = before
        return study or self.studies[-1]

    def _summarise(self, text: str, objections: Sequence[str]) -> None:
        draft, study, passage = self.draft, self.studies[-1], self.draft.passage
        named = DetailedSummary(study, passage, next(iter(self.use_ids), None))
        supposing = re.search(r"\b(?:if|suppose|(?<!you )(?<!we )assum\w+)\b", text, re.I)
        draft.unread = [phrase for phrase in draft.unread if supposing or not named.look_up(text, phrase)]
        topics = self.question.topics or (() if passage.text else SUMMARY)
        if study.headline_use != self.studies[0].headline_use and "build" not in topics:
            topics = ("build", *topics)
        passage.paragraph()
        draft.own_up()
        for objection in objections:
            passage.say(objection)
        for words, pointer in _POINTERS.items():
            if re.search(words, " ".join(draft.unread), re.I):
                passage.say(pointer)
        if topics and not self.question.topics:
            passage.say(LAND_HELP, " Here is the summary.")
        passage.paragraph()
        self._state_assumptions(passage)
        for use_id in self.use_ids or [""]:
            summary = DetailedSummary(study, passage, use_id)
            summary.write(topics, self.question.wanted_units)
            if len(self.studies) > 1 and study.priced:
                summary.compare(self.studies[0])
        draft.notices += [flag.message for flag in study.site.flags if flag.code in _NOTICES]
        if "standing" not in self.question.topics:
            passage.say(STANDING)

    def _state_assumptions(self, passage: Passage) -> None:
        study = self.studies[-1]
        figures = Figures(study.values, study.sha256)
        used = [name for name in self.assumptions if figures.known(name)]
        if used:
            passage.say(
                "Assumed: ", *listed((f"{CATALOGUE[name].label.lower()} = ", figures.of(name)) for name in used), "."
            )
        for name in self.assumptions.keys() - set(used) if study.priced else ():
            passage.say(
                f"This study does not use {as_quotation(CATALOGUE[name].label)}, so changing it changes nothing."
            )
        passage.paragraph()

    def _word(self, chat: Chat, text: str, history: Sequence[tuple[str, str]]) -> None:
        draft, current = self.draft, self.studies[-1]
        said = [*(asked for asked, _ in history), text]
        toolbox = Toolbox(self.studies, said, lambda changes: self._rerun(dict(map(self._settle, changes))))
        wanted = [figure.evidence_id for figure in draft.passage.figures if figure.report_sha256 == current.sha256]
        study = digest(current, wanted if self.question.topics else ())
        if len(self.studies) > 1:
            study["before_the_change"] = digest(self.studies[0])["figures"][2:7]
        wording = Wording(chat, toolbox)
        try:
            reply, verdict = wording.reply(history, text, study)
        finally:
            draft.refused += [*toolbox.refused, *wording.refused]
        draft.passage, draft.by_model, draft.unread = Passage(reply, list(verdict.figures)), True, []
        # A change that the model chose to make is never left to the model to mention.
        if self.studies[-1] is not current:
            draft.passage.paragraph()
            self._state_assumptions(draft.passage)
