"""Bundles read and studied without a stack."""

import shutil
from dataclasses import dataclass, replace
from functools import cache

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.zoning import Rectangle
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.study.analysis import Jurisdiction, analyse_site
from groundline_geometry.study.publication import as_judged, check_publication
from groundline_geometry.zoning.zoning_map import ZoningMap, map_of_one_district
from groundline_ingest.maps import read_map
from groundline_ingest.maps.mapped_bundle import MappedBundle
from groundline_jurisdictions.bundle.loader import bundle_files, load_bundle
from groundline_jurisdictions.facts import stated_facts
from groundline_jurisdictions.shipped import bundle_folder


@dataclass(frozen=True)
class Town:
    jurisdiction: Jurisdiction
    parcels: dict

    def under(self, rules):
        return Town(replace(self.jurisdiction, rules=rules), self.parcels)

    def gate(self):
        return check_publication(self.jurisdiction, self.parcels.__getitem__)

    def judged(self):
        return Town(as_judged(self.jurisdiction, self.gate()), self.parcels)

    def study(self, parcel, **facts):
        """The site, its uses by id, and its values. `parcel` is an id or a `Parcel`."""
        stated = stated_facts(self.jurisdiction.rules, {f"fact.{name}": value for name, value in facts.items()})
        parcel = self.parcels[parcel] if isinstance(parcel, str) else parcel
        site, values = analyse_site(parcel, self.jurisdiction, Choices(CATALOGUE, {}), stated)
        return site, {use.id: use for use in site.uses}, values

    def study_drawn(self, district, width, depth, corner=False, overlays=(), **facts):
        town = Town(replace(self.jurisdiction, map=map_of_one_district(district, overlays)), {})
        return town.study(drawn_parcel("drawn", Rectangle(width=width, depth=depth, corner=corner)), **facts)


@cache
def demo_town():
    folder = bundle_folder("demo")
    bundle = load_bundle(bundle_files(folder))
    layers = bundle.manifest.layers
    with read_map(layers, {layer.location: folder / layer.location for layer in layers.each()}) as found:
        mapped = MappedBundle(bundle, found).jurisdiction
        parcels = {parcel.parcel_id: parcel for parcel in mapped.parcels}
    dataset = Dataset(kind="jurisdiction", sha256="0" * 64, source=mapped.source, invented=True)
    return Town(Jurisdiction(dataset, mapped.rules, ZoningMap(mapped.zones)), parcels)


def copy_bundles(folder, *ids):
    return [shutil.copytree(bundle_folder(id), folder / id) for id in ids]


def edit(path, old, new):
    """Change the first `old` in a file, and return its line."""
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1
