"""Print a constraints file that holds each direct dependency to its floor."""

import re
import tomllib

from tests import ROOT

if __name__ == "__main__":
    for requirement in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        name, floor = re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", requirement).groups()
        print(f"{name}=={floor}")
