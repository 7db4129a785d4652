"""Write `.env` beside docker-compose.yml, with a random value for each secret that it requires and `.env` lacks."""

import os
import re
import secrets
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main(path: Path) -> None:
    required = set(re.findall(r"\$\{(\w+):\?", (ROOT / "docker-compose.yml").read_text()))
    text = path.read_text() if path.exists() else ""
    missing = sorted(required - set(re.findall(r"^(\w+)=", text, re.MULTILINE)))
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "w") as file:
        file.write("\n" if text and not text.endswith("\n") else "")
        file.writelines(f"{name}={secrets.token_hex(20)}\n" for name in missing)
    print(f"Added {len(missing)} secrets to {path}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / ".env")
