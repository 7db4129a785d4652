"""What a user says about where a file came from."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from groundline_contracts.base import Scalar, encode, sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError


class Provenance(NamedTuple):
    source: str | None
    collected: str | None
    invented: bool

    @classmethod
    def of(cls, options: Mapping[str, Scalar]) -> "Provenance":
        """From an ingest request's options `source`, `collected` and `invented`."""
        collected = str(options.get("collected", "")).strip()
        try:
            day = date.fromisoformat(collected).isoformat() if collected else None
        except ValueError:
            raise InputError("bad_option", f"The collection date must read YYYY-MM-DD, not {collected!r}.") from None
        source = " ".join(str(options.get("source", "")).replace("\0", "").split())[:200]
        return cls(source or None, day, str(options.get("invented")).casefold() in ("true", "yes", "1"))

    def dataset(self, kind: str, content: bytes, default_source: str) -> Dataset:
        digest = sha256(encode([kind, self]) + content)
        source = self.source or default_source
        return Dataset(kind=kind, sha256=digest, source=source, collected=self.collected, invented=self.invented)
