"""Which processes belong to a home."""

from pathlib import Path


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def family(pid):
    """A process and all its descendants, PostgreSQL's backends among them."""
    try:
        children = [int(c) for file in Path(f"/proc/{pid}").glob("task/*/children") for c in file.read_text().split()]
    except OSError:
        return []
    return [pid, *(descendant for child in children for descendant in family(child))]
