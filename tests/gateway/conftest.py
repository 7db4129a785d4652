from contextlib import ExitStack

import pytest

from groundline.client import Client
from tests.support.gateway import client_with, demo  # noqa: F401


@pytest.fixture
def http(stack):
    with stack.http() as client:
        yield client


@pytest.fixture
def api(demo):  # noqa: F811
    with Client.local(demo.home) as client:
        yield client


@pytest.fixture
def keyed(stack, http):
    """Makes an HTTP client with a new key."""
    with ExitStack() as clients:

        def issue(scope, **more):
            token = http.post("/v1/keys", json={"name": "test", "scope": scope} | more).json()["token"]
            return clients.enter_context(client_with(stack, token))

        yield issue
