"""A jurisdiction bundle sent as a folder, as a browser sends one: each file's role is its path within the folder.

Where the folder has no manifest and the name is a shipped bundle's, it holds that bundle's layers. Where no
file is sent at all, they are the shipped bundle's own, or are fetched from the URLs in its manifest.
"""

import errno
import tempfile
from dataclasses import replace
from pathlib import Path, PurePosixPath

from groundline_contracts.errors import InputError
from groundline_ingest.features.downloads import FOLDER, UNTESTED, Downloads
from groundline_ingest.formats import bundle
from groundline_ingest.loading.source import Ingested, Source
from groundline_jurisdictions.bundle.files import read_folder, read_text
from groundline_jurisdictions.bundle.loader import read_manifest
from groundline_jurisdictions.layers import Layers
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles
from groundline_runtime.stores import Stores


def ingest(source: Source, stores: Stores) -> Ingested:
    with tempfile.TemporaryDirectory(prefix="groundline-") as scratch:
        rules, sent, files = _unpack(source, Path(scratch))
        layers = read_manifest(source.name, read_text(rules / MANIFEST)).layers
        notes: list[str] = []
        if not source.files:
            sent = _shipped_layers(rules, layers, source, stores, notes)
        for layer in layers.each():
            if path := sent.get(layer.location) or sent.get(str(PurePosixPath(layer.location.replace("\\", "/")))):
                files[layer.location] = path
        loaded = bundle.ingest(replace(source, files=files), stores)
        return replace(loaded, warnings=[*notes, *loaded.warnings])


def written_rules(source: Source) -> bundle.WrittenRules:
    with tempfile.TemporaryDirectory(prefix="groundline-") as scratch:
        *_, files = _unpack(source, Path(scratch))
        return bundle.written_rules(replace(source, files=files))


def _unpack(source: Source, scratch: Path) -> tuple[Path, dict[str, Path], dict[str, Path]]:
    """The folder that holds the rules; what was sent, by its path; and the rules and ordinance, by a bundle's roles."""
    folder = scratch / source.name
    sent = _lay_out(source.files, folder)
    rules = folder if MANIFEST in sent else shipped_bundles().get(source.name)
    if rules is None:
        mend = f"Choose the bundle's own folder, or use a shipped bundle's name: {', '.join(shipped_bundles())}."
        raise InputError("bad_bundle", f"The folder has no {MANIFEST}. {mend}")
    try:
        files = {f"bundle/{name}": rules / name for name in read_folder(rules)}
    except InputError as error:
        raise InputError(error.code, error.message.replace(f"{scratch}/", "")) from None
    at_hand = sent or {path.name: path for path in rules.iterdir()}
    if text := at_hand.get(
        PurePosixPath(read_manifest(source.name, read_text(rules / MANIFEST)).ordinance.text or "").name
    ):
        files["ordinance/0"] = text
    return rules, sent, files


def _shipped_layers(folder: Path, layers: Layers, source: Source, stores: Stores, notes: list[str]) -> dict[str, Path]:
    """A shipped manifest is part of the installation, so its URLs need no place on the allowlist."""
    found = {path.name: path for path in folder.iterdir()}
    downloads = Downloads(stores.settings.home / FOLDER, source.progress, notes.append)
    wanted = [layer for layer in layers.each() if layer.url and layer.location not in found]
    if wanted and not layers.urls_tested:
        notes.append(UNTESTED)
    return found | {layer.location: path for layer in wanted if (path := downloads.get(layers, layer))}


def _lay_out(files: dict[str, Path], folder: Path) -> dict[str, Path]:
    """Put a Shapefile's parts, or a geodatabase's tables, together again. Gives each file and folder by its path."""
    sent: dict[str, Path] = {}
    for role, file in files.items():
        relative = PurePosixPath(role)
        if relative.is_absolute() or ".." in relative.parts or not relative.parts:
            raise InputError("bad_path", f"{role!r} is not a path within the folder.")
        try:
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).hardlink_to(file)
        except (FileExistsError, NotADirectoryError):
            raise InputError("bad_path", f"{role!r} clashes with another path in the folder.") from None
        except OSError as error:
            if error.errno != errno.ENAMETOOLONG:
                raise
            raise InputError("bad_path", f"{role!r} is too long for a file's name.") from None
        sent |= {str(part): folder / part for part in (relative, *relative.parents[:-1])}
    return sent
