"""Moving a name from one dataset to another, and keeping the trail."""

from itertools import groupby

import msgspec

from groundline_contracts.base import decode
from groundline_contracts.datasets import Dataset
from groundline_contracts.editions import Edition, NamedEditions, Reverted
from groundline_contracts.errors import InputError, Question, did_you_mean
from groundline_ingest.loading.source import Bounds
from groundline_runtime.storage.database import Connection

_EDITIONS = """
SELECT e.name, e.sha256, row_count, description, to_json(loaded_at), e.sha256 = n.sha256
FROM dataset_editions e JOIN dataset_names n USING (name) JOIN datasets d ON d.sha256 = e.sha256
WHERE kind = coalesce(%s, kind) AND split_part(e.name, '/', 2) = coalesce(%s, split_part(e.name, '/', 2))
ORDER BY e.name, loaded_at DESC"""
_POINT = """
INSERT INTO dataset_names (name, sha256) VALUES (%s, %s)
ON CONFLICT (name) DO UPDATE SET sha256 = excluded.sha256, updated_at = now()"""
_RECORD = """
INSERT INTO dataset_editions (name, sha256, replaced, bounds, loaded_at) VALUES (%s, %s, %s, %s, clock_timestamp())
ON CONFLICT (name, sha256) DO UPDATE SET
    replaced = coalesce(excluded.replaced, dataset_editions.replaced), loaded_at = excluded.loaded_at,
    bounds = excluded.bounds"""
_REPLACED = "SELECT replaced FROM dataset_editions WHERE name = %s AND sha256 = %s"


def editions(connection: Connection, kind: str | None = None, name: str | None = None) -> list[NamedEditions]:
    found = []
    for full_name, rows in groupby(connection.execute(_EDITIONS, [kind, name]).fetchall(), key=lambda row: row[0]):
        each = tuple(
            Edition(sha256=digest, rows=count, source=decode(about, Dataset).source, loaded_at=at, current=current)
            for _, digest, count, about, at, current in rows
        )
        its_kind, _, its_name = full_name.partition("/")
        found.append(NamedEditions(kind=its_kind, name=its_name, editions=each))
    return found


def _locked_editions(connection: Connection, kind: str, name: str) -> list[Edition]:
    """Loads and reverts of one name take turns, so that each knows what it replaces."""
    connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"{kind}/{name}"])
    return [edition for named in editions(connection, kind, name) for edition in named.editions]


def move_name(connection: Connection, kind: str, name: str, digest: str, bounds: Bounds | None) -> Edition | None:
    """Within the caller's transaction. Returns the edition that was replaced, unless it is the same one."""
    others = (e for e in _locked_editions(connection, kind, name) if e.current and e.sha256 != digest)
    replaced = next(others, None)
    connection.execute(_POINT, [f"{kind}/{name}", digest])
    connection.execute(_RECORD, [f"{kind}/{name}", digest, replaced and replaced.sha256, bounds and list(bounds)])
    return replaced and msgspec.structs.replace(replaced, current=False)


def revert(connection: Connection, kind: str, name: str, to: str | None) -> Reverted:
    with connection.transaction():
        known = _locked_editions(connection, kind, name)
        current = next((edition for edition in known if edition.current), None)
        if current is None:
            raise _unknown(connection, kind, name)
        wanted = to or connection.execute(_REPLACED, [f"{kind}/{name}", current.sha256]).fetchall()[0][0]
        matches = [edition for edition in known if wanted and edition.sha256.startswith(wanted)]
        if len(matches) != 1:
            others = [edition.sha256[:12] for edition in known if not edition.current]
            cause = f"no single edition that begins {to}" if to else "no earlier edition to go back to"
            question = Question.of("to", others) if others else None
            raise InputError("no_such_edition", f"The {kind} dataset {name!r} has {cause}.", question)
        [target] = matches
        connection.execute(_POINT, [f"{kind}/{name}", target.sha256])
    replaced = msgspec.structs.replace(current, current=current is target)
    return Reverted(kind=kind, name=name, sha256=target.sha256, rows=target.rows, replaced=replaced)


def _unknown(connection: Connection, kind: str, name: str) -> InputError:
    hint = did_you_mean(f"{kind} {name}", [f"{named.kind} {named.name}" for named in editions(connection)])
    return InputError("unknown_dataset", f"No {kind} dataset is named {name!r}.{hint}")
