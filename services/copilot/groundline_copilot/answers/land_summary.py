"""Answer a question about a parcel from its study, by rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from groundline_contracts.evidence import Confidence, Value, cover_of
from groundline_contracts.site import SiteAnalysis, UseAnalysis, UseStatus
from groundline_copilot.answers.writing import Figures, Passage, Piece, as_name, listed
from groundline_copilot.grounding.terms import terms_of

STANDING = "This is a screening estimate. It is not an appraisal, a survey, legal advice, a permit or a guarantee."
_MONEY_TOPICS = ("cost", "value", "returns")
_LIMITS = {"envelope": "the envelope that the setbacks leave", "use": "the use itself", "far": "the floor area ratio"}
STATUSES = {
    UseStatus.PERMITTED: "permitted by right",
    UseStatus.CONDITIONAL: "allowed only on conditions",
    UseStatus.SPECIAL_PERMIT: "allowed only by special permit",
    UseStatus.PROHIBITED: "prohibited",
    UseStatus.NOT_ENCODED: "not on record, so its status is not known",
}


@dataclass(frozen=True)
class StudyResult:
    """A study, or as much of one as the running services made."""

    site: SiteAnalysis
    values: dict[str, Value]
    headline_use: str | None
    # None until the report service has stored it.
    sha256: str | None
    priced: bool = True

    def use(self, id: str | None = None) -> UseAnalysis | None:
        """The use of that id; else the headline use; else, before pricing, the permitted one with most dwellings."""
        uses = {use.id: use for use in self.site.uses}
        if (id or self.headline_use) or self.priced:
            return uses.get(id or self.headline_use or "")
        fitting = [use for use in uses.values() if use.buildable and use.status is UseStatus.PERMITTED]
        return max(fitting, key=lambda use: self.values[f"{use.prefix}.units"].number, default=None)


class LandSummary:
    def __init__(self, study: StudyResult, passage: Passage, use_id: str | None = None) -> None:
        self.study, self.site, self.say, self.passage = study, study.site, passage.say, passage
        self.figures = Figures(study.values, study.sha256)
        self.use = study.use(use_id)
        self.is_headline = study.priced and (self.use is None or self.use.id == study.headline_use)
        self._reasons: set[str | None] = set()

    def write(self, topics: Sequence[str], wanted_units: int | None = None) -> None:
        self.wanted_units = wanted_units
        if self.use and not self.is_headline and "build" not in topics:
            self.say(f"For {self._name(self.use)}:")
        for topic in topics:
            if self.study.priced or topic not in _MONEY_TOPICS:
                self._topic(topic)
                if topic not in ("build", "value"):
                    self.passage.paragraph()
        self.passage.paragraph()

    def compare(self, before: StudyResult) -> None:
        """What the main figures were before a change."""
        earlier = LandSummary(before, self.passage, self.use.id if self.use and not self.is_headline else None)
        names = {"yield.units": "the yield", "cost.total": "the cost", "land.residual_value": "the residual land value"}
        moved = [
            (f"{name} was ", earlier.figures.of(id))
            for key, name in (names | {"returns.irr": "the equity IRR"}).items()
            if earlier.figures.known(id := earlier._id(key)) and self._value_of(key) != before.values[id].value
        ]
        if moved:
            self.say("Before the change, ", *listed(moved), ".")
        if self.is_headline and earlier.use and before.headline_use != self.study.headline_use:
            self.say(f"The best use was {self._name(earlier.use)}.")
        self.passage.paragraph()

    def look_up(self, question: str, phrase: str) -> bool:
        """State the figures that a phrase names by their labels, as "soft costs" does. False where there are none."""
        said, wanted, found = terms_of(question), terms_of(phrase), {}
        for id, value in self.study.values.items():
            label = terms_of(value.label.partition(",")[0])
            if wanted and wanted <= label <= said and not id.startswith(("use.", "comp.", "land_comp.", "plan.")):
                own = self._id(id) if self._id(id) in self.study.values else id
                found[own] = label
        for id in [id for id, label in found.items() if not any(label < other for other in found.values())][:4]:
            value = self.study.values[id]
            self.say(f"{value.label}: ", "not known" if value.value is None else self.figures.of(id), ".")
            self._because(value.reason)
        return bool(found)

    def _topic(self, topic: str) -> None:
        getattr(self, f"_{topic}")()

    def _id(self, key: str) -> str:
        if self.is_headline or self.use is None:
            return key
        return f"{self.use.prefix}.{'envelope_area' if key == 'envelope.area' else key.removeprefix('yield.')}"

    def _value_of(self, key: str) -> object:
        value = self.study.values.get(self._id(key))
        return value.value if value else None

    def _has(self, key: str) -> bool:
        return self._value_of(key) is not None

    def _of(self, key: str) -> list[Piece]:
        id = self._id(key)
        lenient = self.study.values[id].lenient
        beside = [] if lenient is None else [" (", self.figures.of(id, lenient), " on the lenient reading)"]
        return [self.figures.of(id), *beside]

    def _unknown(self, key: str, what: str) -> None:
        value = self.study.values.get(self._id(key))
        self.say(f"{what} is not known.")
        self._because(value.reason if value else self.use.reason if self.use else None)

    def _because(self, reason: str | None) -> None:
        if reason and reason not in self._reasons:
            self._reasons.add(reason)
            for use in self.site.uses:
                reason = reason.replace(use.name, self._name(use))
            self.say(reason if reason.endswith(".") else f"{reason}.")

    @staticmethod
    def _name(use: UseAnalysis) -> str:
        return as_name(use.name) or as_name(use.id, "this use")

    def _standing(self) -> None:
        self.say(STANDING)

    def _lot(self) -> None:
        if self.figures.known("site.lot_area"):
            self.say("The lot area is ", self.figures.of("site.lot_area"), ".")
        if self._has("envelope.area"):
            self.say("The buildable envelope is ", *self._of("envelope.area"), ".")
        else:
            self._unknown("envelope.area", "The buildable envelope")

    def _rules(self, about: Sequence[str] = ("",)) -> None:
        """Those whose ids hold one of these words."""
        if district := as_name(self.site.district):
            self.say("The lot is zoned ", self.figures.of("zoning.district", district), ".")
        use = self.use or next((use for use in self.site.uses if use.standards), None)
        if use and use is not self.use:
            self.say(f"These standards are for {self._name(use)}.")
        ids = [
            id
            for id in (use.standards if use else self.site.standards)
            if any(word in id.rpartition(".")[2] for word in about)
        ]
        if not ids:
            self.say("No such standard is on record for it.")
        for id in ids:
            rule = self.study.values[id]
            if rule.value is None:
                self._because(rule.reason)
                continue
            lenient = (
                [] if rule.lenient is None else [" (", self.figures.of(id, rule.lenient), " on the lenient reading)"]
            )
            cited = as_name(rule.citation)
            citation = [" (", self.figures.of(id, cited), ")"] if cited else []
            self.passage.paragraph()
            self.say(f"- {rule.label}: ", self.figures.of(id), *lenient, *citation)

    def _build(self) -> None:
        use = self.use
        if use is None or not use.buildable or use.status is UseStatus.PROHIBITED:
            self._nothing(use)
            return
        if self.is_headline:
            self.say(f"The best use by right is {self._name(use)}.")
        else:
            self.say(f"Status of {self._name(use)}: {STATUSES[use.status]}.")
            self._because(use.reason)
        if use.product.residential:
            self.say("You can build ", *self._of("yield.units"), ".")
        self.say("The gross floor area is ", *self._of("yield.floor_area"), ", on ", self._of("yield.storeys")[0], ".")
        if self._value_of("yield.parking_spaces"):
            self.say("Parking takes ", *self._of("yield.parking_spaces"), ".")
        units = self._value_of("yield.units")
        if self.wanted_units is not None and isinstance(units, int):
            self.say(
                "The number you ask about fits."
                if self.wanted_units <= units
                else "The number you ask about is more than that."
            )
        others = [
            other
            for other in self.site.uses
            if other is not use and other.buildable and other.status is UseStatus.PERMITTED
        ]
        if others and self.is_headline:
            self.say("Also permitted: ", *listed([self._name(other)] for other in others[:8]), ".")

    def _nothing(self, use: UseAnalysis | None) -> None:
        if use:
            fits = ", but it does not fit" if use.status is UseStatus.PERMITTED else ""
            self.say(f"Status of {self._name(use)}: {STATUSES[use.status]}{fits}.")
            self._because(use.reason)
        elif self._has("yield.units"):
            self.say("By right you can build ", *self._of("yield.units"), ".")
            self._because(self.study.values["cost.total"].reason)
        else:
            self._unknown("yield.units", "What can be built")

    def _limit(self) -> None:
        binding, following = (self._value_of(f"yield.{name}_constraint") for name in ("binding", "next"))
        if not isinstance(binding, str):
            return
        self.say("The binding limit is ", self._constraint("yield.binding_constraint", binding), ".")
        for rule in self._rules_behind(binding):
            self.say(f"The {rule.label.lower()} is ", self.figures.of(rule.id), ".")
        if self._value_of("yield.relaxation_gain"):
            self.say("Relaxing that limit would add ", *self._of("yield.relaxation_gain"), ".")
        if isinstance(following, str) and following not in ("", "none", binding):
            self.say("The next limit is ", self._constraint("yield.next_constraint", following), ".")

    def _constraint(self, key: str, name: str) -> Piece:
        return self.figures.of(self._id(key), _LIMITS.get(name, name))

    def _rules_behind(self, constraint: str) -> list[Value]:
        values = self.study.values
        ceilings = [c.value_id for c in (self.use.ceilings if self.use else ()) if c.constraint == constraint]
        inputs = [values[id] for ceiling in ceilings for id in values[ceiling].inputs]
        return [v for v in inputs if v.kind == "rule" and v.value and not isinstance(v.value, str | bool)]

    def _cost(self) -> None:
        if not self._has("cost.total"):
            self._unknown("cost.total", "The cost")
            return
        self.say("The total cost, without land or interest, is ", *self._of("cost.total"), ".")
        if self._has("cost.low") and self._has("cost.high"):
            self.say("The cost could run from ", *self._of("cost.low"), " to ", *self._of("cost.high"), ".")
        if self._has("funding.total"):
            self.say("The all-in cost is ", *self._of("funding.total"), ".")

    def _value(self) -> None:
        if self._has("land.residual_value"):
            target = [" at a target return of ", self.figures.of("returns.target")] * self.figures.known(
                "returns.target"
            )
            self.say("The residual land value is ", *self._of("land.residual_value"), *target, ".")
            if self.study.values[self._id("land.residual_value")].number < 0:
                self.say("So the scheme misses its target even on free land.")
        else:
            self._unknown("land.residual_value", "The residual land value")
        if self.figures.known("value.as_is"):
            self.say("The as-is value is ", self.figures.of("value.as_is"), ".")

    def _returns(self) -> None:
        if not self._has("returns.irr"):
            self._unknown("returns.irr", "The return")
            return
        self.say(
            "At a land price of ", self.figures.of("land.price"), ", the equity IRR is ", *self._of("returns.irr"), "."
        )
        irr, target = self._value_of("returns.irr"), self.study.values.get("returns.target")
        if isinstance(irr, float) and target:
            self.say("That ", "meets" if irr >= target.number else "misses", " the target return.")
        if self._has("returns.profit"):
            self.say("The profit is ", *self._of("returns.profit"), ".")

    def _sureness(self) -> None:
        cover = cover_of(self.study.values)
        levels = ", ".join(f"{topic} {level}" for topic, level in cover.levels.items())
        self.say(f"The study as a whole is {cover.confidence} ({levels}).")
        if cover.confidence is not Confidence.VERIFIED:
            causes = dict.fromkeys(self.study.values[id].label.partition(",")[0].lower() for id in cover.causes)
            self.say(f"Its weakest links include: {'; '.join(list(causes)[:6])}.")
