import os
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The folder of real public data.
DATA = Path(os.environ.get("GROUNDLINE_TEST_DATA") or ROOT.parent / "shared/data")
