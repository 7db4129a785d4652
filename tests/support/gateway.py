"""Fixtures for tests of the HTTP API and the workbench."""

import httpx
import pytest

from groundline.client import Client


def client_with(stack, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=stack.endpoints["http"], headers=headers, timeout=60, trust_env=False)


@pytest.fixture(scope="session")
def demo(stack):
    """The demo has run: its town, sales and businesses are loaded under the name `demo`."""
    with Client.local(stack.home) as client:
        if not any(entry.name == "demo" for entry in client.datasets("businesses")):
            stack.run("demo")
    return stack
