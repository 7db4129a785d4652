"""A `.zoning` file as a rule set and a zoning map."""

import re
from typing import Any, Literal

import shapely

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Confidence
from groundline_contracts.parcels import Zone
from groundline_contracts.site import UseStatus
from groundline_ingest.features import limits
from groundline_ingest.features.repair import TANGLED, is_tangled
from groundline_ingest.ozfs.cases import read_cases
from groundline_ingest.ozfs.document import Collection, as_list, as_text, unknown_keys
from groundline_ingest.ozfs.uses import find_uses
from groundline_jurisdictions.limits import names_in
from groundline_jurisdictions.model import (
    Activity,
    Bound,
    Case,
    Citation,
    District,
    Overlay,
    Permission,
    RuleSet,
    Standard,
)
from groundline_jurisdictions.res_types import PLAN_RES_TYPE, label_of, unsized_id
from groundline_jurisdictions.vocabulary import STANDARDS, VARIABLES

# Names that real feeds use in place of the specification's.
_ALIASES = {
    "lot_area": "lot_size",
    "total_units": "unit_qty",
    **{f"{word}_{n}bed": f"unit_{n}bed_qty" for word in ("unit", "units") for n in range(5)},
}
_DISTRICT_KEYS = ("dist_abbr", "dist_name", "planned_dev", "overlay", "res_types_allowed", "constraints")
_ABOUT_USES = re.compile(r"use|allow|permit|res_|hous", re.IGNORECASE)
_BOUNDS: dict[str, Bound] = {"min_val": "min", "max_val": "max"}
# Kinds of overlay that newer feeds name, which leave new housing as it was. One is misspelt at its source.
_HARMLESS_OVERLAYS = ("demolition-only", "no-residentail-effect", "no-residential-effect")
# Each is worked out inside the one that names it, so this bounds how deep an evaluation goes.
_MOST_RESTED_ON = 8
_NEGOTIATED = "This is a planned development: its rules are negotiated, and the feed does not hold them."


def read_zoning(file: Collection, warnings: list[str]) -> tuple[RuleSet, list[Zone], Citation]:
    _check_schema(file)
    town = as_text(file.header.get("muni_name") or "an unnamed municipality")
    date = as_text(file.header["date"]) if file.header.get("date") else None
    if date is None:
        warnings.append(f"{file.name} has no `date`, so the age of its rules is unknown.")
    # A feed cites no ordinance, so nothing in it can be checked against the law.
    feed = Citation(text=f"OZFS feed for {town}", effective=date, confidence=Confidence.ESTIMATED)
    reader = _Reader(file, feed, warnings)
    zones = [zone for number, feature in enumerate(file.features, 1) if (zone := reader.read(feature, number))]
    if reader.unread:
        warnings.append(
            f"{file.name} has keys that OZFS 0.5.0 lacks, which were not read: {', '.join(sorted(reader.unread))[:300]}."
        )
    if not any(zone.layer == "district" for zone in zones):
        raise file.refusal("no base district has a polygon, so no lot could be placed in one.")
    rules = RuleSet(
        name=town,
        uses=reader.uses,
        activities=tuple(Activity(id=id, name=label) for id, label in reader.unsized.items()),
        districts=tuple(district for _, district in sorted(reader.districts.items())),
        overlays=tuple(overlay for _, overlay in sorted(reader.overlays.items())),
        definitions={PLAN_RES_TYPE if name == "res_type" else name: c for name, c in reader.definitions.items()},
    )
    return rules, zones, feed


def _check_schema(file: Collection) -> None:
    properties = [feature["properties"] for feature in file.features]
    if any("side" in each and "parcel_id" in each for each in properties):
        raise file.refusal("this is a parcel file. Give the .zoning file first, then the .parcel file.")
    for key in ("dist_info", "lot_constraints", "structure_constraints", "uses_permitted"):
        if any(key in each and "constraints" not in each for each in properties):
            raise file.older(f"its districts have `{key}`")
    for each in properties:
        if "res_uses" in each and "res_types_allowed" not in each:
            raise file.older("its districts have `res_uses`")
        if outside := sorted(
            key for key in each.keys() & {*STANDARDS, *_ALIASES} if isinstance(each[key], list | dict)
        ):
            raise file.older(f"its districts have `{outside[0]}` outside `constraints`")
        if hidden := [key for key, value in each.items() if key not in _DISTRICT_KEYS and _holds_standards(value)]:
            raise file.refusal(f"its districts have standards under `{hidden[0][:40]}`. Put them under `constraints`.")
    definitions = file.header.get("definitions")
    if not isinstance(definitions, dict) or not definitions.get("res_type"):
        if "version" not in file.header:
            raise file.older("it has neither `version` nor `definitions`")
        raise file.refusal("`definitions` must define `res_type`, which says what each kind of housing is.")


def _holds_standards(value: Any) -> bool:
    """Left unread, they would make a district seem to have no limits."""
    return isinstance(value, dict) and any(isinstance(each, dict) and each.keys() & _BOUNDS for each in value.values())


def _is_set(flag: Any) -> bool:
    return bool(flag) and as_text(flag).lower() not in ("false", "no", "0", "na", "none")


class _Reader:
    def __init__(self, file: Collection, feed: Citation, warnings: list[str]) -> None:
        self.file, self.feed, self.warnings = file, feed, warnings
        self.districts: dict[str, District] = {}
        self.overlays: dict[str, Overlay] = {}
        # Keys of districts that are no part of the specification.
        self.unread: set[str] = set()
        stated = file.header["definitions"]
        self.variables = VARIABLES | set(stated)
        self.definitions = {name: self._cases(entries, f"definitions.{name}") for name, entries in stated.items()}
        self._check_definitions()
        self.uses = find_uses(self.definitions["res_type"])
        self.labels = {use.id: str(use.variables["res_type"]) for use in self.uses}
        # Kinds of housing that turn on a building's details. No yield is sized for them, but a plan may be one.
        defined = map(label_of, self.definitions["res_type"])
        self.unsized = {unsized_id(label): label for label in defined if label not in self.labels.values()}

    def _check_definitions(self) -> None:
        direct = {name: names_in(cases) & self.definitions.keys() for name, cases in self.definitions.items()}
        for name, waiting in direct.items():
            reached: set[str] = set()
            while waiting := waiting - reached:
                reached |= waiting
                if len(reached) > _MOST_RESTED_ON:
                    why = f"rests on more than {_MOST_RESTED_ON} other definitions. Write some of them out in full."
                    raise self.file.refusal(f"definitions.{name} {why}")
                waiting = frozenset().union(*(direct[inner] for inner in waiting))

    def read(self, feature: dict[str, Any], number: int) -> Zone | None:
        properties = feature["properties"]
        if properties.get("dist_abbr") in (None, ""):
            raise self.file.refusal(f"feature {number} has no `dist_abbr`.")
        code = as_text(properties["dist_abbr"])
        name = as_text(properties.get("dist_name") or code)
        citation = self._cite(f"district {code}")
        try:
            unread = unknown_keys(properties, _DISTRICT_KEYS)
        except InputError as error:
            raise self.file.refusal(f"district {code}: {error.message}") from None
        self.unread |= set(unread)
        standards = self._standards(properties.get("constraints") or {}, code)
        is_overlay = _is_set(properties.get("overlay"))
        if is_overlay:
            harmless = as_text(properties["overlay"]).lower() in _HARMLESS_OVERLAYS
            effect: Literal["flag", "unstated"] = "flag" if harmless else "unstated"
            self.overlays[code] = Overlay(code=code, name=name, citation=citation, effect=effect, standards=standards)
        else:
            district = self._district(properties, code, name, citation, standards)
            if self.districts.setdefault(code, district) != district:
                raise self.file.refusal(f"district {code} appears twice with different rules: give one another code.")
        shape = self.file.shape_of(feature, f"district {code}")
        if shape is not None:
            if shapely.get_num_coordinates(shape) > limits.ZONE_VERTICES:
                raise self.file.refusal(
                    f"district {code} has more than {limits.ZONE_VERTICES:,} vertices: simplify it."
                )
            if not shape.is_valid and is_tangled([shape]):
                raise self.file.refusal(f"district {code} cannot be mended: {TANGLED}. Draw it again.")
            shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
        if shape is None or not shape.area:
            self.warnings.append(f"District {code} has no polygon, so no lot lies in it.")
            return None
        return Zone(layer="overlay" if is_overlay else "district", code=code, wkb=shapely.normalize(shape).wkb)

    def _district(
        self, properties: dict[str, Any], code: str, name: str, citation: Citation, standards: tuple[Standard, ...]
    ) -> District:
        allowed = [as_text(label) for label in as_list(properties.get("res_types_allowed"))]
        labels = list(self.labels.values())
        not_encoded = []
        for label in allowed:
            if label not in labels:
                problem = f"{code} allows {label!r}, but no building could be found that the feed defines so."
                not_encoded.append(problem + did_you_mean(label, labels))
        self.warnings += not_encoded
        planned = _is_set(properties.get("planned_dev"))
        # What is not listed is prohibited only if the list was understood, or no unread key may stand for it.
        unread = [
            key for key, value in properties.items() if key not in _DISTRICT_KEYS and self._may_list_uses(key, value)
        ]
        undefined = set(allowed) - {*labels, *self.unsized.values()}
        doubt = None
        if undefined:
            doubt = f"The feed allows {min(undefined)!r} here and does not define it, so this use may be meant."
        elif unread and "res_types_allowed" not in properties:
            doubt = f"The district has no `res_types_allowed`, and its `{unread[0]}` was not understood."

        def permission(id: str, label: str) -> Permission:
            status = UseStatus.PERMITTED if label in allowed else UseStatus.PROHIBITED
            if planned:
                return Permission(use=id, status=UseStatus.NOT_ENCODED, citation=citation, note=_NEGOTIATED)
            if doubt and label not in allowed:
                return Permission(use=id, status=UseStatus.NOT_ENCODED, citation=citation, note=doubt)
            return Permission(use=id, status=status, citation=self._cite(f"district {code}, res_types_allowed"))

        return District(
            code=code,
            name=name,
            citation=citation,
            permissions=tuple(permission(*kind) for kind in (self.labels | self.unsized).items()),
            standards=standards,
            not_encoded=(
                *not_encoded,
                *([_NEGOTIATED] if planned else []),
                "An OZFS feed holds no non-residential uses.",
            ),
        )

    def _may_list_uses(self, key: str, value: Any) -> bool:
        names_a_use = any(as_text(item) in self.labels.values() for item in as_list(value))
        return bool(value) and (names_a_use or isinstance(value, list) or bool(_ABOUT_USES.search(key)))

    def _standards(self, constraints: Any, code: str) -> tuple[Standard, ...]:
        if not isinstance(constraints, dict):
            raise self.file.refusal(f"the `constraints` of {code} must be an object keyed by constraint name.")
        standards: list[Standard] = []
        for stated, bounds in sorted(constraints.items()):
            where, name = f"district {code}, {stated}", str(_ALIASES.get(stated, stated))
            if isinstance(bounds, list) and any(isinstance(item, dict) and "use_name" in item for item in bounds):
                raise self.file.older("its constraints are listed by `use_name`")
            if bounds is None:
                continue
            if not isinstance(bounds, dict) or not bounds.keys() & _BOUNDS.keys():
                raise self.file.refusal(f"{where} must be an object with `min_val`, `max_val` or both.")
            if other := sorted(bounds.keys() - _BOUNDS.keys()):
                if near := did_you_mean(other[0], _BOUNDS):
                    raise self.file.refusal(f"{where} has the key {other[0][:40]!r}.{near}")
                self.unread.update(other)
            if name not in STANDARDS:
                self.warnings.append(f"{where}: this constraint is unknown.{did_you_mean(name, STANDARDS)}")
            unit = STANDARDS[name].unit if name in STANDARDS else ""
            if name == "lot_size":  # OZFS gives this one area in acres
                unit = "acres"
            for key, bound in _BOUNDS.items():
                if cases := self._cases(bounds.get(key), where):
                    if any((other.name, other.bound) == (name, bound) for other in standards):
                        raise self.file.refusal(f"{where} repeats {name} under another name: keep one.")
                    standards.append(
                        Standard(name=name, bound=bound, unit=unit, cases=cases, citation=self._cite(where))
                    )
        return tuple(standards)

    def _cases(self, entries: Any, where: str) -> tuple[Case, ...]:
        try:
            cases = read_cases(entries, labels=where == "definitions.res_type")
        except InputError as error:
            raise InputError(error.code, f"{self.file.name}, {where}: {error.message}") from None
        for name in sorted(names_in(cases) - self.variables):
            hint = did_you_mean(name, self.variables)
            self.warnings.append(f"{where}: {name!r} is not a variable, so what depends on it is undecided.{hint}")
        return cases

    def _cite(self, place: str) -> Citation:
        return Citation(
            text=f"{self.feed.text}, {place}", effective=self.feed.effective, confidence=self.feed.confidence
        )
