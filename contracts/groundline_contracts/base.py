"""The base of every contract, and the one way to turn contracts into bytes and back."""

import hashlib
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgspec

T = TypeVar("T")

Scalar = bool | int | float | str
Sha256 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Name = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}\Z")]
Line = Annotated[str, msgspec.Meta(min_length=1, max_length=256, pattern=r"^[^\x00-\x1f]*\Z")]


class Contract(msgspec.Struct, frozen=True, kw_only=True):
    """Within v1 a contract changes only by gaining defaulted fields, so readers skip fields they do not know."""


_CANONICAL = msgspec.json.Encoder(order="deterministic")


def encode(document: object) -> bytes:
    """Canonical JSON: UTF-8, no spaces, mapping keys sorted, fields in declared order."""
    return _CANONICAL.encode(document)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, strict=True)


def decode(data: bytes, kind: type[T]) -> T:
    """Decode strictly: `"7"` is not 7. Raises `msgspec.DecodeError`."""
    return cast(T, _decoder(cast(Any, kind)).decode(data))


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
