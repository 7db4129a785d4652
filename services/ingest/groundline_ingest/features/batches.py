"""What every reader of a map file yields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.errors import InputError, Question, did_you_mean
from groundline_ingest.features import limits

# Shapely geometries, with None for a row that has none.
Shapes = NDArray[np.object_]
Kind = Literal["polygons", "lines"]
# A feature's shape, or the reason that it has none; and its attributes.
Row = tuple[Any, dict[str, Any]]


class Unreadable(Exception):
    """What is wrong with a file. Whoever knows the file's name turns it into an `InputError`."""

    def __init__(self, why: str, option: str | None = None) -> None:
        super().__init__(why)
        # The option that would settle it, which a command takes as a flag and a manifest as a key.
        self.option = option


@dataclass
class Batch:
    shapes: Shapes
    columns: list[str]
    # A column's cells; all None where the batch has no such column.
    cells: Callable[[str], list[Any]]
    # Why a row has no shape, and how one was mended, by its place in the batch.
    problems: dict[int, str] = field(default_factory=dict)
    repairs: dict[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.shapes)


@dataclass
class Contents:
    format: str
    # As the file declares it.
    crs: str | None
    batches: Iterator[Batch]
    count: int | None = None


def batches_of(rows: Iterable[Row]) -> Iterator[Batch]:
    remaining = iter(rows)
    while some := list(islice(remaining, limits.BATCH)):
        yield _batch(some)


def _batch(rows: list[Row]) -> Batch:
    problems = {n: shape for n, (shape, _) in enumerate(rows) if isinstance(shape, str)}
    shapes = np.empty(len(rows), dtype=object)
    shapes[:] = [None if isinstance(shape, str) else shape for shape, _ in rows]
    columns = list(dict.fromkeys(name for _, cells in rows for name in cells))
    return Batch(shapes, columns, lambda name: [cells.get(name) for _, cells in rows], problems)


def choose_layer(names: Sequence[str], wanted: str | None, suitable: Sequence[str] = ()) -> str:
    """The one that was asked for; else the only one; else the only `suitable` one."""
    listed = ", ".join(names[:20])
    if wanted is not None:
        if found := [name for name in names if name.casefold() == wanted.casefold()]:
            return found[0]
        raise Unreadable(f"it has no layer {wanted!r}.{did_you_mean(wanted, names)} It holds: {listed}")
    if len(names) == 1 or len(suitable) == 1:
        return (suitable or names)[0]
    if not names:
        raise Unreadable("it holds no layer of shapes")
    raise Unreadable(f"it holds several layers ({listed}), and one must be named", "layer")


def refusal(name: str, why: object, code: str = "bad_file") -> InputError:
    question = Question(option=why.option) if isinstance(why, Unreadable) and why.option else None
    return InputError(code, f"Cannot read {name}: {str(why).rstrip('.')}.", question)
