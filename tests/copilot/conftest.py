import os

import pytest

from groundline_contracts.copilot import AskQuery
from groundline_copilot.turn import take_turn
from tests.copilot.provider import mock_provider
from tests.copilot.town import BUSINESSES, load_town


@pytest.fixture(scope="session")
def town(stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copilot")
    load_town(stack, folder)
    (folder / "shops.csv").write_text(BUSINESSES)
    stack.run("ingest", "businesses", "copilot-shops", folder / "shops.csv")
    with stack.client() as client:
        yield client


@pytest.fixture
def ask(town):
    """Take a turn in this process, so that the test's environment names the model."""

    def take(text, **fields):
        about = (
            {}
            if fields.keys() & {"dataset", "conversation_id"}
            else {"jurisdiction": "copilot-town", "parcel_id": "A-17"}
        )
        return take_turn(AskQuery(text=text, **about | fields), town.stores)

    return take


@pytest.fixture
def no_model(monkeypatch):
    for name in [name for name in os.environ if name.startswith("GROUNDLINE_LLM_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def provider(no_model, monkeypatch):
    with mock_provider() as server:
        for name, value in {"BASE_URL": server.url, "MODEL": "mock", "API_KEY": "sk-mock"}.items():
            monkeypatch.setenv(f"GROUNDLINE_LLM_{name}", value)
        yield server
        assert not server.faults
