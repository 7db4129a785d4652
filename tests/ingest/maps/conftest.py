import pytest

from tests.support.arcgis import FeatureServer, serving


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(FeatureServer()) as running:
        yield running
