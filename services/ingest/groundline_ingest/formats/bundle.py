"""A jurisdiction bundle and its map.

Its files have the roles `bundle/<name>`, and those of the bundle that it takes rules from, `rules_from/<name>`. An
ordinance's text has a role that begins `ordinance/`. Each layer's role is its location in the manifest.
"""

from collections.abc import Mapping, Sequence

from groundline_ingest.loading.jurisdiction import KIND, store_jurisdiction
from groundline_ingest.loading.source import Ingested, Source
from groundline_ingest.maps import read_map
from groundline_ingest.maps.mapped_bundle import MappedBundle
from groundline_jurisdictions.bundle.files import NAMES, BundleFiles, read_folder, read_text
from groundline_jurisdictions.bundle.loader import load_bundle, read_manifest
from groundline_jurisdictions.bundle.ordinance import Section, read_ordinance
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles
from groundline_runtime.stores import Stores

# A bundle's own files, and the ordinances that came with them.
WrittenRules = tuple[BundleFiles, Sequence[Mapping[str, Section]]]


def ingest(source: Source, stores: Stores) -> Ingested:
    bundle = load_bundle(*written_rules(source))
    codes = [district.code for district in bundle.rules.districts]
    with read_map(bundle.manifest.layers, source.files, source.progress, stores.settings, codes) as found:
        mapped = MappedBundle(bundle, found)
        dataset = store_jurisdiction(stores.pool, mapped.jurisdiction, source.progress)
        details = found.details | {"districts_encoded": len(bundle.rules.districts)}
        return Ingested(KIND, dataset.sha256, len(found.parcels), [*found.warnings, *mapped.warnings()], details)


def written_rules(source: Source) -> WrittenRules:
    texts = [path for role, path in sorted(source.files.items()) if role.startswith("ordinance/")]
    return _files(source), [read_ordinance(path.name, read_text(path)) for path in texts]


def _files(source: Source) -> BundleFiles:
    def texts(folder: str) -> dict[str, str]:
        return {name: read_text(path) for name in NAMES if (path := source.files.get(f"{folder}/{name}"))}

    manifest = read_manifest(source.name, read_text(source.file(f"bundle/{MANIFEST}")))
    parent, shipped = None, shipped_bundles()
    if id := manifest.rules_from:
        inherited = texts("rules_from") or (read_folder(shipped[id]) if id in shipped else {})
        parent = BundleFiles(id, inherited) if inherited else None
    return BundleFiles(manifest.id, texts("bundle"), parent)
