"""The columns of a screen that only repeat a parcel's record."""

from collections.abc import Sequence

import numpy as np

from groundline_contracts.parcels import Parcel
from groundline_geometry.zoning.batch import Columns


def recorded_columns(parcels: Sequence[Parcel]) -> Columns:
    recorded: set[str] = set().union(*(parcel.facts for parcel in parcels))

    def words(fact: str) -> object:
        if fact not in recorded:
            return np.full(len(parcels), None)
        found = (parcel.facts.get(fact) for parcel in parcels)
        return np.array([None if each is None else str(each) for each in found], dtype=object)

    def numbers(fact: str) -> np.ndarray[tuple[int], np.dtype[np.float64]]:
        if fact not in recorded:
            return np.full(len(parcels), np.nan)
        found = (parcel.facts.get(fact) for parcel in parcels)
        return np.array([None if isinstance(each, str) else each for each in found], dtype=np.float64)

    return {
        "parcel_id": np.array([parcel.parcel_id for parcel in parcels], dtype=object),
        "address": np.array([parcel.address for parcel in parcels], dtype=object),
        "land_use": words("land_use"),
        "existing_use": words("existing_use"),
        "existing_units": numbers("existing_units").round(),
        "owners": numbers("owners").round(),
        "exempt": np.array([parcel.facts.get("exempt") is True for parcel in parcels], dtype=bool),
        "assessed_value": numbers("assessed_total"),
    }
