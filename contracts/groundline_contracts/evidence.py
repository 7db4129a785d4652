"""Every value shown is a fact, a rule, an assumption or a calculation, and is as sure as its weakest input."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from groundline_contracts.base import Contract, Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.hints import Hint


class Kind(StrEnum):
    FACT = "fact"
    RULE = "rule"
    ASSUMPTION = "assumption"
    CALCULATION = "calculation"


class Confidence(StrEnum):
    VERIFIED = "verified"
    ESTIMATED = "estimated"
    PROVISIONAL = "provisional"


_WEAKNESS = {level: rank for rank, level in enumerate(Confidence)}


def weakest(levels: Iterable[Confidence]) -> Confidence:
    return max(levels, key=_WEAKNESS.__getitem__, default=Confidence.VERIFIED)


class Value(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """One figure and where it came from. `value` is None, with a `reason`, where it is not known."""

    id: str
    kind: Kind
    value: Scalar | None
    unit: str
    confidence: Confidence
    inputs: tuple[str, ...]
    label: str
    topic: str
    reason: str | None = None
    # Where a standard is undecided, `value` is the strict end of a range and this is the other.
    lenient: Scalar | None = None
    note: str | None = None
    # Facts.
    source: str | None = None
    dataset_sha256: str | None = None
    collected: str | None = None
    # Rules.
    citation: str | None = None
    url: str | None = None
    effective: str | None = None
    # Assumptions.
    chosen_by: str | None = None
    basis: str | None = None
    # Calculations.
    formula: str | None = None
    engine: str | None = None
    engine_version: str | None = None
    # What would settle an unknown or undecided value, or change a default.
    hints: tuple[Hint, ...] = ()

    def __post_init__(self) -> None:
        if self.value is None and not self.reason:
            raise ValueError(f"{self.id} has no value, so it needs a reason")
        if isinstance(self.value, float) and not math.isfinite(self.value):
            raise ValueError(f"{self.id} is {self.value}; an unknown has no value, only a reason")

    @property
    def number(self) -> float:
        if self.value is None or isinstance(self.value, str):
            raise TypeError(f"{self.id} is not a number: {self.reason or self.value}")
        return self.value


class Engine(NamedTuple):
    name: str
    version: str
    # The cover gives each topic its own confidence level.
    topic: str


class Unknown(NamedTuple):
    """Stands in for a value that is not known."""

    reason: str
    hints: tuple[Hint, ...] = ()


Result = Scalar | Unknown


def _tidy(value: Scalar) -> Scalar:
    """Keep 12 significant digits of a float: the rest differ between processors, and would change a report's hash."""
    return float(f"{value:.12g}") + 0.0 if isinstance(value, float) else value


class Evidence:
    """Records values on behalf of one engine, into a graph that engines share."""

    def __init__(self, engine: Engine, values: dict[str, Value] | None = None) -> None:
        self.engine = engine
        self.values = {} if values is None else values

    def of(self, engine: Engine) -> "Evidence":
        """The same graph, written to by another engine."""
        return Evidence(engine, self.values)

    def __getitem__(self, id: str) -> Value:
        return self.values[id]

    def __contains__(self, id: str) -> bool:
        return id in self.values

    def fact(
        self,
        id: str,
        label: str,
        value: Result,
        unit: str,
        dataset: Dataset,
        confidence: Confidence = Confidence.VERIFIED,
        note: str | None = None,
    ) -> Value:
        source = {"source": dataset.source, "dataset_sha256": dataset.sha256, "collected": dataset.collected}
        return self._record(Kind.FACT, id, label, value, unit, confidence, note=note, hints=(), **source)

    def rule(
        self,
        id: str,
        label: str,
        value: Result,
        unit: str,
        confidence: Confidence,
        *,
        citation: str,
        effective: str | None,
        url: str | None = None,
        inputs: Sequence[Value] = (),
        lenient: Scalar | None = None,
        note: str | None = None,
        hints: tuple[Hint, ...] = (),
    ) -> Value:
        """`inputs` are the facts that selected the rule's case or entered its formula."""
        cited = {"citation": citation, "effective": effective, "url": url}
        return self._record(
            Kind.RULE, id, label, value, unit, confidence, inputs, lenient, note=note, hints=hints, **cited
        )

    def assumption(
        self,
        id: str,
        label: str,
        value: Result,
        unit: str,
        confidence: Confidence,
        *,
        chosen_by: str,
        basis: str,
        topic: str | None = None,
        hints: tuple[Hint, ...] = (),
    ) -> Value:
        chosen = {"chosen_by": chosen_by, "basis": basis}
        return self._record(Kind.ASSUMPTION, id, label, value, unit, confidence, (), None, topic, hints=hints, **chosen)

    def derive(
        self,
        id: str,
        label: str,
        unit: str,
        formula: str,
        inputs: Sequence[Value],
        compute: Result | Callable[..., Result],
        *,
        at_most: Confidence = Confidence.VERIFIED,
        lenient: Scalar | None = None,
        note: str | None = None,
        hints: tuple[Hint, ...] = (),
    ) -> Value:
        """The one way to make a calculation.

        `compute` is called with the inputs' values, or is the result that an array kernel drew from them. An unknown
        input makes the result unknown. `at_most` lowers the confidence of a method that is itself rough.
        """
        if not inputs:
            raise ValueError(f"{id} is a calculation, so it needs inputs")
        given = [item.value for item in inputs]
        if None in given:
            missing = inputs[given.index(None)]
            result: Result = Unknown(str(missing.reason), missing.hints)
        else:
            result = compute(*given) if callable(compute) else compute
        made = {"formula": formula, "engine": self.engine.name, "engine_version": self.engine.version}
        return self._record(
            Kind.CALCULATION, id, label, result, unit, at_most, inputs, lenient, note=note, hints=hints, **made
        )

    def restate(self, id: str, value: Value, formula: str) -> Value:
        """The same figure under another id and the same topic, such as a use's units as the headline units."""
        evidence = self.of(Engine(self.engine.name, self.engine.version, value.topic))
        return evidence.derive(
            id, value.label, value.unit, formula, [value], lambda same: same, lenient=value.lenient, note=value.note
        )

    def _record(
        self,
        kind: Kind,
        id: str,
        label: str,
        result: Result,
        unit: str,
        confidence: Confidence,
        inputs: Sequence[Value] = (),
        lenient: Scalar | None = None,
        topic: str | None = None,
        /,
        hints: tuple[Hint, ...] = (),
        **provenance: Any,
    ) -> Value:
        if id in self.values:
            raise ValueError(f"{id} is already on record")
        value, reason = (None, result.reason) if isinstance(result, Unknown) else (_tidy(result), None)
        lenient = None if lenient is None or value is None else _tidy(lenient)
        if value is None:
            confidence = Confidence.PROVISIONAL
        for item in inputs:
            if _WEAKNESS[item.confidence] > _WEAKNESS[confidence]:
                confidence = item.confidence
        recorded = self.values[id] = Value(
            id=id,
            kind=kind,
            value=value,
            unit=unit,
            confidence=confidence,
            inputs=tuple({item.id: None for item in inputs}),
            label=label,
            topic=topic or self.engine.topic,
            reason=reason,
            lenient=None if lenient == value else lenient,
            hints=(result.hints or hints) if isinstance(result, Unknown) else hints,
            **provenance,
        )
        return recorded


class Reading:
    """For outside engines: hands numbers to a kernel and remembers which, to give as a calculation's inputs."""

    def __init__(self) -> None:
        self.inputs: list[Value] = []

    def __call__(self, value: Value) -> float:
        self.inputs.append(value)
        return value.number


class Cover(Contract, frozen=True, kw_only=True):
    """A report's confidence: the weakest of all its values, what causes that, and the level of each topic."""

    confidence: Confidence
    causes: tuple[str, ...]
    levels: dict[str, Confidence]


def is_origin(value: Value, values: Mapping[str, Value]) -> bool:
    """Whether a value's weakness begins with it, and is not inherited from an input."""
    return all(values[id].confidence != value.confidence for id in value.inputs)


def cover_of(values: Mapping[str, Value]) -> Cover:
    overall = weakest(value.confidence for value in values.values())
    causes = [id for id, value in values.items() if value.confidence == overall and is_origin(value, values)]
    found = {(value.topic, value.confidence) for value in values.values()}
    return Cover(
        confidence=overall,
        causes=() if overall is Confidence.VERIFIED else tuple(sorted(causes)),
        levels={topic: weakest(level for of, level in found if of == topic) for topic, _ in sorted(found)},
    )
