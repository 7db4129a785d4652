import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.containers import servers, why_not_containers
from tests.support.stack import Cli, stack_up

# Run in the background, pytest would pass an ignored SIGINT on to the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_report_header():
    reason = why_not_containers()
    return f"servers: the launcher's ({reason})" if reason else "servers: in containers"


@pytest.fixture(scope="session")
def data():
    """The folder of real public data."""
    folder = Path(os.environ.get("GROUNDLINE_TEST_DATA") or Path(__file__).parents[2] / "shared/data")
    if not folder.is_dir():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing(f"real data is not at {folder}: set GROUNDLINE_TEST_DATA")
    return folder


@pytest.fixture
def cli(tmp_path):
    """The command line, with a new home and no stack."""
    return Cli(tmp_path / "home")


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """One running stack for every test that does it no harm. Give your datasets names of their own."""
    with servers() as urls, stack_up(tmp_path_factory.mktemp("home"), **urls) as running:
        yield running


@pytest.fixture(scope="session")
def launched(stack, tmp_path_factory):
    """A stack on the launcher's servers, where each service has users of its own. Without containers it is `stack`."""
    if len(stack.endpoints["server_pids"]) == 3:
        yield stack
        return
    with stack_up(tmp_path_factory.mktemp("launched")) as running:
        yield running


@pytest.fixture(scope="session")
def paradise(stack, data):
    """The stack, with the Paradise feed loaded as `paradise`."""
    stack.run("ingest", "ozfs", "paradise", data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel")
    return stack
