"""What every answer about a parcel is built from: one use's figures, each linked to its evidence as it is said."""

from collections.abc import Callable, Iterable, Sequence

from groundline_contracts.evidence import Value
from groundline_contracts.hints import Hint
from groundline_contracts.site import UseAnalysis, UseStatus
from groundline_contracts.zoning import UseStatuses
from groundline_copilot.answers.writing import Figures, Passage, Piece, as_name
from groundline_copilot.questions.land import Wanted
from groundline_copilot.study_result import StudyResult

STATUSES = {
    UseStatus.PERMITTED: "permitted by right",
    UseStatus.CONDITIONAL: "allowed only on conditions",
    UseStatus.SPECIAL_PERMIT: "allowed only by special permit",
    UseStatus.PROHIBITED: "prohibited",
    UseStatus.NOT_ENCODED: "not on record, so its status is not known",
}
# Ids that are the same whichever use is asked about.
_OF_THE_LOT = ("site.", "existing.", "zoning.", "value.", "comp.", "land.price", "use.", "any_use.", "decision.")
_MOST_LINES = 12
UNDER_ZONING = "Under zoning,"


class Narrator:
    def __init__(
        self,
        study: StudyResult,
        passage: Passage,
        use_id: str | None = None,
        wanted: Sequence[Wanted] = (),
        statuses: Callable[[], UseStatuses | None] = lambda: None,
        options: Sequence[str] = (),
        yes_means_allowed: bool = True,
    ) -> None:
        """`statuses` asks the geometry service about every use, and about the map."""
        self.study, self.site, self.values = study, study.site, study.values
        self.passage, self.say, self.statuses = passage, passage.say, statuses
        self.figures = Figures(study.values, study.sha256)
        self.use = study.use(use_id)
        self.is_asked_for = use_id is not None
        self.is_headline = study.finance is not None and (self.use is None or self.use.id == study.headline_use)
        self.wanted = {each.dimension: each.number for each in wanted}
        self.options, self.yes_means_allowed = options, yes_means_allowed
        self._reasons: set[str] = set()
        self._subjects: set[str] = set()

    def id(self, key: str) -> str:
        """The id of this use's figure, given the headline use's. Some figures belong to no use, and are shared."""
        if self.use is None or key.startswith(_OF_THE_LOT) or (self.is_headline and key in self.values):
            return key
        if key in self.values and self.values[key].kind == "assumption":
            return key
        return f"{self.use.prefix}.{'envelope_area' if key == 'envelope.area' else key.removeprefix('yield.')}"

    def value(self, key: str) -> Value | None:
        return self.values.get(self.id(key))

    def has(self, key: str) -> bool:
        return self.figures.known(self.id(key))

    def plain(self, key: str) -> object:
        value = self.value(key)
        return value.value if value else None

    def of(self, key: str) -> list[Piece]:
        return self.figures.with_lenient(self.id(key))

    def name(self, use: UseAnalysis) -> str:
        return as_name(use.name) or as_name(use.id, "this use")

    def rule(self, is_allowed: bool, reason: str) -> None:
        """A bare "no" would mean its opposite in answer to "do I need a variance for that?"."""
        yes_or_no = "Yes:" if is_allowed else "No:"
        opening = yes_or_no if self.yes_means_allowed else UNDER_ZONING
        self.say(f"{opening} {reason}.")

    def unknown(self, key: str, what: str) -> None:
        value = self.value(key)
        self.say(f"{what} is not known.")
        if value:
            self.because(value.reason, value.hints)
        elif self.use:
            self.because(self.use.reason, self.use.hints)

    def takes_up(self, subject: str) -> bool:
        """True the first time only. Two topics of one question may lead to the same subject, which is told once."""
        is_new = subject not in self._subjects
        self._subjects.add(subject)
        return is_new

    def because(self, reason: str | None, hints: Sequence[Hint] = ()) -> None:
        """An engine's own sentence, said once."""
        self.passage.hints += hints
        if reason and reason not in self._reasons:
            self._reasons.add(reason)
            for use in self.site.uses:
                reason = reason.replace(use.name, self.name(use))
            self.say(reason if reason.endswith(".") else f"{reason}.")

    def state(self, value: Value) -> None:
        """A line with the value under its own name, and a rule's citation."""
        self.passage.paragraph()
        if value.value is None:
            self.say(f"- {value.label}: not known.")
            self.because(value.reason, value.hints)
            return
        cited = as_name(value.citation)
        citation: list[Piece] = [" (", self.figures.of(value.id, cited), ")"] if cited else []
        self.say(f"- {value.label}: ", *self.figures.with_lenient(value.id), *citation, ".")

    def state_all(self, keys: Iterable[str]) -> bool:
        """Those that the study has. False where it has none."""
        found = [value for key in keys if (value := self.value(key))]
        for value in found:
            self.state(value)
        self.passage.paragraph()
        return bool(found)

    def standards(self, *words: str) -> list[Value]:
        """The use's standards whose names hold one of these words, or all of them."""
        use = self.use or next((use for use in self.site.uses if use.standards), None)
        ids = use.standards if use else self.site.standards
        return [self.values[id] for id in ids if not words or any(word in id.rpartition(".")[2] for word in words)]

    def state_standards(self, *words: str) -> None:
        use = self.use or next((use for use in self.site.uses if use.standards), None)
        district = as_name(self.site.district)
        zoned: list[Piece] = (
            ["The lot is zoned ", self.figures.of("zoning.district", district), ". "] if district else []
        )
        whose = f"for {self.name(use)}" if use else "for it"
        found = self.standards(*words)
        self.say(*zoned, f"The standards {whose}:" if found else f"The rules loaded hold no such standard {whose}.")
        for rule in found:
            self.state(rule)
        self.passage.paragraph()

    def lines(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        for line in lines[:_MOST_LINES]:
            self.passage.paragraph()
            self.say(f"- {line}")
        self.passage.paragraph()
        if len(lines) > _MOST_LINES:
            self.say("The report has the rest.")

    def flags(self, *codes: str) -> list[str]:
        return [flag.message for flag in self.site.flags if flag.code in codes]
