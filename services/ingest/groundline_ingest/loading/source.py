"""What a format's reader is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError

# Told the phase of the work, how much of it is done, and how much there is where that is known.
OnProgress = Callable[[str, int, int | None], None]


def unwatched(phase: str, done: int, total: int | None) -> None:
    """For work whose progress nobody follows."""


@dataclass(frozen=True)
class Source:
    job_id: str
    name: str
    # Local copies by role. Each keeps its own file name, in a folder of its own.
    files: dict[str, Path]
    options: dict[str, Scalar]
    progress: OnProgress = unwatched

    def file(self, role: str) -> Path:
        if role not in self.files:
            raise InputError("missing_file", f"This format needs a file under `files.{role}`.")
        return self.files[role]


class Bounds(NamedTuple):
    """In degrees."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def of(cls, longitudes: Any, latitudes: Any) -> "Bounds | None":
        """Of all but the outermost hundredth of the points, which may be a geocoder's slips."""
        import numpy as np

        points = np.array([longitudes, latitudes], dtype=float)
        points = points[:, np.isfinite(points).all(axis=0)]
        return (
            cls(*np.quantile(points, [0.01, 0.99], axis=1, method="nearest").ravel().tolist()) if points.size else None
        )


@dataclass(frozen=True)
class Ingested:
    kind: str
    sha256: str
    rows: int
    warnings: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    # Where the rows of a table lie, if they have coordinates.
    bounds: Bounds | None = None
