"""Files on their way in, and the immutable datasets that they become."""

from groundline_contracts.base import Contract, Line, Sha256


class SourceFile(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A file already in the object store (`sha256`), or a small one carried in the request (`text`).

    `name` serves for its extension and for messages. It is never opened as a path.
    """

    name: Line
    sha256: Sha256 | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        if (self.sha256 is None) == (self.text is None):
            raise ValueError("give either `sha256` or `text`")


class Dataset(Contract, frozen=True, kw_only=True):
    """What a report needs to say about a dataset. `collected` comes from the source or the user, never a clock."""

    kind: str
    sha256: str
    source: str
    collected: str | None = None
    invented: bool = False
