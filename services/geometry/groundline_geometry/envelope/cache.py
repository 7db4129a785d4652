"""A batch's envelopes, each worked out once: most uses and storeys share their setbacks."""

from collections import deque
from collections.abc import Mapping

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.envelope.methods import Envelope, Method, envelope_areas, envelope_in
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS, Lots
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.plane import Floats

METHODS = np.array([method.value for method in Method], dtype=object)
_HALF_PLANE, _EXACT, _ = range(len(Method))


class BatchEnvelopes:
    def __init__(self, lots: Lots, method: Method | None) -> None:
        self.lots, self.method = lots, method
        self._known: dict[bytes, tuple[Floats, Whole]] = {}
        self._recent: deque[tuple[Floats, Floats, Whole]] = deque(maxlen=16)
        self._drawn: dict[tuple[int, bytes], Envelope] = {}

    def table(self, setbacks: Mapping[str, Numbers]) -> Floats:
        """From feet by `Side` letter, each (lots, 1), to a row a lot. A kind of line that a lot lacks has none."""
        feet = np.empty((len(self.lots), len(KINDS)))
        for column, side in enumerate(KINDS):
            feet[:, column : column + 1] = setbacks.get(side, setbacks[Side.INTERIOR])
        return np.where(self.lots.has, feet, 0.0)

    def envelope(self, row: int, setbacks: Floats) -> Envelope:
        """One lot's, which can be drawn. `setbacks` is its row of a `table`."""
        key = (row, setbacks.tobytes())
        if key not in self._drawn:
            self._drawn[key] = envelope_in(self.lots, row, setbacks, self.method)
        return self._drawn[key]

    def of(self, setbacks: Mapping[str, Numbers]) -> tuple[Floats, Whole]:
        """Each lot's area, and its method's place in METHODS."""
        table = self.table(setbacks)
        key = table.tobytes()
        if key not in self._known:
            self._known[key] = self._measure(table)
            self._recent.appendleft((table, *self._known[key]))
        return self._known[key]

    def _measure(self, table: Floats) -> tuple[Floats, Whole]:
        areas, methods = np.full(len(table), np.nan), np.zeros(len(table), np.int64)
        # Some lots may have had these setbacks before, though the batch as a whole has not.
        for known, known_areas, known_methods in self._recent if len(table) > 1 else ():
            same = (known == table).all(axis=1)
            areas[same], methods[same] = known_areas[same], known_methods[same]
        new = np.flatnonzero(np.isnan(areas))
        if self.method in (None, Method.EXACT):
            areas[new], clipped = envelope_areas(self.lots, new, table[new], clip=self.method is None)
            methods[new] = np.where(clipped, _HALF_PLANE, _EXACT)
        else:
            for row in new.tolist():
                envelope = self.envelope(row, table[row])
                areas[row], methods[row] = envelope.area, list(Method).index(envelope.method)
        return areas, methods

    def areas(self, setbacks: Mapping[str, Numbers]) -> Floats:
        """For setbacks that broadcast to (lots, storeys)."""
        if all(np.shape(feet)[-1:] in ((), (1,)) for feet in setbacks.values()):
            return self.of(setbacks)[0][:, None]
        feet = np.array(
            np.broadcast_arrays(*(np.atleast_2d(setbacks.get(side, setbacks[Side.INTERIOR])) for side in KINDS))
        )
        # Setbacks often stay the same from one number of storeys to the next.
        changes = np.append(True, (feet[:, :, 1:] != feet[:, :, :-1]).any(axis=(0, 1)))
        areas = [self.of(dict(zip(KINDS, feet[:, :, [at]], strict=True)))[0] for at in np.flatnonzero(changes)]
        return np.column_stack(areas)[:, np.cumsum(changes) - 1]
