"""A bundle's map layers as lots, zones and streets, with a report that accounts for every row."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features import open_features
from groundline_ingest.features.arcgis import allowed_url, download_layer
from groundline_ingest.loading.source import OnProgress, unwatched
from groundline_ingest.maps.assessments import Assessments
from groundline_ingest.maps.labelling import Labelling
from groundline_ingest.maps.opening import OpenLayer, place_layers
from groundline_ingest.maps.parcel_rows import read_rows
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.maps.rights_of_way import Centrelines
from groundline_ingest.maps.spool import Spool, SpooledParcels
from groundline_ingest.maps.stacking import stack
from groundline_ingest.maps.zones import read_streets, read_zones
from groundline_jurisdictions.layers import Layer, Layers, StreetLayer, ZoneLayer

if TYPE_CHECKING:
    from groundline_runtime.settings import Settings

_ZONE_LAYERS = {"districts": "district", "overlays": "overlay", "exclusions": "exclusion"}


@dataclass(frozen=True)
class Map:
    parcels: SpooledParcels
    zones: list[Zone]
    streets: list[Street]
    warnings: list[str]
    # The ingest report.
    details: dict[str, Any]


@contextmanager
def read_map(
    layers: Layers, files: Mapping[str, Path], progress: OnProgress = unwatched, settings: "Settings | None" = None
) -> Iterator[Map]:
    """`files` has a file for each layer's location. A location is never opened as a path, and a URL that `files`
    lacks is fetched only where `settings` allows it. The parcels are on disk, and last as long as the `with` block.
    """
    with ExitStack() as held:
        yield _Reader(layers, files, progress, settings.ingest_url_allowlist if settings else "", held).read()


@dataclass
class _Reader:
    layers: Layers
    files: Mapping[str, Path]
    progress: OnProgress
    allowlist: str
    held: ExitStack

    def __post_init__(self) -> None:
        self.reports: list[LayerReport] = []
        self.warnings: list[str] = []

    def read(self) -> Map:
        layers, progress = self.layers, self.progress
        if not (layers.parcels and layers.districts):
            raise InputError("missing_file", "The manifest needs a `parcels` layer and a `districts` layer.")
        roles: list[tuple[str, Layer | None]] = [
            *(("parcels", layers.parcels), ("districts", layers.districts), ("streets", layers.streets)),
            *(("overlays", layer) for layer in layers.overlays),
            *(("exclusions", layer) for layer in layers.exclusions),
        ]
        opened = [layer for role, spec in roles if spec and (layer := self._open(role, spec))]
        place_layers(opened)
        zones: list[Zone] = []
        streets: list[Street] = []
        for layer in opened:
            if isinstance(layer.spec, ZoneLayer):
                zones += read_zones(layer, layer.spec, _ZONE_LAYERS[layer.report.role], progress)
            elif isinstance(layer.spec, StreetLayer):
                streets = read_streets(layer, layer.spec, progress)
        if not (districts := [zone for zone in zones if zone.layer == "district"]):
            raise InputError("no_districts", f"{opened[1].report.name} holds no district polygon with a code.")
        labelling = self._lots(opened[0], streets, districts)
        parcels = labelling.run(self._spool(), progress)
        self._check_overlap(labelling.counts["outside_districts"], opened[0], opened[1])
        if not streets:
            self.warnings.append("There are no street centrelines, so fronts are guessed from the gaps between lots.")
        lots = opened[0].report
        details = {
            "features": lots.rows,
            "parcels": lots.kept,
            **{name: getattr(lots, name).counts.total() for name in ("merged", "set_aside", "repaired")},
            **{
                name: labelling.counts[name]
                for name in ("labelled", "labelled_with_doubt", "unlabelled", "outside_districts")
            },
            "lot_types": dict(labelling.types.most_common()),
            "layers": [report.as_details() for report in self.reports],
        }
        notes = [f"{report.name}: {note}" for report in self.reports for note in report.notes]
        return Map(parcels, zones, streets, list(dict.fromkeys([*notes, *self.warnings])), details)

    def _lots(self, layer: OpenLayer, streets: list[Street], districts: list[Zone]) -> Labelling:
        assert self.layers.parcels
        spool, table, assessments = self._spool(), self.layers.assessor, None
        if table and (path := self._path("assessor", table)):
            assessments = Assessments(table, self._spool())
            assessments.read(path, self.progress)
            self.reports.append(assessments.report)
        rows = read_rows(layer, self.layers.parcels, Centrelines(streets), spool, self.progress)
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
        return Labelling(
            lots, rows.bounds[lots.nameless], streets, districts, assessments, self.layers.parcels.corner_front
        )

    def _open(self, role: str, spec: Layer) -> OpenLayer | None:
        if (path := self._path(role, spec)) is None:
            return None
        features = open_features(path, "lines" if role == "streets" else "polygons", spec.layer, spec.location)
        self.reports.append(LayerReport(role, spec.location))
        return OpenLayer(spec, self.held.enter_context(features), self.reports[-1])

    def _path(self, role: str, spec: Layer) -> Path | None:
        if spec.location in self.files:
            return self.files[spec.location]
        if spec.url and not spec.file:
            target = Path(self.held.enter_context(tempfile.TemporaryDirectory(prefix="groundline-")), "layer.json")
            download_layer(allowed_url(spec.url, self.allowlist), target, self.progress)
            return target
        if not spec.optional or role in ("parcels", "districts"):
            raise InputError("missing_file", f"The {role} layer needs the file {spec.location!r}, which was not sent.")
        self.warnings.append(
            f"The optional {role} layer, {spec.location}, is absent, so nothing in it is taken into account."
        )
        return None

    def _spool(self) -> Spool:
        return Spool(self.held.enter_context(tempfile.TemporaryFile(prefix="groundline-")))

    def _check_overlap(self, outside: int, parcels: OpenLayer, districts: OpenLayer) -> None:
        if outside == parcels.report.kept:
            both = " and ".join(f"{layer.report.name} ({layer.placing.name})" for layer in (parcels, districts))
            mend = "Check that they are of one place, and give the right `crs:` in the manifest."
            raise InputError("bad_crs", f"No lot lies in any district: {both} do not overlap. {mend}")
        if outside:
            self.warnings.append(f"Lots that lie outside every district: {outside:,} of {parcels.report.kept:,}.")


def _compare_areas(ratios: Any, report: LayerReport) -> None:
    if len(ratios) and abs((median := float(np.median(ratios))) - 1) > 0.05:
        report.notes.append(f"Lots measure {median:.3g} times their stated area: check `crs` and `stated_area_unit`.")
    elif far := int((np.abs(ratios - 1) > 0.1).sum()):
        report.notes.append(f"Lots more than 10% from their stated area: {far:,}. The measured area is used.")
