"""Remove a dataset, a report or a conversation that a user names."""

from collections.abc import Sequence

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import GroundlineError, InputError, did_you_mean
from groundline_contracts.ingest import IngestRequest
from groundline_contracts.removal import NamedReport, Removal, RemoveConversation, RemoveDataset, RemoveReport
from groundline_runtime.forgetting.erasure import JOBS, Erasure, Overtaken, erase
from groundline_runtime.stores import Stores

_MADE_FROM = f"SELECT DISTINCT sha256, title FROM {JOBS} JOIN reports ON sha256 = made WHERE reads && %s ORDER BY 2, 1"
# A job indexes its report a moment before it ends, and until then nothing says which job that is.
_BEING_PUBLISHED = f"""
SELECT job_id FROM {JOBS}, reports WHERE sha256 = %s AND in_hand AND subject = %s || kind
    AND (made = sha256 OR (made IS NULL AND accepted_at <= coalesce(republished_at, published_at)))"""
_IN_HAND = f"""
SELECT job_id, finished_at FROM {JOBS} WHERE in_hand AND (reads && %s OR made = ANY(%s))
ORDER BY finished_at NULLS FIRST LIMIT 1"""
_FAILED_LOADS = f"SELECT job_id, command FROM {JOBS} WHERE subject = %s AND status = 'failed' AND NOT in_hand"


def remove_dataset(stores: Stores, request: RemoveDataset) -> Removal:
    """With the files that it was loaded from. An edition that another name shares stays, under that name."""
    name = f"{request.kind}/{request.name}"

    def remove(erasure: Erasure) -> None:
        editions = _editions(erasure, request)
        going = _unshared(erasure, name, editions) + erasure.nameless_datasets()
        erasure.remove_dataset_rows(going)
        erasure.hold_ledger()
        if _unshared(erasure, name, _editions(erasure, request)) + erasure.nameless_datasets() != going:
            raise Overtaken
        _refuse_if_in_use(erasure, going)
        made_from = [NamedReport(sha256=digest, title=title) for digest, title in erasure.rows(_MADE_FROM, going)]
        if request.with_reports:
            erasure.remove_reports([report.sha256 for report in made_from])
        else:
            erasure.not_recomputable = made_from
        erasure.connection.execute("DELETE FROM dataset_names WHERE name = %s AND sha256 = ANY(%s)", [name, editions])
        erasure.connection.execute(
            "DELETE FROM dataset_editions WHERE name = %s AND sha256 = ANY(%s)", [name, editions]
        )
        erasure.remove_datasets(going)
        erasure.remove_jobs(_failed_loads(erasure, request.name))

    return erase(stores, request.confirm, remove)


def _editions(erasure: Erasure, request: RemoveDataset) -> list[str]:
    """The hashes of the editions that the request names."""
    name = f"{request.kind}/{request.name}"
    called = f"{request.kind} dataset {request.name!r}"
    current = erasure.column("SELECT sha256 FROM dataset_names WHERE name = %s", name)
    if not current and not request.edition and _failed_loads(erasure, request.name):
        return []
    if not current:
        known = [other.replace("/", " ") for other in erasure.column("SELECT name FROM dataset_names")]
        hint = did_you_mean(name.replace("/", " "), known) or " `groundline dataset list` shows what is loaded."
        raise InputError("unknown_dataset", f"There is no {called}.{hint}")
    editions = sorted({*current, *erasure.column("SELECT sha256 FROM dataset_editions WHERE name = %s", name)})
    if not request.edition:
        return editions
    chosen = [digest for digest in editions if digest.startswith(request.edition)]
    if len(chosen) != 1:
        mend = "`groundline dataset list` shows them."
        raise InputError("unknown_edition", f"No single edition of the {called} begins {request.edition}. {mend}")
    if chosen == current and len(editions) > 1:
        mend = "Put another back first, with `groundline dataset revert`."
        raise InputError("current_edition", f"That is the edition of the {called} that is in use. {mend}")
    return chosen


def _unshared(erasure: Erasure, name: str, editions: Sequence[str]) -> list[str]:
    others = (
        "SELECT sha256 FROM dataset_editions WHERE name <> %s UNION SELECT sha256 FROM dataset_names WHERE name <> %s"
    )
    shared = set(erasure.column(others, name, name))
    return [digest for digest in editions if digest not in shared]


def _failed_loads(erasure: Erasure, name: str) -> list[str]:
    """A load that was refused or cancelled made no edition, yet its file was stored."""
    loads = erasure.rows(_FAILED_LOADS, subjects.CMD_INGEST)
    return [job_id for job_id, command in loads if decode(command, IngestRequest).name == name]


def _refuse_if_in_use(erasure: Erasure, datasets: Sequence[str]) -> None:
    for job_id, finished_at in erasure.rows(_IN_HAND, datasets, datasets):
        if finished_at:
            raise Overtaken  # its outcome is about to be published
        mend = f"Wait for it, or stop it with `groundline job cancel {job_id}`."
        raise GroundlineError("in_use", f"A running job needs it, so nothing was removed. {mend}")


def remove_report(stores: Stores, request: RemoveReport) -> Removal:
    """With its files, its checklists, and the jobs that made it."""

    def remove(erasure: Erasure) -> None:
        erasure.remove_report_rows([request.sha256])
        erasure.hold_reports()
        erasure.hold_ledger()
        if erasure.rows(_BEING_PUBLISHED, request.sha256, subjects.PREFIX + "cmd."):
            raise Overtaken
        erasure.remove_reports([request.sha256])
        if not erasure.reports:
            raise InputError("unknown_report", f"No report has the hash {request.sha256}.")

    return erase(stores, request.confirm, remove)


def remove_conversation(stores: Stores, request: RemoveConversation) -> Removal:
    """Its questions and answers. The studies that it ran are reports of their own."""

    def remove(erasure: Erasure) -> None:
        delete = "DELETE FROM conversation_turns WHERE conversation_id = %s AND client = coalesce(%s, client) RETURNING client"
        erasure.conversations = len(set(erasure.column(delete, request.conversation_id, request.client)))
        if not erasure.conversations:
            raise InputError("unknown_conversation", f"There is no conversation named {request.conversation_id!r}.")

    return erase(stores, request.confirm, remove)
