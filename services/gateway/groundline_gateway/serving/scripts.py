"""Third-party scripts: pinned by version and hash, fetched with npm into the cache, and never shipped."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from groundline_contracts.errors import GroundlineError

_NPM_SECONDS = 300


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    # Of the tarball, in base 64, as npm's `integrity` gives it.
    sha512: str
    files: tuple[str, ...]

    @property
    def folder_name(self) -> str:
        return f"{self.name}-{self.version}"

    def folder(self, cache: Path) -> Path:
        return cache / "scripts" / self.folder_name

    def fetch(self, cache: Path) -> Path:
        """The folder that holds `files`. It appears whole or not at all."""
        folder = self.folder(cache)
        if folder.is_dir():
            return folder
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            draft = Path(scratch, "files")
            draft.mkdir()
            with tarfile.open(self._download(Path(scratch))) as archive:
                for name in self.files:
                    if member := archive.extractfile(f"package/{name}"):
                        (draft / Path(name).name).write_bytes(member.read())
            if not folder.is_dir():
                draft.rename(folder)
        return folder

    def _download(self, scratch: Path) -> Path:
        wanted = f"{self.name}@{self.version}"
        if not (npm := shutil.which("npm")):
            message = f"npm is needed to fetch {wanted}. Install Node.js and run this again; all but the map works without it."
            raise GroundlineError("no_npm", message)
        try:
            command = [npm, "pack", "--ignore-scripts", "--loglevel=error", wanted]
            subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=_NPM_SECONDS)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            cause = (error.stderr or b"it took too long").decode(errors="replace").strip()[:500]
            raise GroundlineError("fetch_failed", f"npm could not fetch {wanted}: {cause}") from None
        tarball = scratch / f"{self.folder_name}.tgz"
        if base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode() != self.sha512:
            raise GroundlineError(
                "fetch_failed", f"The {wanted} that npm fetched is not the pinned one: check its registry."
            )
        return tarball


MAPLIBRE = Package(
    "maplibre-gl",
    "6.22.0",
    "lJvy2ribYNUFdCkhbQd2O4vxIFXMidCwvmGb9t8YVoghX9OEjjr4aerE55heC0QbjkQ7Ajby2U7zjBj4jcxCNg==",
    ("dist/maplibre-gl.mjs", "dist/maplibre-gl-worker.mjs", "dist/maplibre-gl.css", "LICENSE.txt"),
)
