"""What a format's reader is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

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


@dataclass(frozen=True)
class Ingested:
    kind: str
    sha256: str
    rows: int
    warnings: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
