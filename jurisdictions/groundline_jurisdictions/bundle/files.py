"""A bundle's files as text, so that one loader serves a folder and an upload."""

import re
from dataclasses import dataclass
from pathlib import Path

from groundline_contracts.base import encode, sha256
from groundline_contracts.errors import InputError, did_you_mean
from groundline_jurisdictions.bundle.schema import FILES
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles
from groundline_jurisdictions.text import decoded

INDEX = "sections.csv"
SIGN_OFF = "sign-off.yaml"
NAMES = (*FILES, INDEX, SIGN_OFF)

_MOST_BYTES = 64 * 2**20


@dataclass(frozen=True)
class BundleFiles:
    # What messages call the folder.
    label: str
    texts: dict[str, str]
    # The bundle that `rules_from` names.
    parent: "BundleFiles | None" = None

    @property
    def version(self) -> str:
        """It changes with any file that bears on the rules, but not with line endings or the signature."""
        own = {name: text for name, text in self.texts.items() if name != SIGN_OFF}
        return sha256(encode([own, self.parent.version if self.parent else None]))


def read_text(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise InputError("bad_bundle", f"{path} is over {_MOST_BYTES // 2**20} MB.")
    return re.sub(r"\r\n?", "\n", decoded(path.read_bytes()))


def read_folder(folder: Path) -> dict[str, str]:
    if not (folder / MANIFEST).is_file():
        raise InputError("bad_bundle", f"{folder} has no {MANIFEST}. `groundline jurisdiction new` starts a bundle.")
    for path in sorted(folder.iterdir()):
        # A misnamed file's rules would otherwise be missed without a word.
        stray = path.suffix.lower() in (".yaml", ".yml") and path.name not in NAMES and not path.name.startswith(".")
        if stray and (nearest := did_you_mean(path.stem, [name.partition(".")[0] for name in NAMES])):
            raise InputError("bad_bundle", f"{path} is not one of a bundle's files.{nearest[:-2]}.yaml'?")
    return {name: read_text(folder / name) for name in NAMES if (folder / name).is_file()}


def parent_folder(folder: Path, id: str) -> Path | None:
    """A folder of that name beside the bundle, or else the shipped bundle."""
    beside = folder.resolve().parent / id
    return beside if (beside / MANIFEST).is_file() and beside != folder.resolve() else shipped_bundles().get(id)
