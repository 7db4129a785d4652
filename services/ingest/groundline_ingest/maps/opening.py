"""Open every layer of a map, and settle each one's coordinate system with the help of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from groundline_contracts.errors import InputError
from groundline_ingest.features import Features
from groundline_ingest.features.batches import Batch, Unreadable, refusal
from groundline_ingest.features.cells import Columns
from groundline_ingest.features.crs import WGS84, Box, Placing, meets, place_beside
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.report import LayerReport
from groundline_jurisdictions.layers import Layer, Match

FILTERED_OUT = "the manifest's `only` or `skip` leaves it out"

_COLUMN_KEYS = ("address", "stated_area", "name")
_MATCH_KEYS = {
    "rights_of_way",
    "whole_building",
    "exempt",
    "dwellings_not_counted",
    "alleys",
    "no_frontage",
    "principal",
}

# The first features of two layers may come from opposite ends of a state.
_APART_DEGREES = 5.0


@dataclass
class OpenLayer:
    spec: Layer
    features: Features
    report: LayerReport
    placing: Placing = Placing(WGS84)  # noqa: RUF009 (immutable)

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.features.name, self.features.columns)

    def forgo(self, optional: Sequence[str]) -> None:
        """Take out of the manifest's entry whatever names an optional column that the file lacks."""
        absent = {column for column in optional if self.columns.find(column) is None}
        entry = msgspec.structs.asdict(self.spec)
        changes: dict[str, Any] = {key: None for key in _COLUMN_KEYS if entry.get(key) in absent}
        for key in entry.keys() & {"fields", "facts"}:
            changes[key] = {name: column for name, column in entry[key].items() if column not in absent}
        for key in entry.keys() & _MATCH_KEYS:
            changes[key] = _without(entry[key], absent)
        for key in entry.keys() & {"existing_use", "dwellings"}:
            changes[key] = {value: _without(match, absent) for value, match in entry[key].items()}
        if any(entry[key] != value for key, value in changes.items()):
            lacked = ", ".join(sorted(column for column in absent if repr(column) in repr(entry)))
            self.report.notes.append(f"It lacks the optional columns {lacked}, so what they hold is not known.")
            self.spec = msgspec.structs.replace(self.spec, **changes)

    def batches(self, max_vertices: int, progress: OnProgress) -> Iterator[tuple[int, Batch, list[int]]]:
        """The number of each batch's first row, the batch, and the places of its usable rows. The rest are reported."""
        report = self.report
        for batch in self.features.batches(self.placing, max_vertices):
            progress(f"reading {report.role}", report.rows, self.features.contents.count)
            first, report.rows = report.rows + 1, report.rows + len(batch)
            unwanted = np.flatnonzero(self.columns.filtered_out(self.spec, batch.cells, len(batch))).tolist()
            reasons = batch.problems | dict.fromkeys(unwanted, FILTERED_OUT)
            for n in sorted(reasons):
                report.set_aside.add(reasons[n], first + n)
            for n in sorted(batch.repairs.keys() - reasons.keys()):
                report.repaired.add(batch.repairs[n], first + n)
            yield first, batch, [n for n in range(len(batch)) if n not in reasons]


def _without(match: Match, columns: set[str]) -> Match:
    return {column: values for column, values in match.items() if column not in columns}


def place_layers(layers: Sequence[OpenLayer]) -> None:
    """The first layer that is sure of itself says where the map is."""
    refused: dict[int, InputError] = {}
    for n, layer in enumerate(layers):
        try:
            layer.placing = layer.features.placing(layer.spec.crs)
        except InputError as error:
            if layer.spec.crs:
                raise
            refused[n] = error
    boxes = {
        n: layer.features.sample.box_in_degrees(layer.placing)
        for n, layer in enumerate(layers)
        if n not in refused and layer.features.sample
    }
    # Degrees cannot be in the wrong zone or unit, so they are believed first.
    anchor = min(boxes, key=lambda n: (layers[n].placing.crs.is_projected, n), default=None)
    for n, layer in enumerate(layers):
        if anchor is not None and n in boxes and not meets(boxes[n], boxes[anchor], _APART_DEGREES):
            refused[n] = _apart(layer, boxes[n], layers[anchor], boxes[anchor])
    for n, cause in refused.items():
        layer, sample = layers[n], layers[n].features.sample
        if anchor is None or sample is None or layer.spec.crs:
            raise cause
        try:
            found = place_beside(sample, boxes[anchor], [layers[k].placing for k in boxes if k not in refused])
        except Unreadable as why:
            raise refusal(layer.features.name, why, "bad_crs") from None
        if found is None:
            raise cause
        layer.placing = found
    for layer in layers:
        layer.report.format, layer.report.crs = layer.features.contents.format, layer.placing.name
        if layer.placing.note:
            layer.report.notes.append(f"Read as {layer.placing.name}: {layer.placing.note}.")


def _apart(layer: OpenLayer, box: Box, anchor: OpenLayer, anchor_box: Box) -> InputError:
    def where(one: OpenLayer, at: Box) -> str:
        return f"{one.features.name}, in {one.placing.name}, lies near latitude {at[1]:.2f}, longitude {at[0]:.2f}"

    mend = "Check that they are of one place, and give the right `crs:` in the manifest."
    return InputError("bad_crs", f"The layers do not overlap: {where(layer, box)}; {where(anchor, anchor_box)}. {mend}")
