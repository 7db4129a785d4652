"""A hint in the command line's words."""

from collections.abc import Iterable, Mapping, Sequence

from groundline_contracts.hints import Hint


def with_hints(text: str, hints: Sequence[Hint]) -> str:
    """The text, and then the options or commands that would settle it."""
    if not hints:
        return text
    return f"{text.removesuffix('.')}. To settle it: {', '.join(map(_option, hints))}"


def each_with_hints(texts: Iterable[str], hints: Mapping[str, Sequence[Hint]]) -> list[str]:
    return [with_hints(str(text), hints.get(text, ())) for text in texts]


def _option(hint: Hint) -> str:
    if hint.action == "load":
        return f"`groundline ingest {hint.name}`"
    if hint.action == "check":
        return f"`groundline {hint.name} check`"
    values = "|".join(hint.options) or "VALUE"
    if hint.action != "give":
        return f"--{hint.action} {hint.name}={values}"
    if hint.name.startswith("map."):
        return f"--map {hint.name.removeprefix('map.')}=COLUMN"
    return f"--{hint.name.replace('_', '-')} {values}"
