"""Parcels kept in a temporary file, so that a million of them take little memory."""

import os
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgspec

from groundline_contracts.parcels import Parcel

_ENCODER = msgspec.msgpack.Encoder()
_DECODER = msgspec.msgpack.Decoder(Parcel)


class Spool:
    """Parcels by the number that `add` gave them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._ends = array("q", [0])
        self._flushed = 0

    def add(self, parcel: Parcel) -> int:
        self._ends.append(self._ends[-1] + self._file.write(_ENCODER.encode(parcel)))
        return len(self._ends) - 2

    def __getitem__(self, number: int) -> Parcel:
        start, end = self._ends[number], self._ends[number + 1]
        if end > self._flushed:
            self._file.flush()
            self._flushed = self._ends[-1]
        return _DECODER.decode(os.pread(self._file.fileno(), end - start, start))


class SpooledParcels(Sequence[Parcel]):
    """A spool's parcels in the order of their ids."""

    def __init__(self, spool: Spool, numbers: Sequence[int]) -> None:
        self._spool, self._numbers = spool, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, place: Any) -> Any:
        numbers = self._numbers[place]
        return SpooledParcels(self._spool, numbers) if isinstance(place, slice) else self._spool[numbers]

    def __iter__(self) -> Iterator[Parcel]:
        return map(self._spool.__getitem__, self._numbers)

    def get(self, parcel_id: str) -> Parcel | None:
        place = bisect_left(self, parcel_id, key=lambda parcel: parcel.parcel_id)
        return self[place] if place < len(self) and self[place].parcel_id == parcel_id else None
