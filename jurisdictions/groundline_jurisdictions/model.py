"""A jurisdiction's rules, as stored in its dataset. OZFS feeds and bundles both load into this model."""

from typing import Literal

from groundline_contracts.base import Contract, Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.finance import LocalFigure
from groundline_contracts.products import Product
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import Rectangle

Bound = Literal["min", "max"]
# How one rule changes another: the stricter of the two governs, or the laxer, or the later.
Effect = Literal["tighten", "relax", "replace"]
# Each includes those before it.
Right = Literal["continue", "enlarge", "rebuild"]


class Rule(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """Defaults are left out when encoding, so that a dataset keeps its hash when the model gains a field."""


class Citation(Rule, frozen=True, kw_only=True):
    text: str
    url: str | None = None
    effective: str | None = None
    confidence: Confidence = Confidence.PROVISIONAL
    # The user typed it in, so it is an assumption and no rule.
    typed: bool = False


class Case(Rule, frozen=True, kw_only=True, cache_hash=True):
    """One branch of a standard or definition. The first whose conditions all hold governs."""

    when: tuple[str, ...] = ()
    # A further condition in prose, which no program can decide.
    doubt: str | None = None
    # With several values and no `pick`, they are alternatives: `note` says which applies, and only the range is known.
    values: tuple[str, ...]
    pick: Bound | None = None
    note: str | None = None
    # Where it is not the standard's own.
    citation: Citation | None = None
    # An amendment: it changes what the cases before it gave, which its formulas may read as `base`. Neighbouring cases
    # with the same `effect` and `by` are the branches of one amendment.
    effect: Effect | None = None
    by: str | None = None


class Standard(Rule, frozen=True, kw_only=True, cache_hash=True):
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
    # One house of a pair (1) or of a row (2), on its own lot: the most side walls that it shares.
    party_walls: int = 0
    # It stands for an exception that few lots need, so a study leaves it out where it does not apply.
    exception: bool = False


class Activity(Rule, frozen=True, kw_only=True):
    """A use that has a status but no building to size, such as a restaurant."""

    id: str
    name: str


class Fact(Rule, frozen=True, kw_only=True):
    """Something that rules depend on and that no layer need hold. A user may state it, as `fact.<name>`."""

    name: str
    label: str
    form: Literal["truth", "number", "text"] = "truth"
    unit: str = ""
    low: float = 0
    high: float = 1e9
    # For what the builder chooses, such as taking up a bonus. A fact with no default is unknown until it is stated.
    default: Scalar | None = None
    # It lifts a limit, so a use that fits only if it is true is conditional on it.
    exempts: bool = False
    # The map decided it from the labels of lot lines, so it is unknown again once a user corrects those.
    from_lot_lines: bool = False
    # The words that a text fact may be. With none, any.
    options: tuple[str, ...] = ()


class Presumption(Rule, frozen=True, kw_only=True):
    """A fact that is not recorded but is very likely. It applies only where the record and the user leave it open."""

    fact: str
    # Formulas. It applies where `when` is known to hold.
    value: str
    when: str | None = None
    basis: str


class Precondition(Rule, frozen=True, kw_only=True):
    """A qualifier on a use: its words, and the test of them against the lot. With no test it is never decided."""

    text: str
    test: str | None = None
    citation: Citation


class Permission(Rule, frozen=True, kw_only=True):
    use: str
    status: UseStatus
    citation: Citation
    note: str | None = None
    requires: tuple[Precondition, ...] = ()


class Nonconforming(Rule, frozen=True, kw_only=True):
    """What may be done with a lawful building that the rules no longer allow. The first that holds governs."""

    may: Right
    text: str
    when: str | None = None
    citation: Citation


class District(Rule, frozen=True, kw_only=True):
    code: str
    name: str
    citation: Citation
    permissions: tuple[Permission, ...] = ()
    standards: tuple[Standard, ...] = ()
    # Rules known to apply here that the data does not hold.
    not_encoded: tuple[str, ...] = ()
    nonconforming: tuple[Nonconforming, ...] = ()


class Overlay(Rule, frozen=True, kw_only=True):
    code: str
    name: str
    citation: Citation
    # "unstated": the source does not say how it changes the base district, so results beneath it are provisional.
    # "exclude": nothing may be built on the land that it covers.
    effect: Effect | Literal["flag", "exclude", "unstated"] = "unstated"
    standards: tuple[Standard, ...] = ()
    permissions: tuple[Permission, ...] = ()
    note: str | None = None
    not_encoded: tuple[str, ...] = ()


class Expected(Rule, frozen=True, kw_only=True):
    """One recorded answer for a golden parcel. `use` is None where it is about the lot."""

    use: str | None = None
    what: str
    value: Scalar | tuple[str, ...] | None
    # Its file and line.
    where: str


class Golden(Rule, frozen=True, kw_only=True):
    """A parcel of the map, or a drawn rectangle, whose answers were worked out from the ordinance."""

    name: str
    parcel_id: str | None = None
    lot: Rectangle | None = None
    district: str
    overlays: tuple[str, ...] = ()
    assumptions: dict[str, Scalar] = {}
    expected: tuple[Expected, ...]
    labelled_by: str
    where: str


class Review(Rule, frozen=True, kw_only=True):
    """What the publication check needs to judge a bundle."""

    # The hash of the bundle's files.
    version: str
    signed_by: str | None = None
    golden: tuple[Golden, ...] = ()
    unresolved_citations: tuple[str, ...] = ()
    # What else keeps it a draft, whatever its golden parcels give.
    faults: tuple[str, ...] = ()
    text_checked: bool = False
    # What was and was not checked, where a text was given that lacks some cited section.
    text_gap: str | None = None
    text_date: str | None = None
    map_date: str | None = None


class RuleSet(Rule, frozen=True, kw_only=True):
    name: str
    uses: tuple[UseType, ...]
    districts: tuple[District, ...]
    # In the order in which they apply.
    overlays: tuple[Overlay, ...] = ()
    activities: tuple[Activity, ...] = ()
    facts: tuple[Fact, ...] = ()
    # Rules known to apply in every district that the data does not hold.
    not_encoded: tuple[str, ...] = ()
    # A bundle has one; a feed does not.
    review: Review | None = None
    # Variables that the jurisdiction defines for itself, such as how `height` is measured.
    definitions: dict[str, tuple[Case, ...]] = {}
    # How far the labels of lot lines can be trusted.
    sides_confidence: Confidence = Confidence.ESTIMATED
    presumptions: tuple[Presumption, ...] = ()
    # A sentence for each optional layer that the map was loaded without.
    absent_layers: tuple[str, ...] = ()
    # The place's own defaults for assumptions about money, by name.
    money: dict[str, LocalFigure] = {}

    def district(self, code: str) -> District | None:
        return next((district for district in self.districts if district.code == code), None)
