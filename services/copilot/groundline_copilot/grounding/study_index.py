"""The quantities that a text may state: those of the studies that it is checked against."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

from groundline_contracts.products import Product
from groundline_copilot.grounding.quantities import Naming, Quantity, Source, ceiling_naming, naming_of, scenario_naming
from groundline_copilot.grounding.study import Entry, Study, Use
from groundline_copilot.grounding.terms import terms_of
from groundline_copilot.grounding.units import DWELLINGS, unit_named

_PRODUCTS = frozenset(Product)
_OWNED = ("use.", "plan.")
_NOT_NUMBERS = (str, bool)
_SCENARIO = re.compile(r" with .* at -?\$?\d")
_SAME_AS = {"envelope.area": "envelope_area"}
# People call a scheme's figures by the same names as the capacity's.
_OF_A_SCHEME = {f"scheme.{name}": name for name in ("units", "floor_area", "footprint", "storeys", "parking_spaces")}


class StudyIndex:
    """Most of a study is about uses that an answer never names, so a quantity is made only when it may be meant."""

    def __init__(self, *studies: Study) -> None:
        self.studies = studies
        self.uses = {use.id: use for study in studies for use in study.site.uses}
        self._headlines = [_headline_use(study) for study in studies]
        self.headline_uses = frozenset(filter(None, self._headlines))
        # By dimension, and by the use that must be named for them to be meant: the study's index, the id and its owner.
        self._ids: dict[tuple[str, str | None], list[tuple[int, str, str | None]]] = defaultdict(list)
        self._made: dict[tuple[str, str | None], list[Quantity]] = {}
        self._vocabularies: dict[str | None, frozenset[str]] = {}
        for index, study in enumerate(studies):
            self._sort(index, study)

    def _sort(self, index: int, study: Study) -> None:
        headline, dotted = self._headlines[index], [id for id in self.uses if "." in id]
        # A figure that is both the capacity's and the scheme's is linked to the capacity.
        for id, entry in sorted(study.values.items(), key=lambda item: item[0] in _OF_A_SCHEME):
            if type(entry.value) in _NOT_NUMBERS:
                continue
            owner, named = _owner(id), None
            if owner is not None:
                if dotted:
                    owner = next((use for use in dotted if id.startswith(f"use.{use}.")), owner)
                if owner not in self.uses:
                    self.uses[owner] = Use(owner)
                if owner != headline and entry.kind != "rule":
                    named = owner
                elif _is_restated(id, id[len(owner) + 5 :], study):
                    continue
            self._ids[unit_named(entry.unit or "").dimension, named].append((index, id, owner))

    @cached_property
    def dimensions(self) -> list[str]:
        return list(dict.fromkeys([*(dimension for dimension, _ in self._ids), DWELLINGS, "uses"]))

    @cached_property
    def _of_product(self) -> dict[str, frozenset[str]]:
        uses = self.uses.values()
        return {use.product: frozenset(other.id for other in uses if other.product == use.product) for use in uses}

    @cached_property
    def use_terms(self) -> frozenset[str]:
        return frozenset().union(*(terms_of(f"{use.id} of {use.name}") for use in self.uses.values()))

    def vocabulary(self, dimension: str | None) -> frozenset[str]:
        if dimension not in self._vocabularies:
            namings = {quantity.naming for quantity in self.quantities(dimension, frozenset())}
            self._vocabularies[dimension] = frozenset().union(*(naming.vocabulary for naming in namings))
        return self._vocabularies[dimension]

    def quantities(self, dimension: str | None, uses: frozenset[str]) -> list[Quantity]:
        """Those of the lot, the headline use and these uses. With no dimension, those of every dimension."""
        dimensions = [dimension] if dimension else self.dimensions
        return [q for named in (None, *sorted(uses)) for each in dimensions for q in self._group(each, named)]

    def _group(self, dimension: str, named: str | None) -> list[Quantity]:
        if (dimension, named) not in self._made:
            made = self._made[dimension, named] = [self._quantity(*at) for at in self._ids.get((dimension, named), ())]
            for study, headline in zip(self.studies, self._headlines, strict=True) if named is None else ():
                if dimension == DWELLINGS:
                    made += _ceilings(study, headline)
                elif dimension == "uses":
                    made += _counts(study)
        return self._made[dimension, named]

    def _quantity(self, index: int, id: str, owner: str | None) -> Quantity:
        study, headline = self.studies[index], self._headlines[index]
        entry, (first, _, rest) = study.values[id], id.partition(".")
        uses, is_headline = frozenset({owner} if owner else ()), True
        if owner:
            key = rest[len(owner) + 1 :]
            is_headline = owner == headline or (entry.kind == "rule" and f"use.{headline}.{key}" not in study.values)
        elif first in _PRODUCTS:
            key, uses = rest, self._of_product.get(first, frozenset())
            is_headline = headline is None or headline in uses or not uses
        else:
            key = rest if first in ("yield", "any_use") else _SAME_AS.get(id, id)
            if headline and entry.inputs and f"use.{headline}.{key}" == entry.inputs[0]:
                uses = frozenset({headline})
        key = _OF_A_SCHEME.get(key, key)
        is_unbuilt = first in _PRODUCTS and not uses and bool(study.site.uses)
        label, naming, conditional = _naming(key, entry.label, entry.unit or "", is_unbuilt)
        assert not isinstance(entry.value, str)
        lenient = None if isinstance(entry.lenient, _NOT_NUMBERS) else entry.lenient
        link, is_rule = partial(study.source, id), entry.kind == "rule"
        return Quantity(key, naming, label, entry.value, link, lenient, uses or None, is_headline, conditional, is_rule)


@lru_cache(maxsize=4096)
def _naming(key: str, label: str, unit: str, is_unbuilt: bool) -> tuple[str, Naming, bool]:
    """A value's label and names, and whether it holds only on a condition."""
    label = label or key.rpartition(".")[2].replace("_", " ")
    if key.startswith("limit."):
        return label, ceiling_naming(key.removeprefix("limit."), label, unit, False), True
    if key.endswith("_unit_qty"):
        # The most dwellings that a district allows on any lot is not the most that this lot holds.
        return label, ceiling_naming("cap", "allowed by district", unit, False), True
    if is_unbuilt or _SCENARIO.search(label):
        return label, scenario_naming(label, unit), True
    return label, naming_of(key, label, unit), False


@lru_cache(maxsize=8192)
def _owner(id: str) -> str | None:
    return id.split(".", 2)[1] if id.startswith(_OWNED) else None


def _is_restated(id: str, key: str, study: Study) -> bool:
    """A figure links to `cost.total`, and not to the headline use's copy of it."""
    values = study.values
    if key.startswith("scheme."):
        return key in values
    plain = values.get(key) or values.get("envelope.area" if key == "envelope_area" else f"yield.{key}")
    return plain is not None and plain.inputs == (id,) and plain.kind != "rule"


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
                link = partial(_ceiling_source, study, limit.value_id, limit.units, label)
                yield Quantity(
                    label, naming, label, limit.units, link, None, frozenset({use.id}), use.id == headline, True
                )


def _ceiling_source(study: Study, id: str, units: int, label: str) -> Source:
    return study.source(id, units, label)._replace(unit="units")


def _counts(study: Study) -> Iterator[Quantity]:
    if study.site.uses:
        permitted = sum(use.status == "permitted" for use in study.site.uses)
        weakest = study.values.get("zoning.district", Entry(None)).confidence
        source = Source("site.uses", "Permitted uses", permitted, "uses", weakest, study.report.sha256)
        yield Quantity(
            "site.uses", naming_of("site.uses", source.label, "uses"), source.label, permitted, lambda: source
        )
