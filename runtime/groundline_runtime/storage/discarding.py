"""Deleting stored objects that nothing needs.

An object's key is its content, so a job may store again the very object that is being deleted. `object_writes` settles
that race: a writer marks the object's row before it uploads, and the deleter holds that row while it deletes.
"""

from collections.abc import Mapping
from datetime import datetime

from groundline_runtime.storage.database import Connection, Pool
from groundline_runtime.storage.objects import ObjectStore

# Bytes that hold JSON name an object by its hash.
_NEEDED = """
SELECT sha256 FROM report_artifacts
UNION SELECT sha256 FROM screen_chunks
UNION SELECT (regexp_matches(encode(document, 'escape'), '"([0-9a-f]{64})"', 'g'))[1] FROM (
    SELECT content FROM datasets
    UNION ALL SELECT command FROM jobs
    UNION ALL SELECT payload FROM job_messages WHERE pending
    UNION ALL SELECT payload FROM dead_letters
) AS documents (document)"""

_NOTE_WRITE = """
INSERT INTO object_writes (sha256, written_at) VALUES (%s, now())
ON CONFLICT (sha256) DO UPDATE SET written_at = now(), discarded = false"""

# An object that has been stored again since its last known use is someone else's now.
_DISCARD = """
INSERT INTO object_writes (sha256, written_at, discarded) VALUES (%s, '-infinity', true)
ON CONFLICT (sha256) DO UPDATE SET discarded = true WHERE object_writes.written_at <= %s"""

# What a running job has stored may be named nowhere yet.
_OLDEST_RUNNING = "SELECT least(min(accepted_at), now()) FROM jobs WHERE finished_at IS NULL"


def note_write(pool: Pool, digest: str) -> None:
    with pool.connection() as connection:
        connection.execute(_NOTE_WRITE, [digest])


def needed(connection: Connection) -> set[str]:
    return {digest for (digest,) in connection.execute(_NEEDED)}


def discarded(connection: Connection) -> set[str]:
    """Objects that wait to be deleted."""
    marked = {digest for (digest,) in connection.execute("SELECT sha256 FROM object_writes WHERE discarded")}
    return marked and marked - needed(connection)


def discard(connection: Connection, last_used: Mapping[str, datetime]) -> None:
    """Mark those that nothing needs. The mark commits with the removal, so a crash cannot make it forget them."""
    spare = last_used.keys() - needed(connection)
    with connection.cursor() as cursor:
        cursor.executemany(_DISCARD, [(digest, last_used[digest]) for digest in sorted(spare)])


def delete_discarded(pool: Pool, objects: ObjectStore) -> int:
    """Returns how many are left for a running job's sake."""
    with pool.connection() as connection:
        # In this order: a job that had ended by the first question has its results on record by the second.
        ((oldest_running,),) = connection.execute(_OLDEST_RUNNING)
        for digest in discarded(connection):
            with connection.transaction():
                take = "DELETE FROM object_writes WHERE sha256 = %s AND discarded AND written_at < %s"
                if connection.execute(take, [digest, oldest_running]).rowcount:
                    objects.delete(digest)
        return len(discarded(connection))
