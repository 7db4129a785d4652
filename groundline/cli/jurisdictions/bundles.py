"""Find a bundle, load it into the stack, and put it through the publication gate."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from groundline.cli.jurisdictions.map_files import downloads_in, gathered
from groundline.cli.jurisdictions.origins import origins, remember
from groundline_contracts.datasets import Dataset, SourceFile
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.zoning import GateResult
from groundline_jurisdictions.bundle.files import SIGN_OFF, BundleFiles, read_text
from groundline_jurisdictions.bundle.loader import Bundle, bundle_files, load_bundle, read_manifest
from groundline_jurisdictions.bundle.ordinance import read_ordinance
from groundline_jurisdictions.bundle.schema import Manifest
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles

if TYPE_CHECKING:
    from groundline.stack.client import StackClient


def folder_named(name: str) -> Path | None:
    """The folder, where the user named one or its manifest, and not an id."""
    path = Path(name).expanduser()
    path = path.parent if path.name == MANIFEST else path
    return path if (path / MANIFEST).is_file() or ("/" in name and path.is_dir()) else None


@dataclass(frozen=True)
class LocalBundle:
    home: Path
    folder: Path
    # The folder of its layers.
    data: Path
    # An ordinance's text, beside any that the manifests name.
    text: Path | None = None
    # Whether to fetch the layers that the data folder lacks from the manifest's URLs, and to do so afresh.
    fetch: bool = False
    refresh: bool = False

    @staticmethod
    def find(
        name: str, home: Path, data: Path | None = None, text: Path | None = None, loaded_first: bool = True
    ) -> "LocalBundle":
        """`name` is a folder, or the id of a bundle that is shipped or that this home has loaded."""
        loaded, shipped = origins(home), shipped_bundles()
        last = {id: Path(origin.folder) for id, origin in loaded.items()}
        folder = folder_named(name) or (shipped | last if loaded_first else last | shipped).get(name)
        if folder is None:
            mend = (
                did_you_mean(name, shipped | last)
                or f" Give a bundle's folder, or one of: {', '.join(shipped | last)}."
            )
            raise InputError("unknown_jurisdiction", f"There is no bundle {name!r}.{mend}")
        if data and not data.is_dir():
            raise InputError("bad_path", f"--data takes the folder that holds the layers, and {data} is no folder.")
        before = next((o.data for o in loaded.values() if Path(o.folder) == folder.resolve()), folder)
        return LocalBundle(home, folder, data or Path(before), text)

    @cached_property
    def files(self) -> BundleFiles:
        files = bundle_files(self.folder)
        if self.signature_file.parent != self.folder and self.signature_file.is_file():
            return replace(files, texts=files.texts | {SIGN_OFF: read_text(self.signature_file)})
        return files

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.files.label, self.files.texts[MANIFEST])

    @property
    def is_shipped(self) -> bool:
        return self.folder.resolve() in (folder.resolve() for folder in shipped_bundles().values())

    @property
    def signature_file(self) -> Path:
        """A shipped bundle is part of the installation, so its signature is kept in the home."""
        return self.home / f"{self.folder.resolve().name}.{SIGN_OFF}" if self.is_shipped else self.folder / SIGN_OFF

    @property
    def has_map(self) -> bool:
        parcels = self.manifest.layers.parcels
        if parcels is None or not parcels.file or (self.data / parcels.file).exists():
            return parcels is not None
        return bool(parcels.url and self._uses_urls and downloads_in(self.home).path_of(parcels).is_file())

    @property
    def _uses_urls(self) -> bool:
        """With a data folder of the user's, a file that is absent stays absent."""
        return self.data.resolve() == self.folder.resolve()

    def layer_files(self) -> AbstractContextManager[dict[str, Path]]:
        layers = self.manifest.layers
        has_urls = any(layer.url and (self._uses_urls or not layer.file) for layer in layers.each())
        return gathered(layers, self.data, downloads_in(self.home, self.refresh) if has_urls else None, self.fetch)

    @cached_property
    def ordinances(self) -> list[Path]:
        found = [self.text] if self.text else []
        for files in filter(None, (self.files, self.files.parent)):
            name = read_manifest(files.label, files.texts[MANIFEST]).ordinance.text
            found += [
                path
                for folder in (self.data, Path(files.label))
                if name and (path := folder / Path(name).name).is_file()
            ]
        return list(dict.fromkeys(found))

    def read(self) -> Bundle:
        return load_bundle(self.files, [read_ordinance(str(path), read_text(path)) for path in self.ordinances])

    def load(self, client: "StackClient") -> DatasetPublished:
        """It is stored as it is. The gate judges it whenever it is first used."""
        from groundline.stack.client import new_request_id

        folders = {"bundle": self.files.texts, "rules_from": self.files.parent.texts if self.files.parent else {}}
        sent = {
            f"{role}/{name}": SourceFile(name=name, sha256=client.stores.objects.put(text.encode()))
            for role, texts in folders.items()
            for name, text in texts.items()
        }
        sent |= {f"ordinance/{n}": client.upload(path) for n, path in enumerate(self.ordinances)}
        with self.layer_files() as layers:
            sent |= {location: client.upload(path) for location, path in layers.items()}
        request = IngestRequest(request_id=new_request_id(), format="bundle", name=self.manifest.id, files=sent)
        published = client.run(request, DatasetPublished)
        remember(self.home, published.name, self.files, self.data)
        return published

    def judge(self) -> GateResult:
        """Run the gate here, loading nothing. With no map, only golden parcels that are drawn can pass."""
        from groundline_geometry.study.publication import check_publication, without_a_map
        from groundline_geometry.zoning.jurisdiction import Jurisdiction
        from groundline_geometry.zoning.zoning_map import ZoningMap
        from groundline_ingest.maps import read_map
        from groundline_ingest.maps.mapped_bundle import MappedBundle

        bundle = self.read()
        dataset = Dataset(kind="jurisdiction", sha256=self.files.version, source=bundle.manifest.map.source)
        # A data folder that holds neither layers nor an ordinance is a mistake, which gathering the layers reports.
        if not self.has_map and (self.data.resolve() == self.folder.resolve() or self.ordinances):
            return check_publication(Jurisdiction(dataset, bundle.rules, ZoningMap(())), without_a_map)
        codes = [district.code for district in bundle.rules.districts]
        with self.layer_files() as layers, read_map(bundle.manifest.layers, layers, districts=codes) as found:
            mapped = MappedBundle(bundle, found)
            rules, zones = mapped.jurisdiction.rules, mapped.jurisdiction.zones
            return check_publication(Jurisdiction(dataset, rules, ZoningMap(zones)), mapped.parcel)
