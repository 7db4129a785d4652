"""A study as the grounding check reads it. Only `values` is needed, so that one saved by another program serves too."""

from collections.abc import Mapping
from typing import Any

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_copilot.grounding.quantities import Source


class Entry(msgspec.Struct):
    """A value, as little of it as another program may have kept."""

    value: Scalar | None
    unit: str | None = ""
    kind: str = ""
    confidence: Confidence = Confidence.PROVISIONAL
    inputs: tuple[str, ...] = ()
    label: str = ""
    reason: str | None = None
    lenient: Scalar | None = None
    note: str | None = None
    citation: str | None = None
    url: str | None = None
    effective: str | None = None
    collected: str | None = None
    dataset_sha256: str | None = None


class _Limit(msgspec.Struct):
    constraint: str
    value_id: str
    units: int | None = None


class Use(msgspec.Struct):
    id: str
    name: str = ""
    product: str = ""
    status: str = ""
    reason: str | None = None
    ceilings: tuple[_Limit, ...] = ()


class _Flag(msgspec.Struct):
    message: str


class _Site(msgspec.Struct):
    jurisdiction_name: str = ""
    parcel_id: str = ""
    address: str | None = None
    district: str | None = None
    district_name: str | None = None
    districts: dict[str, float] = {}
    overlays: tuple[str, ...] = ()
    uses: tuple[Use, ...] = ()
    flags: tuple[_Flag, ...] = ()


class _Finance(msgspec.Struct):
    headline_use: str | None = None
    flags: tuple[_Flag, ...] = ()


class _Stored(msgspec.Struct):
    sha256: str | None = None


class Study(msgspec.Struct):
    """The parts of `study --json`, or of a stored report, that the grounding check reads."""

    values: dict[str, Entry]
    site: _Site = msgspec.field(default_factory=_Site)
    finance: _Finance = msgspec.field(default_factory=_Finance)
    report: _Stored = msgspec.field(default_factory=_Stored)
    platform_version: str = ""

    def source(self, id: str, value: Scalar | None = None, label: str = "") -> Source:
        """A link to a value, or with `value` and `label` to something that it carries, such as its citation."""
        entry = self.values[id] if id in self.values else Entry(value, confidence=Confidence.VERIFIED)
        shown, unit = (entry.value, entry.unit or "") if value is None else (value, "")
        assert shown is not None
        return Source(
            id, label or entry.label or id, shown, unit, entry.confidence, self.report.sha256, entry.dataset_sha256
        )


def read_study(document: bytes | Mapping[str, Any], sha256: str | None = None) -> Study:
    try:
        if isinstance(document, bytes):
            document = msgspec.json.decode(document)
        fields = {k: v for k, v in document.items() if v is not None} if isinstance(document, Mapping) else document
        study = msgspec.convert(fields, Study)
        for id, entry in study.values.items():
            if any(type(number) is int and abs(number) > 1e300 for number in (entry.value, entry.lenient)):
                raise ValueError(f"{id[:80]} is too large a number")
    except (ValueError, RecursionError) as error:
        message = f"That is not a study ({error}). Give what `groundline study ID PARCEL --json` prints."
        raise InputError("not_a_study", message) from None
    study.report.sha256 = sha256 or study.report.sha256
    return study
