import pytest

from groundline_jurisdictions.shipped import bundle_folder
from tests.support.screens import load_bundle, load_feed


@pytest.fixture(scope="session")
def paradise_lots(data):
    return load_feed([data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel"])


@pytest.fixture(scope="session")
def demo_lots():
    return load_bundle(bundle_folder("demo"))


@pytest.fixture(scope="session")
def cambridge_lots(data):
    return load_bundle(bundle_folder("cambridge-ma"), data / "cambridge_ma")
