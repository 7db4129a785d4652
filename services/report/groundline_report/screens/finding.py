"""The finished screen that a query means."""

from typing import NamedTuple

from groundline_contracts.errors import InputError
from groundline_report.screens.results import statuses
from groundline_runtime.stores import Stores

_FIELDS = "s.id, s.dataset_id, s.report, s.columns FROM screens s"
_BY_REPORT = f"SELECT {_FIELDS} WHERE report = %s ORDER BY id DESC LIMIT 1"
# A screen of joined lots is never the one that a jurisdiction's name means.
_BY_NAME = f"""
SELECT {_FIELDS} JOIN datasets d ON d.id = dataset_id JOIN dataset_names n USING (sha256)
WHERE n.name = %s AND report IS NOT NULL AND 'lots' <> ALL (columns) ORDER BY plain DESC, finished_at DESC LIMIT 1"""
_PINS = "SELECT pins FROM screens s JOIN jobs USING (job_id) WHERE s.id = %s"


class Screen(NamedTuple):
    id: int
    dataset_id: int
    report: str
    columns: list[str]

    @property
    def joins_lots(self) -> bool:
        return "lots" in self.columns


def loaded_since(stores: Stores, screen: Screen, jurisdiction: str) -> list[str]:
    """The rents and sales, by "kind/name", that a screen made now would read and this one did not."""
    with stores.pool.connection() as connection:
        pins = next((pins for (pins,) in connection.execute(_PINS, [screen.id])), None)
    current = stores.datasets.names()
    wanted = (name for name in current if name.startswith("rents/") or name == f"sales/{jurisdiction}")
    return [name for name in wanted if pins and pins.get(name) != current[name]]


def find_screen(stores: Stores, name: str) -> Screen:
    for status in statuses(stores, name, None, 1):
        if not status.sha256:
            raise InputError("screen_not_done", f"That screen is {status.status}, so it has no results.")
        name = status.sha256
    with stores.pool.connection() as connection:
        for query, key in ((_BY_REPORT, name), (_BY_NAME, f"jurisdiction/{name}")):
            for row in connection.execute(query, [key]):
                return Screen(*row)
    message = f"No finished screen goes by {name!r}. Give a report's hash, a job id, or a jurisdiction whose "
    raise InputError("unknown_screen", message + "current data has been through `groundline screen`.")
