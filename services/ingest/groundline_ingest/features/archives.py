"""Unpack ZIP and gzip files into a scratch folder, within limits and under names of our own choosing."""

import gzip
import stat
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from groundline_ingest.features import limits
from groundline_ingest.features.batches import Unreadable, choose_layer

SIDECARS = (".shx", ".dbf", ".prj", ".cpg")
# In order of preference: a download often holds a table or a JSON description beside the map.
_MAP_SUFFIXES = (
    (".shp", ".gdb", ".gpkg", ".fgb", ".geojson", ".topojson", ".kml", ".kmz", ".parquet", ".geoparquet"),
    (".json", ".geojsonl", ".ndjson", ".gz", ".zip"),
    (".csv", ".tsv", ".xlsx"),
)
_DAMAGED = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


def sidecars_of(path: Path) -> dict[str, Path]:
    """A Shapefile's other files by suffix, whatever their case."""
    siblings = (other for other in path.parent.iterdir() if other.stem.lower() == path.stem.lower())
    return {other.suffix.lower(): other for other in siblings if other.suffix.lower() in SIDECARS and other.is_file()}


def tables_of(geodatabase: Path) -> list[Path]:
    files = sorted(geodatabase.iterdir())
    if links := [file.name for file in files if file.is_symlink()]:
        raise Unreadable(f"its member {links[0]!r} is a link")
    return [file for file in files if file.is_file() and not file.name.endswith(".lock")]


def allowance(archive: Path) -> int:
    by_ratio = max(limits.FREE_EXPANSION_BYTES, archive.stat().st_size * limits.EXPANSION_RATIO)
    return min(by_ratio, limits.FILE_BYTES)


def gunzip(path: Path, scratch: Path, allowed: int) -> Path:
    target = Path(tempfile.mkdtemp(dir=scratch), f"layer{Path(path.name.removesuffix('.gz')).suffix[:12]}")
    try:
        with gzip.open(path) as packed:
            _copy(packed, target, allowed)
    except _DAMAGED as error:
        raise Unreadable(f"the gzip file is damaged or cut short ({error}). Download it again") from None
    return target


def unzip(path: Path, scratch: Path, allowed: int, layer: str | None) -> tuple[Path, str | None]:
    """The map inside, and the layer still to be chosen within it."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive, allowed)
            chosen, layer = _choose(list(members), layer)
            folder = Path(tempfile.mkdtemp(dir=scratch))
            main = folder / f"layer{chosen.suffix.lower()}"
            for name, member in members.items():
                if target := _place(name, chosen, main):
                    target.parent.mkdir(exist_ok=True)
                    with archive.open(member) as packed:
                        allowed -= _copy(packed, target, allowed)
    except _DAMAGED as error:
        raise Unreadable(f"the ZIP file is damaged or cut short ({error}). Download it again") from None
    return main, layer


def is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except _DAMAGED:
        return False


def _members(archive: zipfile.ZipFile, allowed: int) -> dict[PurePosixPath, zipfile.ZipInfo]:
    entries = archive.infolist()
    if len(entries) > limits.ARCHIVE_MEMBERS:
        raise Unreadable(f"it holds {len(entries):,} files, and the limit is {limits.ARCHIVE_MEMBERS:,}")
    if sum(entry.file_size for entry in entries) > allowed:
        raise _too_large(allowed)
    members = {}
    for entry in entries:
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts or stat.S_ISLNK(entry.external_attr >> 16):
            raise Unreadable(f"its member {entry.filename!r} is a link or points outside the archive")
        if entry.flag_bits & 1:
            raise Unreadable("it is protected by a password. Unpack it first")
        if not (entry.is_dir() or "__MACOSX" in name.parts or name.name.startswith(".")):
            members[name] = entry
    return members


def _choose(names: list[PurePosixPath], layer: str | None) -> tuple[PurePosixPath, str | None]:
    geodatabases = {name.parent for name in names if name.suffix.lower() == ".gdbtable"}
    candidates = sorted({*names, *(folder / "tables.gdb" for folder in geodatabases)})
    for suffixes in _MAP_SUFFIXES:
        found = [name for name in candidates if name.suffix.lower() in suffixes]
        if len(found) == 1:
            return found[0], layer if found[0].suffix.lower() != ".shp" else None
        if found:
            stems = {name.stem: name for name in found}
            by_name = stems if len(stems) == len(found) else {str(name): name for name in found}
            return by_name[choose_layer(list(by_name), layer)], None
    held = ", ".join(name.name for name in names[:10]) or "nothing"
    raise Unreadable(f"the archive holds no map file of a known format, only {held}")


def _place(name: PurePosixPath, chosen: PurePosixPath, main: Path) -> Path | None:
    """Where a member goes, or None if the chosen map does not need it."""
    if name.parent != chosen.parent:
        return None
    if main.suffix == ".gdb":
        return main / name.name if name.name != chosen.name and len(name.name.encode()) < 200 else None
    if name == chosen:
        return main
    if name.stem.lower() == chosen.stem.lower() and name.suffix.lower() in SIDECARS:
        return main.with_suffix(name.suffix.lower())
    return None


def _copy(packed: IO[bytes] | gzip.GzipFile, target: Path, allowed: int) -> int:
    written = 0
    with target.open("wb") as file:
        while block := packed.read(1 << 20):
            written += file.write(block)
            if written > allowed:
                raise _too_large(allowed)
    return written


def _too_large(allowed: int) -> Unreadable:
    return Unreadable(
        f"it expands past {allowed / 2**20:,.0f} MB, the limit for an archive of its size. Unpack it first"
    )
