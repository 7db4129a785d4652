"""How far an approach can be trusted, from the count, age, spread and basis of its inputs."""

from collections.abc import Sequence
from typing import NamedTuple

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.valuation import CompsGrid, Trust

# Each factor is one half at this many observations, months old, or spread.
_HALF_COUNT, _HALF_MONTHS, _HALF_SPREAD = 2, 36, 0.25
_USERS_WORD, _DEFAULT = 0.75, 0.4


class Indication(NamedTuple):
    """An approach's figure, and what is known of the inputs behind it."""

    value: Value
    observations: float
    age_months: float
    # Half the likely range, as a share of the value.
    spread: float
    # The inputs that set its level.
    rests_on: Sequence[Value]
    grid: CompsGrid | None = None

    @property
    def trust(self) -> Trust:
        factors = (
            self.observations / (self.observations + _HALF_COUNT),
            1 / (1 + self.age_months / _HALF_MONTHS),
            1 / (1 + (self.spread / _HALF_SPREAD) ** 2),
            min(map(_basis, self.rests_on), default=1.0),
        )
        count, age, spread, basis = (max(round(factor, 2), 0.01) for factor in factors)
        return Trust(count=count, age=age, spread=spread, basis=basis, score=round(count * age * spread * basis, 8))


def _basis(value: Value) -> float:
    if value.kind is not Kind.ASSUMPTION:
        return 1.0
    return _DEFAULT if value.chosen_by == "default" else _USERS_WORD
