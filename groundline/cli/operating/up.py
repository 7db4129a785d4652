"""`groundline up`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import pairs, print_json, say
from groundline_contracts.errors import InputError, did_you_mean

_MAX_WORKERS = 64


def register(commands: Commands) -> None:
    parser = commands.add("up", "run the whole stack until interrupted", run)
    parser.add_argument("--port", type=int, default=8420, help="the gateway's port; 0 picks a free one (default 8420)")
    parser.add_argument("--workers", default="", metavar="SERVICE=N,...", help="such as geometry=2,finance=2")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.launcher.routes import SERVICES
    from groundline.stack.launcher.supervisor import Supervisor
    from groundline_gateway.security.sign_in import sign_in_link
    from groundline_runtime.settings import load_settings

    counts = dict.fromkeys(SERVICES, 1)
    for service, count in pairs(filter(None, arguments.workers.split(",")), "--workers").items():
        if service not in counts:
            hint = did_you_mean(service, counts) or f" Use one of: {', '.join(counts)}."
            raise InputError("bad_option", f"There is no service named {service!r}.{hint}")
        if not str(count).isdecimal() or int(count) > _MAX_WORKERS:
            raise InputError("bad_option", f"--workers {service} must be a whole number from 0 to {_MAX_WORKERS}.")
        counts[service] = int(count)
    if not 0 <= arguments.port <= 65535:
        raise InputError("bad_option", "--port must be from 0 to 65535.")
    supervisor = Supervisor(load_settings(), counts, arguments.port)

    def announce(endpoints: dict[str, object]) -> None:
        path = supervisor.home.endpoints_file
        if arguments.json:
            print_json({"http": endpoints["http"], "endpoints": str(path)})
        else:
            where = f" at {endpoints['http']}" if endpoints["http"] else ", with no gateway"
            say(f"Groundline is up{where}")
            if endpoints["http"]:
                say(f"Open the workbench: {sign_in_link(str(endpoints['http']), str(endpoints['token']))}")
            say(f"Its token and NATS URL are in {path}. Ctrl-C stops it.")

    supervisor.run(announce)
