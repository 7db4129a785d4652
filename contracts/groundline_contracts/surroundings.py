"""What lies around a lot, for its drawings only. Points are feet east and north of the lot's centroid."""

from groundline_contracts.base import Contract
from groundline_contracts.schemes import Ring


class NearbyLot(Contract, frozen=True, kw_only=True, omit_defaults=True):
    ring: Ring
    # Its house number.
    number: str = ""


class StandingBuilding(Contract, frozen=True, kw_only=True, omit_defaults=True):
    ring: Ring
    # None where no record gives them.
    storeys: float | None = None


class NearbyStreet(Contract, frozen=True, kw_only=True):
    name: str
    centreline: tuple[tuple[float, float], ...]


class Surroundings(Contract, frozen=True, kw_only=True, omit_defaults=True):
    # The nearest first.
    lots: tuple[NearbyLot, ...] = ()
    buildings: tuple[StandingBuilding, ...] = ()
    streets: tuple[NearbyStreet, ...] = ()
    # What stands on the lot itself.
    own_buildings: tuple[StandingBuilding, ...] = ()
    # Each named street or alley that the lot lies on, with the places of those segments in `sides`.
    frontages: tuple[tuple[str, tuple[int, ...]], ...] = ()
