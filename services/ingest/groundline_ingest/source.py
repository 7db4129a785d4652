"""What a format's reader is given, and what it returns."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError


@dataclass(frozen=True)
class Source:
    job_id: str
    name: str
    # Local copies by role. Each keeps its own file name, in a folder of its own.
    files: dict[str, Path]
    options: dict[str, Scalar]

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
