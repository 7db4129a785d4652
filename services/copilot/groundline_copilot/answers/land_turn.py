"""One turn about a parcel: run the studies that the request needs, and write the answer."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Scalar
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.figures import format_scalar
from groundline_contracts.site import UseAnalysis
from groundline_contracts.zoning import UseStatuses, UseStatusQuery
from groundline_copilot.answers import about_the_lot
from groundline_copilot.answers.about_the_money import STANDING
from groundline_copilot.answers.draft import LAND_EXAMPLES, Draft
from groundline_copilot.answers.land_summary import compare, labelled, write_sources, write_topics
from groundline_copilot.answers.narrator import Narrator
from groundline_copilot.answers.writing import Figures, Passage, as_quotation, listed
from groundline_copilot.client import ServiceClient
from groundline_copilot.grounding.identifiers import folded
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.uses import find_uses
from groundline_copilot.questions.changes import Change
from groundline_copilot.questions.land import LandQuestion, is_about_money
from groundline_copilot.questions.topics import topics
from groundline_copilot.study_result import StudyResult, can_be_built
from groundline_parcels.addresses import parse_address
from groundline_parcels.places import search_words

_MOST_USES = 4
_SUBDIVIDE = "site.subdivide"
# Topics whose figures, like the money's, follow from the number of dwellings.
_SIZED = ("parking", "the floor area", "the footprint", "the scheme", "the dwellings' sizes")
_ONE_PARCEL = "Another parcel is chosen. Choose the one that you mean, and ask again."
_BONUS = "a bonus"
_REVENUE = r"(?<!escalation)\.(?:rent|sale_price)$"
_NOTICES = ("invented", "draft", "unsigned", "presumed")


def _needs_subdivision(use: UseAnalysis) -> bool:
    return any(hint.name == _SUBDIVIDE for hint in use.hints)


class LandTurn:
    def __init__(self, question: LandQuestion, draft: Draft, client: ServiceClient) -> None:
        self.question, self.draft, self.client = question, draft, client
        # This turn's studies, the current one last.
        self.studies: list[StudyResult] = []
        self.assumptions: dict[str, Scalar] = {} if question.reset else dict(draft.memory.assumptions)
        self.use_ids: list[str] = []
        self.topics = list(question.topics)
        # Why a part of the request cannot be met.
        self.objections: list[str] = []
        self._statuses = cache(self._ask_for_statuses)

    def answer(self) -> None:
        draft, question = self.draft, self.question
        draft.unread += question.unread
        if question.declined:
            draft.decline(question.declined, [*question.suggestions, *LAND_EXAMPLES])
        elif self._study():
            draft.notices += [flag.message for flag in self.studies[0].site.flags if flag.code in _NOTICES]
            self._check_names()
            self._find_uses()
            self._check_dwellings()
            if not (draft.unread or self.objections):
                self._apply_changes()
            self._write()

    def finish(self) -> None:
        """Remember the what-ifs, and say how the question was read."""
        draft = self.draft
        memory = draft.memory = replace(draft.memory, assumptions=self.assumptions, subject="land")
        draft.reading += [f"parcel {memory.parcel_id} in {memory.jurisdiction}", *(f"use {id}" for id in self.use_ids)]
        draft.reading += [f"whether zoning allows a business of the category {id}" for id in self.question.trades]
        draft.reading += [topics()[id].name for id in self.topics]
        draft.reading += [
            f"{name} = {format_scalar(value, CATALOGUE[name].unit)}" for name, value in self.assumptions.items()
        ]
        draft.note_respellings(self.question.respellings)

    def _study(self) -> StudyResult | None:
        study = self._study_of(None)
        if study:
            self.studies.append(study)
        return study

    def _study_of(self, use_id: str | None, more: Mapping[str, Scalar] = {}) -> StudyResult | None:
        memory = self.draft.memory
        assert memory.jurisdiction and memory.parcel_id
        assumptions = {**self.assumptions, **more}
        with_decisions = any(topics()[id].needs_decisions for id in self.topics)
        return self.client.study(memory.jurisdiction, memory.parcel_id, assumptions, use_id, with_decisions)

    def _ask_for_statuses(self) -> UseStatuses | None:
        memory = self.draft.memory
        assert memory.jurisdiction and memory.parcel_id
        if not self.client.query.is_one_parcel:
            return None
        facts = {name: value for name, value in self.client.query.assumptions.items() if name.startswith("fact.")}
        query = UseStatusQuery(jurisdiction=memory.jurisdiction, parcel_id=memory.parcel_id, assumptions=facts)
        return self.client.ask("geometry", query, UseStatuses)

    def _check_names(self) -> None:
        """The lot's own id, address, district and town are read. Another parcel's is reported."""
        site, named = self.studies[0].site, self.question.parcel
        own = (self.draft.memory.parcel_id or "", site.parcel_id, site.address or "", *site.districts)
        if (
            named
            and folded(named) not in map(folded, own)
            and parse_address(named) != parse_address(site.address or "")
        ):
            self.draft.unread.append(f"parcel {named}")
            self.objections.append(_ONE_PARCEL)
        town = set(search_words(f"{site.jurisdiction_name} {self.draft.memory.jurisdiction}").split())
        self.draft.unread = [run for run in self.draft.unread if not (set(search_words(run).split()) or {""}) <= town]

    def _find_uses(self) -> None:
        index = StudyIndex(self.studies[0].as_checked()) if self.question.uses else StudyIndex()
        for words in self.question.uses:
            named = {id for mention in find_uses(words, index) for id in mention.uses}
            # The rules may have several uses of one kind. Where some can be built, the others are no answer.
            uses = [use for use in self.studies[0].site.uses if use.id in named]
            possible = [use for use in uses if can_be_built(use)] or [use for use in uses if _needs_subdivision(use)]
            self.use_ids += [use.id for use in possible or uses if use.id not in self.use_ids]
            if not named:
                self.objections.append(f"The rules loaded size no {words} on this lot, so that is not known.")
        self.draft.unread += self.use_ids[_MOST_USES:]
        del self.use_ids[_MOST_USES:]

    def _check_dwellings(self) -> None:
        """The study prices its own number of dwellings, which is no answer about another number."""
        wanted = self.question.wanted_units
        narrator = Narrator(self.studies[0], Passage(), next(iter(self.use_ids), None))
        priced = narrator.plain("scheme.units" if narrator.has("scheme.units") else "yield.units")
        kept = [id for id in self.topics if not (is_about_money(id) or id in _SIZED)]
        if wanted is not None and wanted != priced and kept != self.topics:
            self.topics = kept
            self.draft.passage.say("I cannot size or price a number of dwellings of your choosing.")
            self.draft.passage.say("You can fix the use, the storeys or the parking.")
            self.draft.passage.paragraph()

    def settle(self, change: Change) -> tuple[str, Scalar]:
        """Against the turn's first study, so that "10% higher" means the same however often it is applied."""
        use = self.studies[0].use(next(iter(self.use_ids), None))
        if use is None and "{" in change.name:
            raise InputError("bad_assumption", "Nothing can be built here, so there is no building to change.")
        return change.settle(use.product if use else "", self.studies[0].values)

    def _apply_changes(self) -> None:
        """Study the parcel again under all of the question's changes, or under none."""
        settled: dict[str, Scalar] = {}
        use = self.studies[0].use(next(iter(self.use_ids), None))
        product = use.product if use else ""
        changes = [change for said in self.question.changes for change in said.by_dwelling(product)]
        for change in changes:
            try:
                name, value = self.settle(change)
                if settled.setdefault(name, value) != value:
                    raise InputError(
                        "bad_assumption", f"{CATALOGUE[name].label} is given twice: ask about one at a time."
                    )
            except InputError as error:
                self.objections.append(f"I could not make that change. {error.message}")
                self.draft.unread.append(change.name.rpartition(".")[2].replace("_", " "))
        if settled and not self.objections and (self.client.missing or self.rerun(settled) is None):
            self.objections.append("The change was not made.")
        if not self.objections and self._moves_a_placeholder(changes):
            self.draft.notices.append("The rent or price that was moved is a placeholder, so the verdict rests on one.")

    def _moves_a_placeholder(self, changes: Sequence[Change]) -> bool:
        """The study takes any rent that is set as the user's own, though "10% lower" says nothing of the market."""
        basis = self.studies[0].values.get("deal.revenue_basis")
        is_moved = any(each.direction != "to" and re.search(_REVENUE, each.name) for each in changes)
        return is_moved and basis is not None and basis.value == "placeholder"

    def rerun(self, settled: dict[str, Scalar]) -> StudyResult | None:
        before, self.assumptions = self.assumptions, self.assumptions | settled
        try:
            study = self.studies[-1] if self.assumptions == before else self._study()
        except GroundlineError:
            self.assumptions = before
            raise
        if study is None:
            self.assumptions = before
        return study

    def _write(self) -> None:
        draft, question, passage = self.draft, self.question, self.draft.passage
        narrator = self._narrator(self.studies[-1], next(iter(self.use_ids), None))
        found = labelled(self.studies[-1], question.label_words) if draft.unread and not self.objections else []
        if found and len(draft.unread) <= len(question.unread) and narrator.state_all(value.id for value in found):
            draft.unread, self.topics = [], []
            draft.reading += [value.label.lower() for value in found]
        elif draft.unread or self.objections or not (self.topics or question.trades):
            draft.passage = Passage()
            draft.decline([*self.objections, *question.advice], [*question.suggestions, *LAND_EXAMPLES])
            return
        self.state_assumptions(passage)
        for category in question.trades:
            about_the_lot.trade(narrator, category)
            passage.paragraph()
        for use_id in [*self.use_ids] or (None,):
            self._write_for(use_id)
        if "standing" not in self.topics:
            passage.say(STANDING)

    def _narrator(self, study: StudyResult, use_id: str | None) -> Narrator:
        asked = self.question
        return Narrator(
            study, self.draft.passage, use_id, asked.wanted, self._statuses, asked.options, asked.yes_means_allowed
        )

    def _write_for(self, use_id: str | None) -> None:
        study, passage, asked = self.studies[-1], self.draft.passage, self.topics
        use = study.use(use_id)
        if use_id and use and _needs_subdivision(use) and _SUBDIVIDE not in self.assumptions:
            passage.say("Each dwelling needs a lot of its own, so this takes the lot as subdivided.")
            study = self._study_of(use_id, {_SUBDIVIDE: True}) or study
            use = study.use(use_id)
        elif use_id and use and use_id != study.headline_use and can_be_built(use) and not self.client.missing:
            study = self._study_of(use_id) or study
        narrator = self._narrator(study, use_id)
        is_changed = len(self.studies) > 1
        has_new_use = not use_id and study.headline_use != self.studies[0].headline_use
        if "build" not in asked and (has_new_use or (use_id and use and not can_be_built(use))):
            asked = ["build", *asked]
        elif use_id and use and "build" not in asked:
            passage.say(f"For {narrator.name(use)}:")
        first = len(passage.figures)
        write_topics(narrator, [id for id in asked if id != _BONUS])
        if _BONUS in asked:
            self._write_bonus(narrator, use_id)
        if self.question.asks_for_sources:
            write_sources(narrator, (figure.evidence_id for figure in passage.figures[first:]))
        if is_changed and study.finance:
            compare(narrator, self.studies[0], use_id)

    def _write_bonus(self, without: Narrator, use_id: str | None) -> None:
        """A bonus is a fact that the rules read. It is tried for its dwellings alone, since its cost is the user's to set."""
        offered = [id for id, value in without.values.items() if id.startswith("fact.") and "bonus" in id]
        study = self._study_of(use_id, dict.fromkeys(offered, True)) if offered else None
        if study is None:
            without.say("The rules loaded hold no bonus for this lot.")
            return
        taken = Narrator(study, without.passage, use_id or (without.use.id if without.use else None))
        if taken.has("yield.units") and without.has("yield.units"):
            taken.say("With the bonus the rules allow ", *taken.of("yield.units"), ".")
            taken.say("Without it they allow ", *without.of("yield.units"), ".")
        taken.state_all(offered)

    def state_assumptions(self, passage: Passage) -> None:
        study = self.studies[-1]
        figures = Figures(study.values, study.sha256)
        used: Sequence[str] = [name for name in self.assumptions if figures.known(name)]
        if used:
            passage.say(
                "Assumed: ", *listed((f"{study.values[name].label.lower()} = ", figures.of(name)) for name in used), "."
            )
        # A switch, such as paying cash, works through other assumptions and is not on record itself.
        switches = [name for name, value in self.assumptions.items() if value is True and name not in used]
        for name in switches:
            passage.say(f"Assumed: {CATALOGUE[name].label.lower()}.")
        unused = [name for name in self.assumptions if name not in (*used, *switches)] if study.finance else []
        if any(name.startswith("mix.") for name in used):
            # One rent was given for every kind of apartment, and a scheme seldom has them all.
            unused = [name for name in unused if not name.startswith("mix.")]
        for name in unused:
            passage.say(
                f"This study does not use {as_quotation(CATALOGUE[name].label)}, so changing it changes nothing."
            )
        passage.paragraph()
