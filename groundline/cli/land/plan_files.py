"""The building plan that a command names."""

import re
from pathlib import Path

from groundline_contracts.plans import Plan


def read_plan(text: str) -> Plan | str:
    """A `.bldg` file, or else the name of a plan in the catalogue."""
    from groundline_ingest.ozfs.building import read_building

    path = Path(text).expanduser()
    return text if re.fullmatch(r"[a-z0-9-]+", text) and not path.is_file() else read_building(path)
