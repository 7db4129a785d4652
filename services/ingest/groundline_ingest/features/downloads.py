"""Fetch a manifest's layers from their URLs into a folder that keeps them for the next load."""

import hashlib
import json
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from time import sleep

import httpx

from groundline_contracts.errors import GroundlineError, InputError
from groundline_ingest.features import arcgis, limits, open_features
from groundline_ingest.loading.source import OnProgress
from groundline_jurisdictions.layers import Layer, Layers

FOLDER = "downloads"
UNTESTED = "The manifest's URLs are untested: nobody has yet loaded this bundle from them."

_ATTEMPTS = 5
_WAIT_SECONDS = 1.0
# ArcGIS Hub answers with a short status while it prepares a file.
_MOST_WAITS = 120
_PREPARING = ("pending", "processing", "inprogress", "exportingdata", "pagingdata")
_MEGABYTE = 2**20


@dataclass(frozen=True)
class Downloads:
    folder: Path
    progress: OnProgress
    # Told what was fetched, what was taken from the folder, and what could not be had.
    say: Callable[[str], None]
    # Whether to fetch a layer that the folder already has.
    refresh: bool = False

    def path_of(self, layer: Layer) -> Path:
        """The name does not show the URL, which may hold a token."""
        return self.folder / hashlib.sha256(str(layer.url).encode()).hexdigest()[:32]

    def get(self, layers: Layers, layer: Layer) -> Path | None:
        """None where an optional layer cannot be had. Only a whole, readable download is kept."""
        path, address = self.path_of(layer), str(layer.url).partition("?")[0]
        if path.is_file() and not self.refresh:
            day = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
            self.say(f"Using the copy of {address} that was fetched on {day}.")
            return path
        self.say(f"Fetching {address}" + ("" if layers.urls_tested else " (this URL is untested)"))
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                part = Path(scratch, "layer")
                download(str(layer.url), part, self.progress)
                if layer is not layers.assessor:
                    with open_features(part, "lines" if layer is layers.streets else "polygons", layer.layer, address):
                        pass
                part.replace(path)
        except GroundlineError as error:
            if layer.optional and layer is not layers.parcels:
                self.say(f"The optional layer {layer.location} could not be fetched. {error.message}")
                return None
            mend = (
                f" You can also download it yourself, as {layer.file}, and load the folder that holds it."
                if layer.file
                else ""
            )
            raise type(error)(
                error.code, f"{error.message}{'' if layers.urls_tested else ' ' + UNTESTED}{mend}"
            ) from None
        return path


def download(url: str, target: Path, progress: OnProgress) -> None:
    """An ArcGIS layer, or else a plain file. Publishers keep those on other hosts, so redirects are followed."""
    if arcgis.is_layer(url):
        return arcgis.download_layer(url, target, progress)
    address, failures = url.partition("?")[0], 0
    for _ in range(_MOST_WAITS):
        try:
            if _download_file(url, target, progress):
                return None
        except (httpx.InvalidURL, httpx.TooManyRedirects, httpx.UnsupportedProtocol) as error:
            raise InputError("bad_url", f"{address} cannot be fetched ({error}). Check the URL.") from None
        except httpx.HTTPError as error:
            status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
            if status is not None and status not in arcgis.PASSING:
                raise InputError("bad_url", f"{address} answered with status {status}. Check the URL.") from None
            if (failures := failures + 1) == _ATTEMPTS:
                why = f"status {status}" if status else type(error).__name__
                raise GroundlineError(
                    "feed_unavailable", f"{address} failed {_ATTEMPTS} times, last with {why}. Try again later."
                ) from None
        sleep(_WAIT_SECONDS)
    raise GroundlineError("feed_unavailable", f"{address} is still preparing its file. Try again later.")


def _download_file(url: str, target: Path, progress: OnProgress) -> bool:
    """False while the publisher is still preparing the file."""
    timeout = httpx.Timeout(120, connect=10)
    with httpx.stream("GET", url, timeout=timeout, follow_redirects=True) as response, target.open("wb") as file:
        response.raise_for_status()
        length = response.headers.get("Content-Length", "")
        total = math.ceil(int(length) / _MEGABYTE) if length.isdecimal() else None
        for block in response.iter_bytes(_MEGABYTE):
            file.write(block)
            progress("downloading megabytes", math.ceil(response.num_bytes_downloaded / _MEGABYTE), total)
            if file.tell() > limits.FILE_BYTES:
                raise InputError(
                    "bad_url", f"The download is larger than the limit of {limits.FILE_BYTES // 2**30} GB."
                )
    return response.status_code != 202 and not _is_a_status(target)


def _is_a_status(path: Path) -> bool:
    try:
        return path.stat().st_size < 2000 and json.loads(path.read_bytes())["status"].lower() in _PREPARING
    except (ValueError, LookupError, TypeError, AttributeError):
        return False
