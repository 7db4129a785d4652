"""A bundle's map layers as lots, zones and streets, with a report that accounts for every row."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from groundline_contracts.errors import InputError, Question
from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features import open_features
from groundline_ingest.features.arcgis import allowed_url, download_layer, is_allowed
from groundline_ingest.loading.source import OnProgress, unwatched
from groundline_ingest.maps.assessments import Assessments
from groundline_ingest.maps.districts import Stored
from groundline_ingest.maps.footprints import Footprints
from groundline_ingest.maps.labelling import Labelling
from groundline_ingest.maps.opening import OpenLayer, place_layers
from groundline_ingest.maps.parcel_rows import read_rows
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.maps.rights_of_way import Centrelines
from groundline_ingest.maps.spool import Spool, SpooledParcels
from groundline_ingest.maps.stacking import Lots, stack
from groundline_ingest.maps.zones import NO_CODE_COLUMN, read_streets, read_zones
from groundline_jurisdictions.layers import Layer, Layers, ParcelLayer, StreetLayer, ZoneLayer

if TYPE_CHECKING:
    from groundline_runtime.settings import Settings

_ZONE_LAYERS = {"districts": "district", "overlays": "overlay", "exclusions": "exclusion"}
# For each option that a file's reader may ask for, the layer's key that gives it.
_MANIFEST_KEYS = {"crs": "crs", "layer": "layer", "sheet": "layer", "decimal": "decimal", "encoding": "encoding"}
_IF_ABSENT = {
    "districts": "only the parcels' own column places them",
    "streets": "streets are found from addresses and the gaps between lots",
    "footprints": "the yards and party walls of the standing buildings are not measured",
    "assessor": "its values and uses are not known",
    "overlays": "it is not known which lots lie in it",
    "exclusions": "its land is not taken out of any envelope",
}


@dataclass(frozen=True)
class Map:
    parcels: SpooledParcels
    zones: list[Zone]
    streets: list[Street]
    warnings: list[str]
    # The ingest report.
    details: dict[str, Any]
    # A sentence for each optional layer that was not there.
    absent_layers: tuple[str, ...] = ()


@contextmanager
def read_map(
    layers: Layers,
    files: Mapping[str, Path],
    progress: OnProgress = unwatched,
    settings: "Settings | None" = None,
    districts: Sequence[str] = (),
) -> Iterator[Map]:
    """`files` has a file for each layer's location. A location is never opened as a path, and a URL that `files`
    lacks is fetched only where `settings` allows it. The parcels are on disk, and last as long as the `with` block.

    `districts` are the codes that the rules know, by which an unnamed column of them is found.
    """
    with ExitStack() as held:
        reader = _Reader(layers, files, districts, progress, settings.ingest_url_allowlist if settings else "", held)
        try:
            found = reader.read()
        except InputError as error:
            if error.question is None or error.question.option not in _MANIFEST_KEYS:
                raise
            raise InputError(error.code, f"{error.message} {_in_the_manifest(error.question)}") from None
        yield found


def _in_the_manifest(question: Question) -> str:
    """A map has several layers, so each takes its options from the manifest and not from the request."""
    key = _MANIFEST_KEYS[question.option]
    answers = " or ".join(f"`{key}: {choice.value}`" for choice in question.choices)
    return f"Give {answers} in the manifest." if answers else f"Give it as `{key}:` in the manifest."


@dataclass
class _Reader:
    layers: Layers
    files: Mapping[str, Path]
    districts: Sequence[str]
    progress: OnProgress
    allowlist: str
    held: ExitStack

    def __post_init__(self) -> None:
        self.reports: list[LayerReport] = []
        self.warnings: list[str] = []
        self.absent: list[str] = []

    def read(self) -> Map:
        layers, progress = self.layers, self.progress
        roles: list[tuple[str, Layer | None]] = [
            *(("parcels", layers.parcels), ("districts", layers.districts), ("streets", layers.streets)),
            *(("overlays", layer) for layer in layers.overlays),
            *(("exclusions", layer) for layer in layers.exclusions),
            ("footprints", layers.footprints),
        ]
        opened = [layer for role, spec in roles if spec and (layer := self._open(role, spec))]
        place_layers(opened)
        zones: list[Zone] = []
        streets: list[Street] = []
        fact_layers, footprints = [], None
        for layer in opened:
            if isinstance(layer.spec, ZoneLayer):
                found = self._zones(layer, layer.spec)
                if layer.spec.fact and layer.report.role == "overlays":
                    fact_layers.append((layer.spec, Stored(found)))
                else:
                    zones += found
            elif isinstance(layer.spec, StreetLayer):
                streets = read_streets(layer, layer.spec, progress)
            elif layer.report.role == "footprints":
                footprints = Footprints(layer, self._spool(), progress)
        parcels, details = SpooledParcels(self._spool(), []), {"parcels": 0}
        if opened and isinstance(spec := opened[0].spec, ParcelLayer):
            districts = Stored([zone for zone in zones if zone.layer == "district"])
            lots, nameless, assessments = self._lots(opened[0], spec, streets)
            labelling = Labelling(
                spec, lots, nameless, Stored(streets), districts, fact_layers, assessments, footprints
            )
            parcels = labelling.run(self._spool(), progress)
            if spec.district:
                zones = [*labelling.recorded, *(zone for zone in zones if zone.layer != "district")]
            self._check_overlap(labelling.counts["outside_districts"], opened)
            if not layers.streets:
                self.warnings.append(f"There are no street centrelines, so {_IF_ABSENT['streets']}.")
            details = _counts(opened[0].report, labelling)
        notes = [f"{report.name}: {note}" for report in self.reports for note in report.notes]
        warnings = list(dict.fromkeys([*notes, *self.absent, *self.warnings]))
        reports = {"layers": [report.as_details() for report in self.reports]}
        return Map(parcels, zones, streets, warnings, details | reports, tuple(self.absent))

    def _zones(self, layer: OpenLayer, spec: ZoneLayer) -> list[Zone]:
        role = layer.report.role
        try:
            found = read_zones(layer, spec, _ZONE_LAYERS[role], self.districts, self.progress)
        except InputError as error:
            if error.code != NO_CODE_COLUMN or not self._can_do_without(role, spec):
                raise
            self.absent.append(f"{error.message} That layer is optional, so {_IF_ABSENT[role]}.")
            self.reports.remove(layer.report)
            return []
        if role == "districts" and not found:
            raise InputError("no_districts", f"{layer.report.name} holds no district polygon with a code.")
        return found

    def _lots(self, layer: OpenLayer, spec: ParcelLayer, streets: list[Street]) -> tuple[Lots, Any, Assessments | None]:
        """The lots, the bounds of the shapes that have no id, and the assessor's rows."""
        spool, table, assessments = self._spool(), self.layers.assessor, None
        if table and (path := self._path("assessor", table)):
            assessments = Assessments(table, self._spool())
            assessments.read(path, self.progress)
            self.reports.append(assessments.report)
        is_assessed = assessments.lists if assessments else None
        rows = read_rows(layer, spec, Centrelines(streets), is_assessed, spool, self.progress)
        _compare_areas(rows.area_ratios, layer.report)
        lots = stack(rows, spool, layer.report)
        if not len(lots):
            column = layer.report.columns["id"]
            raise InputError(
                "no_parcels", f"The column {column!r} of {layer.report.name} holds no parcel ids. Check `id`."
            )
        if assessments:
            lot_of_id = np.repeat(np.arange(len(lots)), np.diff(lots.starts))
            assessments.join(rows.ids.take(lots.members), lot_of_id, len(lots))
        # Arrow keeps the memory in which it sorted the ids, and labelling, which comes next, cannot use it.
        pa.default_memory_pool().release_unused()
        return lots, rows.bounds[lots.nameless], assessments

    def _open(self, role: str, spec: Layer) -> OpenLayer | None:
        if (path := self._path(role, spec)) is None:
            return None
        features = open_features(path, "lines" if role == "streets" else "polygons", spec.layer, spec.location)
        self.reports.append(LayerReport(role, spec.location))
        layer = OpenLayer(spec, self.held.enter_context(features), self.reports[-1])
        layer.forgo(self.layers.optional_columns)
        return layer

    def _path(self, role: str, spec: Layer) -> Path | None:
        if spec.location in self.files:
            return self.files[spec.location]
        is_fetched = spec.url and (is_allowed(spec.url, self.allowlist) or not (spec.file or spec.optional))
        if not is_fetched and self._can_do_without(role, spec):
            self.absent.append(f"The optional {role} layer, {spec.location}, is absent, so {_IF_ABSENT[role]}.")
            return None
        if spec.url and is_fetched:
            target = Path(self.held.enter_context(tempfile.TemporaryDirectory(prefix="groundline-")), "layer.json")
            download_layer(allowed_url(spec.url, self.allowlist), target, self.progress)
            return target
        raise InputError("missing_file", f"The {role} layer needs the file {spec.location!r}, which was not sent.")

    def _can_do_without(self, role: str, spec: Layer) -> bool:
        has_column = bool(self.layers.parcels and self.layers.parcels.district)
        return spec.optional and role != "parcels" and (role != "districts" or has_column)

    def _spool(self) -> Spool:
        return Spool(self.held.enter_context(tempfile.TemporaryFile(prefix="groundline-")))

    def _check_overlap(self, outside: int, opened: list[OpenLayer]) -> None:
        parcels = opened[0].report
        if outside < parcels.kept:
            if outside:
                self.warnings.append(f"Lots that lie outside every district: {outside:,} of {parcels.kept:,}.")
        elif "district" in parcels.columns:
            raise InputError(
                "no_districts", f"The column {parcels.columns['district']!r} of {parcels.name} holds no district."
            )
        else:
            both = " and ".join(f"{layer.report.name} ({layer.placing.name})" for layer in opened[:2])
            mend = "Check that they are of one place, and give the right `crs:` in the manifest."
            raise InputError("bad_crs", f"No lot lies in any district: {both} do not overlap. {mend}")


def _counts(parcels: LayerReport, labelling: Labelling) -> dict[str, Any]:
    return {
        "features": parcels.rows,
        "parcels": parcels.kept,
        **{name: getattr(parcels, name).counts.total() for name in ("merged", "set_aside", "repaired")},
        **{
            name: labelling.counts[name]
            for name in ("labelled", "labelled_with_doubt", "unlabelled", "outside_districts")
        },
        "lot_types": dict(labelling.types.most_common()),
    }


def _compare_areas(ratios: Any, report: LayerReport) -> None:
    if len(ratios) and abs((median := float(np.median(ratios))) - 1) > 0.05:
        report.notes.append(f"Lots measure {median:.3g} times their stated area: check `crs` and `stated_area_unit`.")
    elif far := int((np.abs(ratios - 1) > 0.1).sum()):
        report.notes.append(f"Lots more than 10% from their stated area: {far:,}. The measured area is used.")
