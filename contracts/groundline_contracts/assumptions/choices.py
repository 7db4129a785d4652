"""What an assumption is, and how a user's choice is checked and put on record."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Confidence, Evidence, Unknown, Value
from groundline_contracts.truths import TRUTHS

PLACEHOLDER = "A placeholder, not a local figure: set your own"

_NUMBER = re.compile(r"[+-]?\$?(\d{1,3}(,\d{3})+|\d+)?(\.\d*)?([eE][+-]?\d+)?%?")
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "mm": 1e6, "million": 1e6}
_SHORT = re.compile(rf"(?P<number>.*\d) ?(?P<multiple>{'|'.join(_MULTIPLES)})", re.IGNORECASE)


@dataclass(frozen=True)
class Assumption:
    """`default` is None where nothing sensible can be assumed; `basis` then says what to supply."""

    name: str
    label: str
    default: Scalar | None
    unit: str
    basis: str
    low: float = 0
    high: float = 1e12
    form: Literal["number", "whole", "truth", "text"] = "number"
    options: tuple[str, ...] = ()
    confidence: Confidence = Confidence.ESTIMATED
    topic: str | None = None

    def parse(self, given: Scalar) -> Scalar:
        """Read a value as a person types it (`$250,000`, `400k`, `6.5%`, `yes`) and hold it to this assumption's range."""
        text = str(given).strip()
        if self.form == "truth":
            if text.lower() not in TRUTHS:
                raise self._refusal(given, "yes or no")
            return TRUTHS[text.lower()]
        if self.form == "text":
            if self.options and text not in self.options:
                raise self._refusal(given, "one of " + ", ".join(self.options))
            return text
        number = self._number(text)
        whole = self.form == "whole"
        if number is None or not self.low <= number <= self.high or (whole and number != int(number)):
            how = "write 6% or 0.06" if self.unit == "fraction" else self.unit
            hint = f" ({how})" if how else ""
            wanted = "a whole number" if whole else "a number"
            raise self._refusal(given, f"{wanted} from {self.low:,g} to {self.high:,.15g}{hint}")
        return int(number) if whole else number

    def _number(self, text: str) -> float | None:
        if short := _SHORT.fullmatch(text) if self.unit.startswith("USD") else None:
            number = self._number(short["number"])
            return None if number is None else round(number * _MULTIPLES[short["multiple"].lower()], 2)
        if not _NUMBER.fullmatch(text) or (text.endswith("%") and self.unit not in ("fraction", "percent")):
            return None
        try:
            number = float(re.sub("[$,%]", "", text))
        except ValueError:
            return None
        return number / 100 if text.endswith("%") and self.unit == "fraction" else number

    def _refusal(self, given: Scalar, wanted: str) -> InputError:
        return InputError("bad_assumption", f"{self.name} cannot be {given!r}: give {wanted}.")


class Choices:
    """A request's overrides, checked against a catalogue. Reading an assumption records it as evidence."""

    def __init__(self, catalogue: Mapping[str, Assumption], given: Mapping[str, Scalar]) -> None:
        self.catalogue = catalogue
        # A jurisdiction declares its own facts, and the geometry service checks those.
        given = {name: value for name, value in given.items() if not name.startswith("fact.")}
        for name in given:
            if name not in catalogue:
                ending = " or ".join([repr(known) for known in catalogue if known.endswith(f".{name}")][:4])
                hint = f" Did you mean {ending}?" if ending else did_you_mean(name, catalogue)
                mend = f"{hint} `groundline assumptions` lists them."
                raise InputError("unknown_assumption", f"There is no assumption named {name!r}.{mend}")
        self.given = {name: catalogue[name].parse(value) for name, value in given.items()}

    def peek(self, name: str) -> Scalar | None:
        """The value alone, for work that keeps no evidence graph."""
        return self.given.get(name, self.catalogue[name].default)

    def read(self, name: str, evidence: Evidence) -> Value:
        if name in evidence:
            return evidence[name]
        assumption = self.catalogue[name]
        value = self.peek(name)
        chosen = name in self.given
        return evidence.assumption(
            name,
            assumption.label,
            Unknown(assumption.basis) if value is None else value,
            assumption.unit,
            Confidence.ESTIMATED if chosen else assumption.confidence,
            chosen_by="user" if chosen else "default",
            basis="Set in the request" if chosen else assumption.basis,
            topic=assumption.topic,
        )
