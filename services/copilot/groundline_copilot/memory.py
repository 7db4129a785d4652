"""What a conversation remembers from one turn to the next."""

from groundline_contracts.base import Contract, Scalar
from groundline_contracts.market import MarketFilters


class Memory(Contract, frozen=True, kw_only=True):
    jurisdiction: str | None = None
    parcel_id: str | None = None
    # The what-ifs in force.
    assumptions: dict[str, Scalar] = {}
    dataset: str | None = None
    filters: MarketFilters | None = None
    # "land" or "market": what the last turn was about.
    subject: str | None = None
