"""A jurisdiction's rules, as stored in its dataset. OZFS feeds and bundles both load into this model."""

from typing import Literal

from groundline_contracts.base import Contract, Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product
from groundline_contracts.site import UseStatus

Bound = Literal["min", "max"]


class Rule(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """Defaults are left out when encoding, so that a dataset keeps its hash when the model gains a field."""


class Citation(Rule, frozen=True, kw_only=True):
    text: str
    url: str | None = None
    effective: str | None = None
    confidence: Confidence = Confidence.PROVISIONAL


class Case(Rule, frozen=True, kw_only=True):
    """One branch of a standard or definition. The first whose conditions all hold governs."""

    when: tuple[str, ...] = ()
    # A further condition in prose, which no program can decide.
    doubt: str | None = None
    # With several values and no `pick`, they are alternatives: `note` says which applies, and only the range is known.
    values: tuple[str, ...]
    pick: Bound | None = None
    note: str | None = None


class Standard(Rule, frozen=True, kw_only=True):
    name: str
    bound: Bound
    unit: str
    cases: tuple[Case, ...]
    citation: Citation


class UseType(Rule, frozen=True, kw_only=True):
    id: str
    name: str
    product: Product
    min_units: int = 1
    max_units: int | None = None
    # Each dwelling stands on its own platted lot.
    needs_subdivision: bool = False
    # Variables that are the same for every building of this use, such as `res_type`.
    variables: dict[str, Scalar] = {}


class Permission(Rule, frozen=True, kw_only=True):
    use: str
    status: UseStatus
    citation: Citation
    note: str | None = None


class District(Rule, frozen=True, kw_only=True):
    code: str
    name: str
    citation: Citation
    permissions: tuple[Permission, ...] = ()
    standards: tuple[Standard, ...] = ()
    # Rules known to apply here that the data does not hold.
    not_encoded: tuple[str, ...] = ()


class Overlay(Rule, frozen=True, kw_only=True):
    code: str
    name: str
    citation: Citation
    # "unstated": the source does not say how it changes the base district, so results beneath it are provisional.
    effect: Literal["flag", "unstated"] = "unstated"
    standards: tuple[Standard, ...] = ()


class RuleSet(Rule, frozen=True, kw_only=True):
    name: str
    uses: tuple[UseType, ...]
    districts: tuple[District, ...]
    overlays: tuple[Overlay, ...] = ()
    # Variables that the jurisdiction defines for itself, such as how `height` is measured.
    definitions: dict[str, tuple[Case, ...]] = {}
    # How far the labels of lot lines can be trusted.
    sides_confidence: Confidence = Confidence.ESTIMATED

    def district(self, code: str) -> District | None:
        return next((district for district in self.districts if district.code == code), None)
