import os
import signal
from collections import Counter

import pytest
from hypothesis import settings

from tests import DATA
from tests.support.containers import servers, why_not_containers
from tests.support.stack import Cli, load_cambridge, load_paradise, stack_up

# Run in the background, pytest would pass an ignored SIGINT on to the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_report_header():
    reason = why_not_containers()
    return f"servers: the launcher's ({reason})" if reason else "servers: in containers"


def pytest_terminal_summary(terminalreporter):
    """End with what was skipped. Each reason says how to get it."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section(f"{len(skipped)} skipped")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:4}  {reason}")


@pytest.fixture(scope="session")
def data():
    """The folder of real public data."""
    if not DATA.is_dir():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing(f"real data is not at {DATA}: put it there (docs/reference/test-data.md), or set GROUNDLINE_TEST_DATA")
    return DATA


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
    load_paradise(stack, data)
    return stack


@pytest.fixture(scope="session")
def cambridge(stack, data):
    """The stack, with Cambridge loaded as `cambridge-ma`."""
    load_cambridge(stack, data)
    return stack
