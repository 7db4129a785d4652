"""Put a use's yield on record: each constraint's ceiling, the largest building, and what binds it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from groundline_contracts.evidence import Confidence, Evidence, Result, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.site import Ceiling
from groundline_geometry.capacity.binding import Bound
from groundline_geometry.capacity.constraints import (
    DWELLING_SIZES,
    LABELS,
    PARKING,
    Constraint,
    actual_of,
    constraints_for,
)
from groundline_geometry.capacity.sizing import Sizing, scalar
from groundline_geometry.study.lot_evidence import evidence_for_variable
from groundline_geometry.zoning.site import Key
from groundline_geometry.zoning.trial import MIXED_USE, MODULE_SQFT
from groundline_jurisdictions.vocabulary import SPECIAL_PERMIT, STANDARDS

_UNITS = {"footprint": "sq ft", "floor_area": "sq ft", "units": "units"}


@dataclass
class YieldRecord:
    evidence: Evidence
    prefix: str
    # The area of the lot, or of the part of it that is sized.
    area: Value
    sizing: Sizing
    standards: Mapping[Key, Value]
    # The use's status, and the assumptions that make its program.
    premises: Sequence[Value]
    at_most: Confidence

    def __post_init__(self) -> None:
        self.trial, self.strict, self.lenient = self.sizing.trial, self.sizing.strict, self.sizing.lenient
        self.constraints = {each.name: each for each in constraints_for(self.trial.site, self.trial.use)}
        recorded = {name: self._record_ceiling(constraint) for name, constraint in self.constraints.items()}
        self.ceilings = {name: ceiling for name, ceiling in recorded.items() if ceiling}
        footprint, room = self._record_bulk()
        self._record_building(footprint, room)
        self._record_additions()

    def summary(self) -> tuple[Ceiling, ...]:
        def units(name: str) -> int | None:
            most = scalar(self.strict.allowed_units[name])
            return int(most) if math.isfinite(most) and self.trial.use.product.residential else None

        return tuple(Ceiling(constraint=name, value_id=v.id, units=units(name)) for name, v in self.ceilings.items())

    def reason(self) -> str | None:
        """Why the use yields nothing."""
        if (units := self.evidence[f"{self.prefix}.units"]).value is None:
            return units.reason
        if scalar(self.strict.units.value):
            return None
        name = str(self.strict.units.binding[0])
        ceiling, constraint = self.ceilings.get(name), self.constraints.get(name)
        if constraint and constraint.measure not in _UNITS:
            return self._failed_test(constraint)
        if ceiling and ceiling.value == 0 and ceiling.note:
            return ceiling.note
        needed = self.trial.least_units
        wanted = format_scalar(needed, "dwellings") if self.trial.use.product.residential else "the smallest building"
        allows = f": it allows {format_value(ceiling)}" if ceiling else ""
        return f"The limit set by {LABELS[name]} leaves no room for {wanted}{allows}."

    def _failed_test(self, constraint: Constraint) -> str:
        name, bound = constraint.standards[0]
        label, unit = STANDARDS[name]
        if name.startswith("setback"):
            least, most = (
                format_scalar(scalar(self.trial.limit_at("lenient", name, end)), unit) for end in ("min", "max")
            )
            return f"The {label} must be at least {least} and at most {most}, which cannot both hold."
        low, high = map(scalar, actual_of(self.trial, name))
        actual = format_scalar(low, unit) if low == high else "not known"
        limit = format_scalar(scalar(self.trial.limit(name, bound)), unit)
        return f"{label.capitalize()}: {actual}, where {limit} is the {bound}imum."

    def _record_ceiling(self, constraint: Constraint) -> Value | None:
        if constraint.name == "envelope":
            return self.evidence[f"{self.prefix}.envelope_area"]
        rules = self._stated(constraint.reads)
        ceiling = scalar(self.strict.ceilings[constraint.name])
        if constraint.standards and not any(key in self.standards for key in constraint.standards):
            return None
        if constraint.name == "use":
            if math.isinf(ceiling):
                return None
            inputs = [self.evidence[f"{self.prefix}.status"]]
        else:
            measured = (evidence_for_variable(name, self.evidence) for name, _ in constraint.standards)
            inputs = [*rules, self.area, *filter(None, measured)]
        if constraint.name in ("parking", "impervious_cover"):
            inputs.append(self.evidence["parking.stall_area"])
        elif constraint.measure in ("storeys", "minimum"):
            inputs += self.premises
        id, unit = f"{self.prefix}.limit.{constraint.name}", _UNITS.get(constraint.measure)
        if unit is None:
            return self.evidence.derive(
                id, f"Meets the {constraint.label}", "", constraint.formula, inputs, ceiling > 0
            )
        label = f"{constraint.measure.replace('_', ' ').capitalize()} allowed by {constraint.label}"
        if math.isinf(ceiling):
            # A standard that is lifted still belongs among the inputs, with whatever lifted it.
            return self.evidence.derive(id, label, "", constraint.formula, inputs, "no limit")
        return self.evidence.derive(id, label, unit, constraint.formula, inputs, ceiling)

    def _limits(self, *measures: str) -> list[Value]:
        return [value for name, value in self.ceilings.items() if self.constraints[name].measure in measures]

    def _derive(
        self,
        name: str,
        label: str,
        unit: str,
        formula: str,
        inputs: Sequence[Value],
        strict: Result,
        lenient: float | None = None,
    ) -> Value:
        id = f"{self.prefix}.{name}"
        return self.evidence.derive(id, label, unit, formula, inputs, strict, at_most=self.at_most, lenient=lenient)

    def _stated(self, keys: Sequence[Key]) -> list[Value]:
        return [self.standards[key] for key in keys if key in self.standards]

    def _record_bulk(self) -> tuple[Value, Value]:
        """The largest footprint and floor area that the rules allow."""
        footprint = self._derive(
            "max_footprint",
            "Largest footprint",
            "sq ft",
            "the least of the limits on footprint",
            [self.area, *self._limits("footprint")],
            scalar(self.strict.max_footprint.value),
            scalar(self.lenient.max_footprint.value),
        )
        self._record_binding("max_footprint", footprint, self.strict.max_footprint)
        room = self._derive(
            "max_floor_area",
            "Largest floor area",
            "sq ft",
            "footprint × storeys at the best permitted height, within any limit on floor area",
            [footprint, *self._limits("floor_area", "storeys"), *self.premises],
            scalar(self.strict.max_floor_area.value),
            scalar(self.lenient.max_floor_area.value),
        )
        self._record_binding("max_floor_area", room, self.strict.max_floor_area)
        return footprint, room

    def _record_building(self, footprint: Value, room: Value) -> None:
        """The largest building of the use within that bulk."""
        ends, dwellings = (self.strict, self.lenient), self.trial.use.product.residential
        every = [room, *self._limits("units", "test", "minimum"), *self._stated(DWELLING_SIZES), *self.premises]
        counts = [int(scalar(end.units.value)) if dwellings else 0 for end in ends]
        units = self._derive("units", "Dwellings", "units", "the most that every limit allows", every, *counts)
        storeys = self._derive(
            "storeys",
            "Storeys",
            "storeys",
            "the fewest that hold the scheme",
            [units, footprint],
            *(int(scalar(end.storeys)) if scalar(end.units.value) else 0 for end in ends),
        )
        formula = "dwellings × gross dwelling size, within the largest floor area" if dwellings else "the most allowed"
        areas = [scalar(end.floor_area) for end in ends]
        floor_area = self._derive("floor_area", "Gross floor area", "sq ft", formula, [units, room], *areas)
        self.evidence.derive(
            f"{self.prefix}.footprint",
            "Footprint",
            "sq ft",
            "floor area ÷ storeys",
            [floor_area, storeys],
            lambda area, count: area / count if count else 0.0,
        )
        parking = [units, *self._stated(PARKING)]
        stalls = int(scalar(self.strict.stalls))
        self._derive("parking_spaces", "Parking spaces", "spaces", "the spaces required, rounded up", parking, stalls)
        # A use with no dwellings is sized in modules, and its gains are given as floor area.
        size, scale = (units, 1.0) if dwellings else (floor_area, MODULE_SQFT)
        self._record_binding("", size, self.strict.units._replace(gain=self.strict.units.gain * scale))
        gain = scalar(self.strict.storey_gain) * scale
        self._derive(
            "storey_gain", "Gain from one more storey", size.unit, "solved again, a storey taller", [size], gain
        )

    def _record_additions(self) -> None:
        """What goes with the dwellings, and what a special permit would add."""
        if not self.trial.use.product.residential:
            return
        units, floor_area = (self.evidence[f"{self.prefix}.{name}"] for name in ("units", "floor_area"))
        if allowed := self.standards.get(("accessory_units", "max")):
            count = int(scalar(self.sizing.accessory_units))
            formula = "the most allowed, where the use fits"
            self._derive("accessory_units", "Accessory dwellings", "units", formula, [units, allowed], count)
        if mixed := self._stated(MIXED_USE):
            area = scalar(self.strict.floor_area * self.trial.commercial_share)
            formula = "floor area × the least share"
            self._derive("commercial_area", "Commercial floor area", "sq ft", formula, [floor_area, *mixed], area)
        by_permit = self.sizing.by_permit and self.sizing.by_permit.units.value
        if by_permit is not None and (SPECIAL_PERMIT in self.sizing.reliefs or by_permit > self.strict.units.value):
            label, formula = "Dwellings with a special permit", "solved again, with the relief that a permit may give"
            self._derive("units_by_permit", label, "units", formula, [units], int(scalar(by_permit)))

    def _record_binding(self, quantity: str, value: Value, bound: Bound) -> None:
        stem, of = f"{quantity}." if quantity else "", value.label.lower()
        binding, following = str(bound.binding[0]), str(bound.next[0])
        self._derive(
            f"{stem}binding_constraint", f"What limits {of}", "constraint", "the tightest limit", [value], binding
        )
        self._derive(
            f"{stem}next_constraint", f"What limits {of} next", "constraint", "the next tightest", [value], following
        )
        formula = "solved again without that limit, or a storey taller where it is on height"
        self._derive(
            f"{stem}relaxation_gain", f"Gain in {of} if relaxed", value.unit, formula, [value], scalar(bound.gain)
        )
