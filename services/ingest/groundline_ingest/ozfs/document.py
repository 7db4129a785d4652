"""Open an OZFS file as people really save it, and say plainly when it is something else."""

import gzip
import json
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely.geometry import shape

from groundline_contracts.errors import InputError
from groundline_ingest.tables.stand_ins import stand_in
from groundline_jurisdictions.text import decoded

VERSION = (0, 5)
MAX_BYTES = 2_000_000_000

_NOT_GEOJSON = (
    shapely.errors.ShapelyError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Collection:
    name: str
    header: dict[str, Any]
    features: list[dict[str, Any]]

    def refusal(self, message: str) -> InputError:
        return InputError("bad_ozfs", f"{self.name}: {message}")

    def older(self, sign: str) -> InputError:
        message = f"{self.name} uses an older OZFS schema ({sign}). Groundline reads OZFS 0.5.0: export it again."
        return InputError("older_ozfs", message)

    def shape_of(self, feature: dict[str, Any], where: str) -> Any:
        """A feature's geometry in two dimensions, or None where it has none."""
        if not feature.get("geometry"):
            return None
        try:
            geometry = shapely.force_2d(shape(feature["geometry"]))
        except _NOT_GEOJSON as error:
            raise self.refusal(f"the geometry of {where} is not GeoJSON ({error}).") from None
        points = shapely.get_coordinates(geometry)
        if not np.isfinite(points).all():
            raise self.refusal(f"a coordinate of {where} is not a number.")
        if not (np.abs(points) <= (180, 90)).all():
            raise self.refusal(f"the coordinates of {where} are not longitude, latitude. Export it in EPSG:4326.")
        return None if geometry.is_empty else geometry


def read_collection(path: Path, warnings: list[str]) -> Collection:
    document = read_json(path)
    features = document.get("features") if isinstance(document, dict) else None
    if not isinstance(features, list) or not features:
        raise InputError("bad_ozfs", f"{path.name} has no `features`: an OZFS file is a GeoJSON FeatureCollection.")
    collection = Collection(path.name, document, features)
    for number, feature in enumerate(features, 1):
        if not isinstance(feature, dict) or not isinstance(feature.get("properties"), dict):
            raise collection.refusal(f"feature {number} has no `properties` object.")
    stated = document.get("version")
    version = tuple(int(part) for part in re.findall(r"\d{1,6}", str(stated))[:2])
    if version and version < VERSION:
        raise collection.older(f"version {stated}")
    if version != VERSION:
        warnings.append(f"{path.name} gives its version as {stated!r}; it was read as OZFS 0.5.0.")
    return collection


def read_json(path: Path) -> Any:
    with path.open("rb") as file:
        opener = gzip.open if file.read(2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rb") as stream:
            data = b"".join(iter(lambda: stream.read(1 << 24) if stream.tell() <= MAX_BYTES else b"", b""))
        if len(data) > MAX_BYTES:
            raise InputError("too_large", f"{path.name} holds more than {MAX_BYTES:,} bytes: split it.")
        if what := stand_in(data):
            raise InputError("bad_json", f"{path.name} is not valid JSON: it is {what}.")
        text = decoded(data)
        if "\\u0000" in text:
            raise ValueError("it holds a NUL character")
        return json.loads(text)
    except (ValueError, RecursionError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError("bad_json", f"{path.name} is not valid JSON: {error}. Mend it or export it again.") from None


def unknown_keys(record: dict[str, Any], known: Sequence[str]) -> list[str]:
    """A feed may add keys of its own. One that is nearly a key that it lacks is a mistake, which would drop a rule."""
    unknown = [key for key in record if key not in known]
    for key in unknown:
        if near := get_close_matches(key.strip().lower(), [name for name in known if name not in record], 1, 0.82):
            raise InputError("bad_ozfs", f"there is no key {key[:40]!r}. Did you mean {near[0]!r}?")
    return unknown


def as_list(value: Any) -> list[Any]:
    """Feeds write a list of one as the bare item, and an absent list as null."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def as_text(value: Any) -> str:
    """Feeds write ids and expressions as numbers too."""
    if type(value) is str and value.isascii():
        return value.strip()
    whole = isinstance(value, float) and value.is_integer()
    text = str(int(value) if whole else value).replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", text).strip().encode(errors="replace").decode()
