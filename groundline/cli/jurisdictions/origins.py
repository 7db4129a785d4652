"""Where each of a home's jurisdictions was last loaded from."""

from pathlib import Path

import msgspec

from groundline.stack.launcher.home import write_private
from groundline_contracts.errors import InputError
from groundline_jurisdictions.bundle.files import BundleFiles, read_folder
from groundline_jurisdictions.shipped import MANIFEST

_FILE = "bundles.json"


class Origin(msgspec.Struct, frozen=True):
    folder: str
    data: str
    version: str
    # The folder of the bundle that it takes its rules from.
    parent: str | None


def origins(home: Path) -> dict[str, Origin]:
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=dict[str, Origin])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def remember(home: Path, id: str, files: BundleFiles, data: Path) -> None:
    parent = str(Path(files.parent.label).resolve()) if files.parent else None
    origin = Origin(str(Path(files.label).resolve()), str(data.resolve()), files.version, parent)
    write_private(home / _FILE, msgspec.json.encode(origins(home) | {id: origin}))


def has_changed(home: Path, id: str) -> bool:
    """Whether the folder that a jurisdiction was loaded from is still there, and now holds another version."""
    origin = origins(home).get(id)
    if origin is None or not Path(origin.folder, MANIFEST).is_file():
        return False
    try:
        parent = BundleFiles(origin.parent, read_folder(Path(origin.parent))) if origin.parent else None
        return BundleFiles(origin.folder, read_folder(Path(origin.folder)), parent).version != origin.version
    except (InputError, OSError):
        return True
