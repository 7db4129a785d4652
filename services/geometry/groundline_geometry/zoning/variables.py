"""What rules may read of a batch of lots. A variable is worked out when it is first read."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Parcel
from groundline_geometry.lots.shapes import Lots
from groundline_jurisdictions import intervals
from groundline_jurisdictions.eligibility import unstated_facts
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text
from groundline_jurisdictions.model import RuleSet
from groundline_jurisdictions.vocabulary import SQFT_PER_ACRE

_SPANNED_BY_THE_LOT = ("lot_width", "lot_depth")
_RANGED = ("lot_width", "lot_depth", "lot_frontage")


class LotVariables(Mapping[str, Operand]):
    """Each has the shape (lots, 1), or is one value where the lots agree.

    The user's word comes before the record's, and that before a default.
    """

    def __init__(
        self, parcels: Sequence[Parcel], lots: Lots, district: str, rules: RuleSet, stated: Mapping[str, Scalar]
    ) -> None:
        self.lots, self.facts = lots, [parcel.facts for parcel in parcels]
        self.recorded: set[str] = set().union(*self.facts)
        self.defaults = unstated_facts(rules) | {"lot_type": Text("")}
        self.known: dict[str, Operand] = {name: intervals.operand(value) for name, value in stated.items()} | {
            "dist_abbr": Text(district),
            "lot_sqft": intervals.exactly(per_lot(lots.area)),
            "lot_area": intervals.exactly(per_lot(lots.area / SQFT_PER_ACRE)),
        }
        self.names = self.recorded.union(self.defaults, self.known, _SPANNED_BY_THE_LOT)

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
        return self.known[name]

    @cached_property
    def _unmeasured(self) -> Interval:
        """A width or depth that the record lacks is still no more than the lot's diagonal."""
        west, south, east, north = shapely.bounds(self.lots.shapes).T
        return Interval(0.0, np.hypot(east - west, north - south)[:, None])

    def _on_record(self, name: str) -> Operand:
        value = self._unmeasured if name in _SPANNED_BY_THE_LOT else self.defaults.get(name, intervals.UNKNOWN)
        value = self._column(name, value)
        if name in _RANGED and {f"{name}_low", f"{name}_high"} <= self.recorded:
            low, high = (intervals.number(self._column(f"{name}_{end}", value)) for end in ("low", "high"))
            return Interval(low.low, high.high)
        return value

    def _column(self, name: str, otherwise: Operand) -> Operand:
        if name not in self.recorded:
            return otherwise
        values = [facts.get(name) for facts in self.facts]
        if len(set(values)) == 1:
            return intervals.operand(values[0])
        if str in set(map(type, values)):
            return Text(np.array([value if isinstance(value, str) else "" for value in values])[:, None])
        numbers = np.array(values, dtype=np.float64)[:, None]
        missing = np.isnan(numbers)
        if not missing.any():
            return intervals.exactly(numbers)
        return Interval(*(np.where(missing, end, numbers) for end in intervals.number(otherwise)))


def per_lot(values: Numbers) -> Numbers:
    """An entry a lot, as a column. One lot's is a plain number, on which arithmetic is several times quicker."""
    return values.item() if len(values) == 1 else values[:, None]
