"""`groundline mcp`."""

import argparse
import os

from groundline.cli import Commands
from groundline_contracts.errors import InputError


def register(commands: Commands) -> None:
    parser = commands.add("mcp", "serve the engines to your own assistant, on standard input and output", run)
    parser.add_argument("--url", help="a gateway to use in place of this home's stack, with GROUNDLINE_API_TOKEN")


def run(arguments: argparse.Namespace) -> None:
    from contextlib import ExitStack
    from functools import cache
    from threading import Lock

    from groundline.assistants.engine_tools import EngineTools
    from groundline.assistants.server import build_server
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.client import Client
    from groundline.stack.client import connect
    from groundline.stack.launcher.routes import SERVICES

    token = os.environ.get("GROUNDLINE_API_TOKEN", "")
    if arguments.url and not (token and arguments.url.startswith(("http://", "https://"))):
        raise InputError("bad_option", "--url needs an http or https address, and a key in GROUNDLINE_API_TOKEN.")
    connecting = Lock()

    @cache
    def client() -> Client:
        """The stack starts at the first call that needs it, so that the assistant is not kept waiting for the tools."""
        if arguments.url:
            return held.enter_context(Client(arguments.url, token))
        home = held.enter_context(connect(*(service for service in SERVICES if service != "ingest"))).home
        state = home.state()
        assert state and state.http
        return held.enter_context(Client(state.http, home.secret("api-token")))

    def client_for(jurisdiction: str | None) -> Client:
        with connecting:
            connected = client()
            if jurisdiction and not arguments.url:
                # This loads the demo, and explains a shipped city whose map is not loaded.
                with connect_for(jurisdiction):
                    pass
            return connected

    with ExitStack() as held:
        build_server(EngineTools(client_for)).run("stdio")
