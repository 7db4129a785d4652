"""What lots are judged against: a jurisdiction's rules and map, and the user's terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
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

    @property
    def method(self) -> Method | None:
        """The way to find envelopes that the user asked for, if any."""
        method = self.choices.peek("envelope.method")
        return None if method == "auto" else Method(str(method))
