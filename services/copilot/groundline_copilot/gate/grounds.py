"""What a text may say: the values, places, citations and dates of the studies that it is checked against."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product
from groundline_copilot.gate.quantities import Quantity, Source, ceiling_naming, naming_of, scenario_naming

_PRODUCTS = frozenset(Product)
_SCENARIO = re.compile(r" at -?\$?\d")
_SAME_AS = {"envelope.area": "envelope_area"}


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
    """The parts of `study --json`, or of a stored report, that the gate reads."""

    values: dict[str, Entry]
    site: _Site = msgspec.field(default_factory=_Site)
    finance: _Finance = msgspec.field(default_factory=_Finance)
    report: _Stored = msgspec.field(default_factory=_Stored)
    platform_version: str = ""

    def source(self, id: str, value: Scalar | None = None, label: str = "") -> Source:
        """A link to a value, or with `value` and `label` to something that it carries, such as its citation."""
        entry = self.values.get(id) or Entry(value, confidence=Confidence.VERIFIED)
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
    except (ValueError, RecursionError) as error:
        message = f"That is not a study ({error}). Give what `groundline study ID PARCEL --json` prints."
        raise InputError("not_a_study", message) from None
    study.report.sha256 = sha256 or study.report.sha256
    return study


class Grounds:
    def __init__(self, *studies: Study) -> None:
        self.studies = studies
        self.uses = {use.id: use for study in studies for use in study.site.uses}
        self.by_dimension: dict[str, list[Quantity]] = defaultdict(list)
        for study in studies:
            for quantity in self._quantities(study):
                self.by_dimension[quantity.naming.unit.dimension].append(quantity)
        self.headline_uses = frozenset(filter(None, map(_headline_use, studies)))

    def _quantities(self, study: Study) -> Iterator[Quantity]:
        headline, values = _headline_use(study), study.values
        product = self.uses[headline].product if headline in self.uses else None
        dotted = [id for id in self.uses if "." in id]
        # The plain ids come first, so that a figure links to `cost.total` and not to the use's copy of it.
        for id in sorted(values, key=lambda id: id.startswith("use.")):
            entry = values[id]
            if isinstance(entry.value, str | bool):
                continue
            first, _, rest = id.partition(".")
            uses, is_headline = None, True
            if first in ("use", "plan"):
                use = next((use for use in dotted if rest.startswith(f"{use}.")), rest.partition(".")[0])
                self.uses.setdefault(use, Use(use))
                key, uses = rest[len(use) + 1 :], frozenset({use})
                is_headline = use == headline or (entry.kind == "rule" and f"use.{headline}.{key}" not in values)
            elif first in _PRODUCTS:
                uses = frozenset(use.id for use in self.uses.values() if use.product == first)
                key, is_headline = rest, product in (None, "", first) or not uses
            else:
                key = rest if first in ("yield", "any_use") else _SAME_AS.get(id, id)
                if headline and f"use.{headline}.{key}" in entry.inputs:
                    uses = frozenset({headline})
            label, unit = entry.label or key, entry.unit or ""
            ceiling, scenario = key.startswith("limit."), " with " in label and bool(_SCENARIO.search(label))
            scenario = scenario or (first in _PRODUCTS and not uses)
            if ceiling:
                naming = ceiling_naming(key[6:], label, unit, False)
            else:
                naming = scenario_naming(label, unit) if scenario else naming_of(key, label, unit)
            source = None if entry.value is None else study.source(id)
            lenient = None if isinstance(entry.lenient, str | bool) else entry.lenient
            yield Quantity(key, naming, label, source, entry.reason, lenient, uses or None, is_headline, ceiling or scenario, entry.kind == "rule")
        yield from _ceilings(study, headline)
        yield from _counts(study)


def _headline_use(study: Study) -> str | None:
    """Where nothing can be built, the plain ids restate the use that came nearest."""
    units = study.values.get("yield.units")
    restated = re.fullmatch(r"use\.(.+)\.units", units.inputs[0]) if units and units.inputs else None
    return study.finance.headline_use or (restated[1] if restated else None)


def _ceilings(study: Study, headline: str | None) -> Iterator[Quantity]:
    """The dwellings that each limit alone would allow."""
    for use in study.site.uses:
        following = study.values.get(f"use.{use.id}.next_constraint", Entry(None)).value
        for limit in use.ceilings:
            if limit.units is not None and limit.value_id in study.values:
                label = f"Dwellings allowed by {limit.constraint.replace('_', ' ')}"
                naming = ceiling_naming(limit.constraint, label, "units", limit.constraint == following)
                source = study.source(limit.value_id, limit.units, label)._replace(unit="units")
                yield Quantity(label, naming, label, source, None, None, frozenset({use.id}), use.id == headline, True)


def _counts(study: Study) -> Iterator[Quantity]:
    if study.site.uses:
        permitted = sum(use.status == "permitted" for use in study.site.uses)
        weakest = study.values.get("zoning.district", Entry(None)).confidence
        source = Source("site.uses", "Permitted uses", permitted, "uses", weakest, study.report.sha256)
        yield Quantity("site.uses", naming_of("site.uses", source.label, "uses"), source.label, source)
