"""Answer the narrow questions about a parcel: a few values, a few of the rules, or the study's flags."""

from collections.abc import Iterable

from groundline_copilot.answers.land_summary import STATUSES, LandSummary
from groundline_copilot.answers.writing import as_name
from groundline_copilot.questions.details import DETAILS

_RULES = {
    "the height limit": ("height", "stories"),
    "the setbacks": ("setback",),
    "the density limit": ("density", "per_unit", "unit_qty", "far"),
}
_MOST_LINES = 12


class DetailedSummary(LandSummary):
    def _topic(self, topic: str) -> None:
        worded = {
            "overlays": self._overlays,
            "the caveats": self._caveats,
            "the uses": self._uses,
            "the address": self._address,
        }
        if topic in _RULES:
            self._rules(_RULES[topic])
        elif topic in worded:
            worded[topic]()
        elif topic in DETAILS:
            self._values(topic)
        else:
            super()._topic(topic)

    def _values(self, topic: str) -> None:
        keys = DETAILS[topic].ids.format(product=self.use.product if self.use else "").split()
        if topic == "the schedule" and self.use:
            is_let = self.figures.known(self._id("revenue.noi"))
            keys = keys[:-1] if is_let else [keys[0], keys[-1]]
        values, own = self.study.values, f"use.{self.study.headline_use}."
        # Another use has its own figures, and shares only those that the headline use has no copy of.
        ids = [
            self._id(key) if self._id(key) in values or own + key.removeprefix("yield.") in values else key
            for key in keys
        ]
        found = [values[id] for id in ids if id in values]
        if not found:
            self.say(f"The study has nothing on {topic}.")
        for value in found:
            self.passage.paragraph()
            self.say(f"- {value.label}: ", "not known" if value.value is None else self.figures.of(value.id), ".")
            self._because(value.reason)

    def _lines(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        for line in lines[:_MOST_LINES]:
            self.passage.paragraph()
            self.say(f"- {line}")
        self.passage.paragraph()
        if len(lines) > _MOST_LINES:
            self.say("The report has the rest.")

    def _overlays(self) -> None:
        names = [name for code in self.site.overlays if (name := as_name(code))]
        self.say(
            f"Overlays on the lot: {', '.join(names)}." if names else "No overlay on the loaded map touches the lot."
        )
        self._lines(flag.message for flag in self.site.flags if flag.code in ("overlay", "exclusion"))
        self.say("A hazard or a district that the map has no layer for is not checked.")

    def _caveats(self) -> None:
        self._sureness()
        self._lines(flag.message for flag in sorted(self.site.flags, key=lambda flag: flag.code == "not_encoded"))

    def _uses(self) -> None:
        def fit(buildable: bool, status: str) -> str:
            return ", but it does not fit" if status == "permitted" and not buildable else ""

        self.say("The uses that the study sizes:")
        self._lines(
            f"{self._name(use)}: {STATUSES[use.status]}{fit(use.buildable, use.status)}." for use in self.site.uses
        )
        self.say("`groundline uses` has any others.")

    def _address(self) -> None:
        address = as_name(self.site.address)
        self.say(f"The address is {address}." if address else "No address is on record for this parcel.")
