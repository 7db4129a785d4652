"""Where the bundles that come with Groundline lie: inside this package in a wheel, and beside it in a checkout."""

from pathlib import Path

MANIFEST = "jurisdiction.yaml"

_PACKAGE = Path(__file__).parent


def shipped_bundles() -> dict[str, Path]:
    checkout = _PACKAGE.parent.name == "jurisdictions"
    home = _PACKAGE.parent if checkout else _PACKAGE / "bundles"
    return {manifest.parent.name: manifest.parent for manifest in sorted(home.glob(f"*/{MANIFEST}"))}


def bundle_folder(id: str) -> Path:
    return shipped_bundles()[id]
