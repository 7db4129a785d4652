"""A backup is one zip file: every table from one snapshot of the database, and every stored object.

It needs no `pg_dump`, so it works against any PostgreSQL and any S3 store. The bus is left out: the ledger refills it.
"""

import os
import shutil
import tempfile
import zipfile
import zlib
from graphlib import TopologicalSorter
from pathlib import Path

import msgspec
from psycopg import DataError, IntegrityError, ProgrammingError, sql

from groundline_contracts import PLATFORM_VERSION
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.reports import MEDIA_TYPES
from groundline_runtime.forgetting.erasure import no_removals
from groundline_runtime.storage.database import Connection, connect_database, data_steps, migration_scripts
from groundline_runtime.storage.discarding import discarded
from groundline_runtime.stores import Stores

_FORMAT = 1
_BLOCK = 1 << 20


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct, kw_only=True):
    format: int
    platform_version: str
    migrations: list[str]
    tables: dict[str, Table]
    objects: int
    # Hashes that the object store lists or a report names, but whose bytes were missing or changed.
    damaged: list[str]


def back_up(stores: Stores, path: Path) -> Manifest:
    """Safe while the stack works. Objects are copied after the tables, so all that a row names is there."""
    with no_removals(stores.pool), tempfile.TemporaryDirectory(dir=path.parent, prefix=".groundline-") as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            with connect_database(stores.settings) as connection, connection.transaction():
                connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                migrations = [name for (name,) in connection.execute("SELECT name FROM migrations ORDER BY 1")]
                tables = {
                    name: _dump(connection, name, columns, archive) for name, columns in _tables(connection).items()
                }
                named = {digest for (digest,) in connection.execute("SELECT sha256 FROM report_artifacts")}
                removed = discarded(connection)
            digests = sorted(named.union(stores.objects.digests()) - removed)
            damaged = [digest for digest in digests if not _save(stores, digest, archive, Path(folder, "object"))]
            manifest = Manifest(
                format=_FORMAT,
                platform_version=PLATFORM_VERSION,
                migrations=migrations,
                tables=tables,
                objects=len(digests) - len(damaged),
                damaged=damaged,
            )
            archive.writestr("manifest.json", msgspec.json.format(msgspec.json.encode(manifest)))
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


def read_manifest(path: Path) -> Manifest:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError):
        raise InputError("bad_backup", f"{path} is not a whole backup: make one with `groundline backup`.") from None
    if manifest.format != _FORMAT or set(manifest.migrations) - set(migration_scripts()):
        message = f"{path} was made by a newer Groundline ({manifest.platform_version}): upgrade, and restore it then."
        raise InputError("newer_backup", message)
    return manifest


def restore(stores: Stores, path: Path) -> Manifest:
    """Into a stack that holds nothing. The tables load in one transaction, so a failure leaves them empty."""
    manifest = read_manifest(path)
    try:
        with (
            no_removals(stores.pool),
            zipfile.ZipFile(path) as archive,
            connect_database(stores.settings) as connection,
            connection.transaction(),
        ):
            tables = _tables(connection)
            _require_empty(connection, list(tables))
            if unknown := set(manifest.tables) - set(tables):
                raise KeyError(f"there is no table {min(unknown)}")
            for name in tables:
                if name in manifest.tables:
                    _load(connection, name, manifest.tables[name], archive)
            _load_objects(stores, archive, manifest, _media_types(connection))
            for sequence, table, column in connection.execute(_SEQUENCES).fetchall():
                restart = sql.SQL("SELECT setval(%s::oid::regclass, max({})) FROM {}")
                connection.execute(restart.format(sql.Identifier(column), sql.Identifier(table)), [sequence])
            for step in data_steps(manifest.migrations):
                connection.execute(step.encode())
            connection.execute(sql.SQL("ANALYZE {}").format(_names(list(tables))))
    except (zipfile.BadZipFile, zlib.error, KeyError, DataError, IntegrityError, ProgrammingError) as error:
        raise InputError("bad_backup", f"{path} is damaged, and was not restored: {error}") from None
    return manifest


def _tables(connection: Connection) -> dict[str, list[str]]:
    """Our tables and their stored columns, each table after those it refers to."""
    rows = connection.execute(_TABLES).fetchall()
    columns = {name: names for name, names, _ in rows}
    order = TopologicalSorter({name: set(parents) - {name} for name, _, parents in rows}).static_order()
    return {name: columns[name] for name in order}


def _names(names: list[str]) -> sql.Composable:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _dump(connection: Connection, name: str, columns: list[str], archive: zipfile.ZipFile) -> Table:
    statement = sql.SQL("COPY (SELECT {} FROM {}) TO STDOUT").format(_names(columns), sql.Identifier(name))
    with archive.open(f"tables/{name}.tsv", "w", force_zip64=True) as file, connection.cursor() as cursor:
        with cursor.copy(statement) as copy:
            for block in copy:
                file.write(block)
        return Table(columns, cursor.rowcount)


def _save(stores: Stores, digest: str, archive: zipfile.ZipFile, scratch: Path) -> bool:
    try:
        stores.objects.get_file(digest, scratch)
    except GroundlineError:
        return False
    archive.write(scratch, f"objects/{digest}")
    return True


def _require_empty(connection: Connection, tables: list[str]) -> None:
    # Writers wait until the restore ends; readers do not.
    connection.execute(sql.SQL("LOCK {} IN EXCLUSIVE MODE").format(_names(tables)))
    for name in tables:
        if connection.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(sql.Identifier(name))).rowcount:
            message = (
                f"This stack already holds data ({name}). Restore into a new GROUNDLINE_HOME, or an empty database."
            )
            raise InputError("not_empty", message)


def _media_types(connection: Connection) -> dict[str, str]:
    """Those of the reports and their pages, by hash. The store compresses what it knows to be one of them."""
    found = connection.execute("SELECT sha256, extension FROM report_artifacts WHERE extension IN ('json', 'html')")
    return {digest: MEDIA_TYPES[extension] for digest, extension in found}


def _load_objects(stores: Stores, archive: zipfile.ZipFile, manifest: Manifest, media_types: dict[str, str]) -> None:
    names = [name for name in archive.namelist() if name.startswith("objects/") and not name.endswith("/")]
    if len(names) != manifest.objects:
        raise zipfile.BadZipFile(f"it holds {len(names)} objects of {manifest.objects}")
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        scratch = Path(folder, "object")
        for name in names:
            with archive.open(name) as source, scratch.open("wb") as target:
                shutil.copyfileobj(source, target, _BLOCK)
            digest = name.removeprefix("objects/")
            if digest in media_types:
                stored = stores.objects.put(scratch.read_bytes(), media_types[digest])
            else:
                stored = stores.objects.put_file(scratch)
            if stored != digest:
                raise zipfile.BadZipFile(f"{name} does not match its hash")


def _load(connection: Connection, name: str, table: Table, archive: zipfile.ZipFile) -> None:
    """By column name, so that an older backup loads into a schema that has since gained columns."""
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(name), _names(table.columns))
    with archive.open(f"tables/{name}.tsv") as file, connection.cursor() as cursor:
        with cursor.copy(statement) as copy:
            while block := file.read(_BLOCK):
                copy.write(block)
        if cursor.rowcount != table.rows:
            raise zipfile.BadZipFile(f"{name} holds {cursor.rowcount} rows of {table.rows}")


_TABLES = """
SELECT relname::text,
    ARRAY(SELECT attname::text FROM pg_attribute
          WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum),
    ARRAY(SELECT p.relname::text FROM pg_constraint JOIN pg_class p ON p.oid = confrelid WHERE conrelid = c.oid)
FROM pg_class c
WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
  AND relname NOT IN ('migrations', 'object_writes')
  AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
ORDER BY 1"""

_SEQUENCES = """
SELECT s.oid, t.relname, attname FROM pg_class s
JOIN pg_depend ON objid = s.oid AND classid = 'pg_class'::regclass AND deptype IN ('a', 'i')
JOIN pg_class t ON t.oid = refobjid JOIN pg_attribute ON attrelid = t.oid AND attnum = refobjsubid
WHERE s.relkind = 'S' AND s.relnamespace = current_schema()::regnamespace"""
