"""Copy a stored report's files to a local folder."""

from pathlib import Path

from groundline.stack_client import StackClient
from groundline_contracts.jobs import ReportPublished


def save_report(client: StackClient, published: ReportPublished, folder: Path | None) -> dict[str, Path]:
    """With no folder, the files go to one in the home that is named after the report's hash."""
    folder = folder or client.home.root / "reports" / published.sha256[:16]
    folder.mkdir(parents=True, exist_ok=True)
    files = {extension: folder / f"report.{extension}" for extension in published.artifacts}
    for extension, path in files.items():
        path.write_bytes(client.stores.objects.get(published.artifacts[extension]))
    return files
