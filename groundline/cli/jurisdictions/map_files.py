"""Get a user's map files ready to send: one file a layer, whatever it is on disk or on a server."""

import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from groundline.terminal import printable
from groundline_contracts.errors import GroundlineError, InputError, Question, did_you_mean
from groundline_contracts.jobs import Progress
from groundline_jurisdictions.layers import Layer, Layers

if TYPE_CHECKING:
    from groundline_ingest.features.downloads import Downloads

_MOST_BOUNDARY_VERTICES = 10_000


def show_progress(phase: str, done: int, total: int | None) -> None:
    print(Progress(phase=phase, done=done, total=total), file=sys.stderr, flush=True)


@contextmanager
def local_copy(location: str) -> Iterator[Path]:
    """The file or folder that the user named, or a download of the URL."""
    if location.lower().startswith(("http://", "https://")):
        from groundline_ingest.features.downloads import download

        with tempfile.TemporaryDirectory(prefix="groundline-") as scratch:
            download(location, Path(scratch, "layer.json"), show_progress)
            yield Path(scratch, "layer.json")
    else:
        yield Path(location).expanduser()


def downloads_in(home: Path, refresh: bool = False) -> "Downloads":
    from groundline_ingest.features.downloads import FOLDER, Downloads

    return Downloads(home / FOLDER, show_progress, lambda text: print(printable(text), file=sys.stderr), refresh)


@contextmanager
def gathered(
    layers: Layers, folder: Path, downloads: "Downloads | None" = None, fetch: bool = False
) -> Iterator[dict[str, Path]]:
    """A file for each layer's location. URLs are fetched here, by the user who named them, and not by the service.

    A layer that names both a file and a URL is read from the file. Where that is absent, it is fetched if `fetch` says
    so, or taken from `downloads` if it was fetched before.
    """
    with tempfile.TemporaryDirectory(prefix="groundline-") as scratch:
        files: dict[str, Path] = {}
        for n, layer in enumerate(layers.each()):
            if layer.location in files:
                continue
            from_url = bool(layer.url and (fetch or (downloads and downloads.path_of(layer).is_file())))
            path = _find(layer.file, folder, layer.optional or from_url) if layer.file else None
            if path:
                path = _as_one_file(path, Path(scratch, f"{n}.zip"))
            elif from_url or not layer.file:
                path = _download(downloads or downloads_in(Path(scratch)), layers, layer)
            if path:
                files[layer.location] = path
        yield files


def _download(downloads: "Downloads", layers: Layers, layer: Layer) -> Path | None:
    try:
        return downloads.get(layers, layer)
    except GroundlineError as error:
        error.question = Question(option="data") if layer.file else None
        raise


def _find(name: str, folder: Path, optional: bool) -> Path | None:
    relative = PurePosixPath(name.replace("\\", "/"))
    if relative.is_absolute() or ".." in relative.parts or "\0" in name:
        mend = "Name files from within the data folder, and give that folder with --data."
        raise InputError("bad_path", f"The manifest names {name!r}, which is outside the data folder. {mend}")
    if (folder / relative).exists():
        return folder / relative
    if optional:
        return None
    present = [path.name for path in folder.iterdir()] if folder.is_dir() else []
    hint = did_you_mean(name, present) or " Give the folder that holds the map's files with --data."
    raise InputError("missing_file", f"There is no {name} in {folder}.{hint}")


def _as_one_file(path: Path, archive: Path) -> Path:
    """A Shapefile's parts, or a geodatabase's tables, are packed together."""
    if not path.is_dir() and path.suffix.lower() != ".shp" and not path.with_suffix(".prj").is_file():
        return path
    from groundline_ingest.features.archives import sidecars_of, tables_of
    from groundline_ingest.features.batches import Unreadable, refusal

    try:
        members = tables_of(path) if path.is_dir() else {path, *sidecars_of(path).values()}
    except Unreadable as why:
        raise refusal(path.name, why) from None
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as packed:
        for member in sorted(members):
            packed.write(member, f"{path.name}/{member.name}" if path.is_dir() else member.name)
    return archive


def read_boundary(path: Path, crs: str | None = None) -> str:
    """The one polygon in a map file, as WKT in longitude and latitude."""
    import shapely

    from groundline_ingest.features import open_features

    with open_features(path) as features:
        batch = next(features.batches(features.placing(crs), _MOST_BOUNDARY_VERTICES), None)
    shapes = [shape for shape in batch.shapes if shape is not None] if batch else []
    if len(shapes) != 1:
        why = f" Its first feature cannot be used: {batch.problems[0]}." if batch and not shapes else ""
        raise InputError("bad_boundary", f"{path.name} must hold one polygon, and holds {len(shapes) or 'none'}.{why}")
    return str(shapely.to_wkt(shapes[0], rounding_precision=-1))
