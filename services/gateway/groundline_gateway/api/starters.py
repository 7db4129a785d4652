"""What an empty installation can load with no file of the user's."""

from typing import Any

from groundline_contracts.base import Contract
from groundline_contracts.ingest import IngestRequest
from groundline_contracts.reports import request_of
from groundline_gateway.serving.routing import Parameters, Route
from groundline_jurisdictions.demo_data.businesses import demo_market_loads
from groundline_jurisdictions.demo_data.sales import demo_sales_load


class Starter(Contract, frozen=True, kw_only=True):
    jurisdiction: str
    title: str
    about: str
    # Bodies to send to `POST /v1/ingests`, in order.
    loads: tuple[dict[str, Any], ...]


def _starter(bundle: str, title: str, about: str, *more: IngestRequest) -> Starter:
    loads = (IngestRequest(request_id=bundle, format="folder", name=bundle), *more)
    return Starter(jurisdiction=bundle, title=title, about=about, loads=tuple(map(request_of, loads)))


def _starters(*_: object) -> list[Starter]:
    invented = "An invented neighbourhood under Richmond's real rules, with invented sales and businesses."
    real = "A real city. Its layers are downloaded from the city's own site, which takes a few minutes."
    return [
        _starter("demo", "the demo", invented, demo_sales_load("demo"), *demo_market_loads("demo")),
        _starter("alexandria-va", "Alexandria, Virginia", real),
    ]


ROUTES = (Route("GET", "/v1/starters", "List what can be loaded without a file", Parameters, list[Starter], _starters),)
