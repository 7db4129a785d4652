"""What rules may read of a batch of lots. A variable is worked out when it is first read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Parcel
from groundline_contracts.units import SQFT_PER_ACRE
from groundline_geometry.lots.shapes import Lots
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.facts import unstated_facts
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text
from groundline_jurisdictions.model import RuleSet

# A parcel may give, under this name, a fact that is not to be presumed of it.
NOT_PRESUMED = "not presumed"
_SPANNED_BY_THE_LOT = ("lot_width", "lot_depth")


class LotVariables(Mapping[str, Operand]):
    """Each has the shape (lots, 1), or is one value where the lots agree.

    The user's word comes before the record's, and that before a presumption or a default.
    """

    def __init__(
        self, parcels: Sequence[Parcel], lots: Lots, district: str, rules: RuleSet, stated: Mapping[str, Scalar]
    ) -> None:
        self.lots, self.facts = lots, [parcel.facts for parcel in parcels]
        self.recorded: set[str] = set().union(*self.facts)
        self.defaults = unstated_facts(rules.facts)
        self.known: dict[str, Operand] = {name: intervals.operand(value) for name, value in stated.items()} | {
            "dist_abbr": Text(district),
            "lot_sqft": intervals.exactly(per_lot(lots.area)),
            "lot_area": intervals.exactly(per_lot(lots.area / SQFT_PER_ACRE)),
        }
        self.names = self.recorded.union(self.defaults, self.known)
        self.presumptions = [row for row in rules.presumptions if row.fact not in stated]
        self._unpresumed: dict[str, Operand] = {}
        self._presumed_by: dict[str, Numbers] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, name: str) -> Operand:
        if name not in self.names:
            raise KeyError(name)
        if name not in self.known:
            self.known[name] = self._on_record(name)
            self._presume(name)
        return self.known[name]

    def presumed_by(self, name: str) -> Numbers:
        """On each lot, the place in `presumptions` of the one that gave a variable its value, or -1."""
        return self._presumed_by.get(name, -1) if self.get(name) else -1

    def unpresumed(self, names: Iterable[str]) -> dict[str, Operand]:
        """Those of the variables that are presumed on any lot, as they would be otherwise."""
        return {name: self._unpresumed[name] for name in sorted(names) if self.get(name) and name in self._unpresumed}

    def _presume(self, name: str) -> None:
        """A presumption that reads its own fact, directly or through another, finds what the record gives."""
        recorded = value = self.known[name]
        presumed_by: Numbers = -1
        for place, row in enumerate(self.presumptions):
            if row.fact != name:
                continue
            holds = parse(row.when).holds(self).low > 0 if row.when else True
            is_withheld = intervals.equal(self._column(NOT_PRESUMED, Text("")), Text(name)).low > 0
            applies = np.logical_and(
                holds, intervals.is_open(recorded) & (presumed_by < 0) & np.logical_not(is_withheld)
            )
            if applies.any():
                value = intervals.where(applies, _within(parse(row.value).evaluate(self), recorded), value)
                presumed_by = np.where(applies, place, presumed_by)
        if value is not recorded:
            self.known[name], self._unpresumed[name], self._presumed_by[name] = value, recorded, presumed_by

    @cached_property
    def _unmeasured(self) -> Interval:
        """A width or depth that the record lacks is still no more than the lot's diagonal."""
        west, south, east, north = shapely.bounds(self.lots.shapes).T
        return Interval(0.0, np.hypot(east - west, north - south)[:, None])

    def _on_record(self, name: str) -> Operand:
        value = self._unmeasured if name in _SPANNED_BY_THE_LOT else self.defaults.get(name, intervals.UNKNOWN)
        value = self._column(name, value)
        if {f"{name}_low", f"{name}_high"} <= self.recorded:
            low, high = (intervals.number(self._column(f"{name}_{end}", value)) for end in ("low", "high"))
            return Interval(low.low, high.high)
        return value

    def _column(self, name: str, otherwise: Operand) -> Operand:
        if name not in self.recorded:
            return otherwise
        values = [facts.get(name) for facts in self.facts]
        # A cell of the wrong kind for its fact is no record, and must not change how the other lots' cells are read.
        is_text = isinstance(otherwise, Text) if name in self.defaults else str in set(map(type, values))
        values = [value if isinstance(value, str) == is_text else None for value in values]
        if len(set(values)) == 1:
            return otherwise if values[0] is None else intervals.operand(values[0])
        if is_text:
            rest = otherwise.value if isinstance(otherwise, Text) else ""
            return Text(np.array([rest if value is None else value for value in values])[:, None])
        numbers = np.array(values, dtype=np.float64)[:, None]
        missing = np.isnan(numbers)
        if not missing.any():
            return intervals.exactly(numbers)
        return Interval(*(np.where(missing, end, numbers) for end in intervals.number(otherwise)))


def _within(value: Operand, recorded: Operand) -> Operand:
    """A presumption never contradicts a range that is on record."""
    if isinstance(value, Text) or isinstance(recorded, Text):
        return value
    return intervals.rising(lambda end: np.clip(end, recorded.low, recorded.high), value)


def per_lot(values: Numbers) -> Numbers:
    """An entry a lot, as a column. One lot's is a plain number, on which arithmetic is several times quicker."""
    return values.item() if len(values) == 1 else values[:, None]
