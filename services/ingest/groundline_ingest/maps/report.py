"""The ingest report: what became of every row of every layer."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

_EXAMPLES = 20


@dataclass
class Tally:
    """Rows by reason, with the first few of each. Rows are numbered from 1, in file order."""

    counts: Counter[str] = field(default_factory=Counter)
    rows: dict[str, list[int]] = field(default_factory=dict)

    def add(self, reason: str, row: int) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= _EXAMPLES:
            self.rows.setdefault(reason, []).append(int(row))

    def listed(self) -> list[dict[str, Any]]:
        return [{"reason": why, "count": n, "rows": sorted(self.rows[why])} for why, n in self.counts.most_common()]


@dataclass
class LayerReport:
    """`rows` equals `kept` plus those merged into a kept one plus those set aside."""

    role: str
    name: str
    format: str = ""
    crs: str | None = None
    rows: int = 0
    kept: int = 0
    merged: Tally = field(default_factory=Tally)
    set_aside: Tally = field(default_factory=Tally)
    # Rows that were changed and then kept or merged.
    repaired: Tally = field(default_factory=Tally)
    # The column that was read for each field.
    columns: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def as_details(self) -> dict[str, Any]:
        tallies = {"merged": self.merged, "set_aside": self.set_aside, "repaired": self.repaired}
        return {
            **{name: getattr(self, name) for name in ("role", "name", "format", "crs", "columns", "rows", "kept")},
            **{name: tally.counts.total() for name, tally in tallies.items()},
            "reasons": {name: tally.listed() for name, tally in tallies.items() if tally.counts},
            "notes": self.notes,
        }
