"""A hint in the command line's words."""

from collections.abc import Sequence

from groundline_contracts.hints import Hint


def with_hints(text: str, hints: Sequence[Hint]) -> str:
    """The text, and then the options or commands that would settle it."""
    if not hints:
        return text
    return f"{text.removesuffix('.')}. To settle it: {', '.join(map(_option, hints))}"


def _option(hint: Hint) -> str:
    if hint.action == "load":
        return f"`groundline ingest {hint.name}`"
    return f"--{hint.action} {hint.name}={'|'.join(hint.options) or 'VALUE'}"
