"""Read a map file of any format as batches of valid shapes in longitude and latitude, in file order."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from groundline_ingest.features import limits
from groundline_ingest.features.batches import Batch, Contents, Kind, Unreadable, refusal
from groundline_ingest.features.crs import Placing, Sample, place
from groundline_ingest.features.opening import open_contents
from groundline_ingest.features.repair import clean


@dataclass
class Features:
    name: str
    kind: Kind
    contents: Contents
    columns: list[str]
    sample: Sample | None
    # The first batch, read to learn the columns. It is let go once used, since it may be all of a layer of large zones.
    _read_ahead: list[Batch]

    def placing(self, chosen: str | None = None) -> Placing:
        try:
            placing = place(self.sample, self.contents.crs, chosen)
        except Unreadable as why:
            raise refusal(self.name, why, "bad_crs") from None
        # These formats are in longitude and latitude unless they say otherwise, so that needs no remark.
        is_usual = self.contents.format in ("GeoJSON", "TopoJSON") and not (self.contents.crs or placing.swapped)
        return Placing(placing.crs) if is_usual else placing

    def batches(self, placing: Placing, max_vertices: int) -> Iterator[Batch]:
        """They can be read once."""
        rows = 0
        try:
            while (batch := self._next_batch()) is not None:
                rows += len(batch)
                _check_count(rows)
                yield clean(batch, placing, self.kind, max_vertices)
        except Unreadable as why:
            raise refusal(self.name, why) from None

    def _next_batch(self) -> Batch | None:
        return self._read_ahead.pop() if self._read_ahead else next(self.contents.batches, None)


@contextmanager
def open_features(
    path: Path, kind: Kind = "polygons", layer: str | None = None, name: str | None = None
) -> Iterator[Features]:
    """The format is known by the file's content. `name` is what messages call it."""
    name = name or path.name or str(path)
    with tempfile.TemporaryDirectory(prefix="groundline-") as scratch, ExitStack() as files:
        try:
            contents = open_contents(path, Path(scratch), layer, kind)
            files.callback(getattr(contents.batches, "close", lambda: None))
            _check_count(contents.count or 0)
            ahead = list(islice(contents.batches, 1))
        except Unreadable as why:
            raise refusal(name, why) from None
        if ahead and len(ahead[0]):
            yield Features(name, kind, contents, ahead[0].columns, Sample.of(ahead[0].shapes), ahead)
        else:
            yield Features(name, kind, contents, [], None, [])


def _check_count(rows: int) -> None:
    if rows > limits.FEATURES:
        raise Unreadable(f"it has more than the limit of {limits.FEATURES:,} features. Split it by county")
