"""Publish added fields and messages: `python -m tests.compatibility.record`.

What a release stored lies in `v1/`. That release wrote it, and nothing here writes it again.
"""

import hashlib
import json
from pathlib import Path

from groundline_runtime.storage.database import migration_scripts
from tests import ROOT
from tests.compatibility.schemas import current_schemas

SCHEMAS = ROOT / "docs/schemas.json"
RECORDED = Path(__file__).parent / "v1"


def migration_hashes():
    return {name: hashlib.sha256(script.encode()).hexdigest() for name, script in migration_scripts().items()}


if __name__ == "__main__":
    SCHEMAS.write_text(json.dumps(current_schemas(), indent=1) + "\n")
