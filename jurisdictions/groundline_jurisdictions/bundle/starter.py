"""The files that a new bundle begins with."""

import json
from pathlib import Path

from groundline_jurisdictions.bundle.schema import FILES, SCHEMA_FILE

_EXAMPLE = Path(__file__).with_name("example")


def starter_files(id: str, name: str) -> dict[str, str]:
    """Each names its schema, so that an editor can complete and check it."""
    files = {
        file: f"# yaml-language-server: $schema={SCHEMA_FILE.name}#/$defs/{file}\n{(_EXAMPLE / file).read_text('utf-8')}"
        for file in FILES
    }
    files["jurisdiction.yaml"] = (
        files["jurisdiction.yaml"].replace("<id>", id).replace("<name>", json.dumps(name, ensure_ascii=False))
    )
    return files | {SCHEMA_FILE.name: SCHEMA_FILE.read_text("utf-8")}
