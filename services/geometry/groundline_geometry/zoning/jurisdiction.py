"""What lots are judged against: a jurisdiction's rules and map, and the user's terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.site import Flag
from groundline_contracts.zoning import FACT_PREFIX
from groundline_geometry.envelope.methods import Method
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_jurisdictions.facts import stated_facts
from groundline_jurisdictions.model import RuleSet


@dataclass(frozen=True)
class Jurisdiction:
    dataset: Dataset
    rules: RuleSet
    map: ZoningMap
    # What every result under these rules must say, such as that they are a draft.
    flags: tuple[Flag, ...] = ()


class Terms(NamedTuple):
    """The rules, and what the user chose and stated."""

    rules: RuleSet
    choices: Choices
    stated: Mapping[str, Scalar]

    @staticmethod
    def of(rules: RuleSet, assumptions: Mapping[str, Scalar]) -> "Terms":
        stated = stated_facts(rules, assumptions)
        chosen = {name: value for name, value in assumptions.items() if not name.startswith(FACT_PREFIX)}
        return Terms(rules, Choices(CATALOGUE, chosen), stated)

    def local_figure(self, name: str) -> float:
        """An assumption whose default a bundle may replace with the place's own."""
        if name in self.rules.money and name not in self.choices.given:
            return self.rules.money[name].value
        return float(self.choices.peek(name) or 0)

    def read_local_figure(self, name: str, evidence: Evidence) -> Value:
        if name not in self.rules.money or name in self.choices.given or name in evidence:
            return self.choices.read(name, evidence)
        listed, own = CATALOGUE[name], self.rules.money[name]
        origin: dict[str, Any] = {"chosen_by": "default", "basis": own.source, "topic": listed.topic}
        return evidence.assumption(name, listed.label, own.value, listed.unit, own.confidence, **origin)

    @property
    def method(self) -> Method | None:
        """The way to find envelopes that the user asked for, if any."""
        method = self.choices.peek("envelope.method")
        return None if method == "auto" else Method(str(method))
