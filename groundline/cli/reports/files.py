"""Copy a stored report's files to a local folder."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from groundline.stack.client import StackClient
from groundline_contracts.base import decode
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.renderings import RENDERINGS, Rendering, RenderReport
from groundline_contracts.reports import StudyReport, file_name

_RENDER_SECONDS = 120


def save_report(client: StackClient, published: ReportPublished, folder: Path | None) -> dict[str, Path]:
    """A folder gets every rendering. With none, the files already made go to one in the home, named after the hash."""
    if folder:
        return export_report(client, published.sha256, published.kind, published.artifacts, folder)
    return _copy(client, published.artifacts, client.home.root / "reports" / published.sha256[:16])


def export_report(
    client: StackClient, sha256: str, kind: str, made: Mapping[str, str], folder: Path
) -> dict[str, Path]:
    artifacts = dict(made)
    for extension in RENDERINGS.get(kind, ()):
        if extension not in artifacts:
            query = RenderReport(sha256=sha256, extension=extension)
            artifacts[extension] = client.ask(query, Rendering, _RENDER_SECONDS).sha256
    files = _copy(client, artifacts, folder)
    if kind == "study":
        _name_for_the_address(files)
    return files


def _name_for_the_address(files: Mapping[str, Path]) -> None:
    """Programs rely on `report.pdf`. The files that are passed on to people also go by the lot's address."""
    site = decode(files["json"].read_bytes(), StudyReport).site
    for extension in ("pdf", "xlsx") if site.address else ():
        named = files[extension].with_name(file_name(f"{site.address} {site.jurisdiction_name}", extension))
        shutil.copyfile(files[extension], named)


def _copy(client: StackClient, artifacts: Mapping[str, str], folder: Path) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    files = {extension: folder / f"report.{extension}" for extension in artifacts}
    for extension, path in files.items():
        client.stores.objects.get_file(artifacts[extension], path)
    return files
