"""Reading the index of stored reports. Only the report service writes it."""

from groundline_contracts.errors import InputError
from groundline_runtime.storage.database import Pool
from groundline_runtime.storage.objects import ObjectStore


def artifacts_of(pool: Pool, report: str) -> dict[str, str]:
    """The hash of each stored rendering by file extension, the report's own JSON included."""
    ObjectStore.key(report)
    with pool.connection() as connection:
        query = "SELECT extension, sha256 FROM report_artifacts WHERE report = %s ORDER BY extension"
        artifacts: dict[str, str] = dict(connection.execute(query, [report]).fetchall())
    if not artifacts:
        raise InputError("unknown_report", f"No report has the hash {report}. Check the hash and GROUNDLINE_HOME.")
    return artifacts


def stored_reports(pool: Pool) -> list[str]:
    """The hash of every report, oldest first. Kept for programs written against release 0.1.0."""
    with pool.connection() as connection:
        return [sha256 for (sha256,) in connection.execute("SELECT sha256 FROM reports ORDER BY published_at, sha256")]
