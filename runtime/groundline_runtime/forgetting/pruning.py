"""Remove what nothing names and, under a retention period, what is older than it and not needed by anything kept."""

from datetime import datetime, timedelta

from psycopg import sql

from groundline_contracts.removal import Prune, Removal
from groundline_runtime.forgetting.erasure import JOBS, Erasure, Overtaken, erase
from groundline_runtime.stores import Stores

# An upload is named by nothing until its load is requested.
_UPLOADS_KEPT = timedelta(days=1)

# The newest plain screen of a jurisdiction in use colours its map and answers its queries.
_OLD_REPORTS = f"""
SELECT sha256 FROM reports WHERE coalesce(republished_at, published_at) < %(before)s
EXCEPT SELECT made FROM {JOBS} WHERE in_hand OR finished_at >= %(before)s
EXCEPT (
    SELECT DISTINCT ON (dataset_id) report FROM screens
    JOIN datasets ON datasets.id = dataset_id JOIN dataset_names USING (sha256)
    WHERE plain AND report IS NOT NULL ORDER BY dataset_id, screens.id DESC)"""

# Such as a checklist or a project.
_HOLDERS_OF_REPORTS = """
SELECT conrelid::regclass::text, attname::text FROM pg_constraint
JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
WHERE confrelid = 'reports'::regclass AND conrelid <> 'report_artifacts'::regclass"""

_OLD_JOBS = f"""
SELECT job_id FROM {JOBS} WHERE finished_at < %s AND NOT in_hand
    AND NOT EXISTS (SELECT FROM reports WHERE sha256 = made) AND NOT EXISTS (SELECT FROM datasets WHERE sha256 = made)"""

# An edition ages from when its name last moved, so that a load can be reverted for the whole period.
_OLD_EDITIONS = f"""
SELECT e.sha256 FROM dataset_editions e JOIN dataset_names n USING (name) GROUP BY 1
HAVING max(n.updated_at) < %s AND NOT bool_or(e.sha256 = n.sha256)
EXCEPT SELECT unnest(reads) FROM {JOBS}
EXCEPT SELECT made FROM {JOBS} WHERE in_hand"""

_OLD_CONVERSATIONS = """
DELETE FROM conversation_turns WHERE (client, conversation_id) IN (
    SELECT client, conversation_id FROM conversation_turns GROUP BY 1, 2 HAVING max(asked_at) < %s)
RETURNING client, conversation_id"""


def prune(stores: Stores, request: Prune) -> Removal:
    days = stores.settings.retention_days if request.older_than_days is None else request.older_than_days
    stored = list(stores.objects.digests())

    def remove(erasure: Erasure) -> None:
        before = None if days is None else erasure.now - timedelta(days=days)
        if before:
            _remove_old_results(erasure, before)
        # Only now is it known which editions the kept reports and the running jobs read.
        going = _spare_datasets(erasure, before)
        erasure.remove_dataset_rows(going)
        erasure.hold_ledger()
        if _spare_datasets(erasure, before) != going:
            raise Overtaken
        erasure.remove_datasets(going)
        erasure.release_files(stored, erasure.now - _UPLOADS_KEPT)

    return erase(stores, request.confirm, remove)


def _remove_old_results(erasure: Erasure, before: datetime) -> None:
    # A job makes its report before it ends, so whatever was published during a running job's life may be its own.
    (running_since,) = erasure.column("SELECT min(accepted_at) FROM jobs WHERE finished_at IS NULL")
    published_before = min(before, running_since or before)
    reports = _old_reports(erasure, published_before)
    erasure.remove_report_rows(reports)
    erasure.hold_reports()
    if not set(reports) <= set(_old_reports(erasure, published_before)):
        raise Overtaken
    erasure.remove_reports(reports)
    erasure.remove_jobs(erasure.column(_OLD_JOBS, before))
    erasure.connection.execute("DELETE FROM dead_letters WHERE job_id IS NULL AND at < %s", [before])
    erasure.conversations = len(set(erasure.rows(_OLD_CONVERSATIONS, before)))


def _old_reports(erasure: Erasure, before: datetime) -> list[str]:
    old = {digest for (digest,) in erasure.connection.execute(_OLD_REPORTS, {"before": before})}
    for table, column in erasure.rows(_HOLDERS_OF_REPORTS):
        held = sql.SQL("SELECT {} FROM {}").format(sql.Identifier(column), sql.Identifier(table))
        old -= {digest for (digest,) in erasure.connection.execute(held)}
    return sorted(old)


def _spare_datasets(erasure: Erasure, before: datetime | None) -> list[str]:
    return sorted(erasure.nameless_datasets() + (erasure.column(_OLD_EDITIONS, before) if before else []))
