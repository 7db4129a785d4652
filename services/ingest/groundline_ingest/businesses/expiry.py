"""A register keeps a licence's last status for ever, so its expiry date must end it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.businesses import Status
from groundline_contracts.hints import Hinted, to_give
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.dates import readings_of

Days = NDArray[np.datetime64]

_YEAR = np.timedelta64(365, "D")
# Renewals are often late, and entered later.
_GRACE = np.timedelta64(183, "D")
# With only expiry dates to go by, the file is taken to be older than the latest of them by one long term.
_LONG_TERM = 3 * _YEAR
# Databases write dates outside these for "none" and "never".
_EARLIEST, _LATEST = np.datetime64("1970-01-02"), np.datetime64("2098-01-01")
_STAND_IN_YEAR = re.compile(r"\b(0001|1753|1899|[2-9]999)\b|^9{6,}")
_OLD = 2 * _YEAR
_MANY = 0.3


def has_passed(date_closed: str) -> bool:
    """A closing date that cannot be read still says that the business closed, unless it is a stand-in."""
    if days := [np.datetime64(day) for day in readings_of(date_closed).values()]:
        return bool(_EARLIEST < min(days) <= np.datetime64("today"))
    return bool(re.search("[1-9]", date_closed)) and not _STAND_IN_YEAR.search(date_closed)


def _days(column: Column) -> Days:
    days: Days = column.cast(pa.date32()).to_numpy(zero_copy_only=False).astype("datetime64[D]")
    return np.where((days > _EARLIEST) & (days < _LATEST), days, np.datetime64("NaT"))


def _newest(days: Days) -> np.datetime64 | None:
    """A mistyped year, far past all but a few other dates, does not count."""
    known = np.sort(days[~np.isnat(days)])
    if len(known) >= 20:
        known = known[known <= known[-2 - len(known) // 200] + _YEAR]
    return known[-1] if len(known) else None


def end_expired(records: dict[str, Column], collected: str | None, warnings: list[str]) -> Column:
    """The records' statuses, with those whose licence ran out long before the file was made set to inactive."""
    expires = _days(records["expires"])
    if np.isnat(expires).all():
        # Whether it is the last renewal or the next, a licence has ended one long term later.
        expires = _days(records["renewed"]) + _LONG_TERM
    last_expiry = _newest(expires)
    if last_expiry is None:
        return records["status"]
    written = _newest(np.concatenate([_days(records["issued"]), _days(records["collected"])]))
    now = np.datetime64("today")
    judged = min(now, last_expiry - _LONG_TERM if written is None else written)
    today = np.datetime64(collected) if collected else judged
    if not collected and last_expiry < now - _OLD:
        said = f"Every licence in the file had run out by {last_expiry}. Those counted were in force on {today}."
        warnings.append(Hinted(said, to_give("collected")))
    standing = pc.is_in(records["status"], pa.array([Status.OPEN, Status.UNKNOWN, Status.TEMPORARILY_CLOSED]))
    # Where many rows have no end, and none has one to come, the dates are those on which businesses closed.
    are_closings = written is not None and last_expiry <= written and np.isnat(expires).mean() >= _MANY
    expired = np.asarray(standing) & (expires <= today if are_closings else expires < today - _GRACE)
    if expired.any():
        why = "they had ended by" if are_closings else "their licences expired over six months before"
        said = f"Taken as inactive, since {why} {today}: {expired.sum():,} rows."
        if not collected:
            said = Hinted(f"{said} That day is judged from the file's own dates.", to_give("collected"))
        warnings.append(said)
    return pc.if_else(expired, Status.INACTIVE.value, records["status"])
