"""Copy a stored report's files to a local folder."""

from collections.abc import Mapping
from pathlib import Path

from groundline.stack.client import StackClient
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.renderings import RENDERINGS, Rendering, RenderReport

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
    return _copy(client, artifacts, folder)


def _copy(client: StackClient, artifacts: Mapping[str, str], folder: Path) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    files = {extension: folder / f"report.{extension}" for extension in artifacts}
    for extension, path in files.items():
        client.stores.objects.get_file(artifacts[extension], path)
    return files
