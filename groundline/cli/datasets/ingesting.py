"""Send local files to the ingest service, and show what it made of them."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from groundline.cli.hints import each_with_hints
from groundline.stack.client import StackClient, connect, new_request_id
from groundline.terminal import print_json, printable, say, table
from groundline_contracts.base import Scalar
from groundline_contracts.ingest import DatasetPublished, IngestRequest


def ingest(
    client: StackClient, format: str, name: str, files: Mapping[str, Path], options: Mapping[str, Scalar] | None = None
) -> DatasetPublished:
    uploads = {role: client.upload(path) for role, path in files.items()}
    request = IngestRequest(
        request_id=new_request_id(), format=format, name=name, files=uploads, options=dict(options or {})
    )
    return client.run(request, DatasetPublished)


def ingest_and_show(
    format: str, name: str, files: Mapping[str, Path], options: Mapping[str, Scalar], as_json: bool
) -> dict[str, Any]:
    """Returns the load's details, of which a command may have more to say."""
    with connect("ingest") as client:
        published = ingest(client, format, name, files, options)
    show_dataset(published, as_json)
    return published.details


def show_dataset(published: DatasetPublished, as_json: bool) -> None:
    warnings = each_with_hints(published.warnings, published.hints)
    for warning in warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
    if as_json:
        print_json(msgspec.structs.asdict(published) | {"warnings": warnings})
        return
    counts = [(key.replace("_", " "), f"{n:,}") for key, n in published.details.items() if type(n) is int]
    say(f"Loaded {published.kind} {published.name}", *table([*counts, ("sha256", published.sha256)]))
    if old := published.replaced:
        difference = f"{published.rows - old.rows:+,}" if published.rows != old.rows else "as many"
        say(
            f"Replaced edition {old.sha256[:12]}: {old.rows:,} rows then, {published.rows:,} now ({difference}).",
            f"`groundline dataset revert {published.kind} {published.name}` puts it back.",
        )
    if found := published.details.get("file"):
        say("Read as: " + ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in found.items()))
    for layer in published.details.get("layers", ()):
        say("", *_accounted(layer))


def _accounted(layer: Mapping[str, Any]) -> list[str]:
    """What became of each of a map layer's rows."""
    rows = [(f"{layer['kept']:,}", "kept")]
    for outcome, label in {"merged": "merged", "set_aside": "set aside", "repaired": "of the above, repaired"}.items():
        for why in layer["reasons"].get(outcome, ()):
            examples = ", ".join(map(str, why["rows"][:3])) + (", ..." if why["count"] > 3 else "")
            rows.append((f"{why['count']:,}", f"{label}: {why['reason']} (row {examples})"))
    read_as = ", ".join(filter(None, [layer["format"], layer["crs"]]))
    columns = ", ".join(f"{field} = {column}" for field, column in layer["columns"].items())
    heading = f"{layer['role']}: {layer['name']} ({read_as}), {layer['rows']:,} rows"
    return [heading, *([f"  columns: {columns}"] if columns else []), *table(rows)]
