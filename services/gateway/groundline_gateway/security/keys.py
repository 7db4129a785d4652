"""API keys in the database. A token is 256 random bits, so a plain hash of it cannot be searched."""

import re
import secrets
from typing import Any

from groundline_contracts.api import IssuedKey, Key, NewKey
from groundline_contracts.base import sha256
from groundline_contracts.errors import InputError
from groundline_runtime.storage.database import Pool

_TOKEN = re.compile(r"gl_[0-9a-f]{12}_[0-9a-f]{64}")
_COLUMNS = "key_id, name, scope, rate, to_json(created_at), to_json(revoked_at)"


def _key(row: tuple[Any, ...]) -> Key:
    return Key(**dict(zip(Key.__struct_fields__, row, strict=True)))


def issue_key(pool: Pool, wanted: NewKey) -> IssuedKey:
    key_id = secrets.token_hex(6)
    token = f"gl_{key_id}_{secrets.token_hex(32)}"
    insert = (
        f"INSERT INTO api_keys (key_id, sha256, name, scope, rate) VALUES (%s, %s, %s, %s, %s) RETURNING {_COLUMNS}"
    )
    with pool.connection() as connection:
        (row,) = connection.execute(insert, [key_id, sha256(token.encode()), wanted.name, wanted.scope, wanted.rate])
    return IssuedKey(key=_key(row), token=token)


def find_key(pool: Pool, token: str) -> Key | None:
    """Read afresh for each request, so that a revocation holds at once on every gateway."""
    if not _TOKEN.fullmatch(token):
        return None
    query = f"SELECT {_COLUMNS} FROM api_keys WHERE sha256 = %s AND revoked_at IS NULL"
    with pool.connection() as connection:
        row = connection.execute(query, [sha256(token.encode())]).fetchone()
    return _key(row) if row else None


def list_keys(pool: Pool, after: str = "", limit: int | None = None) -> list[Key]:
    query = f"SELECT {_COLUMNS} FROM api_keys WHERE key_id > %s ORDER BY key_id LIMIT %s"
    with pool.connection() as connection:
        return [_key(row) for row in connection.execute(query, [after, limit])]


def revoke_key(pool: Pool, key_id: str) -> Key:
    update = f"UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE key_id = %s RETURNING {_COLUMNS}"
    with pool.connection() as connection:
        row = connection.execute(update, [key_id]).fetchone() if key_id.isalnum() else None
    if row is None:
        raise InputError("unknown_key", "No key has that id. `groundline key list` shows each key's id.")
    return _key(row)
