"""What `extras: ["decisions"]` adds to a study. Its figures are in the evidence graph, under `decision.`."""

from groundline_contracts.base import Contract


class Swing(Contract, frozen=True, kw_only=True):
    """One bar of a tornado. `driver`, `at_low` and `at_high` are ids; the last two are residual land values."""

    driver: str
    low: float
    high: float
    at_low: str
    at_high: str


class Histogram(Contract, frozen=True, kw_only=True):
    edges: tuple[float, ...]
    counts: tuple[int, ...]


class Decisions(Contract, frozen=True, kw_only=True):
    # The permitted uses that fit, from the highest residual land value down.
    ranking: tuple[str, ...] = ()
    tornado: tuple[Swing, ...] = ()
    # Of the simulated residual land values.
    histogram: Histogram | None = None
