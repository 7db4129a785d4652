"""`groundline up` and `groundline down`."""

import argparse
import sys
from pathlib import Path
from threading import Thread

from groundline.cli import Commands
from groundline.terminal import pairs, print_json, say
from groundline_contracts.errors import GroundlineError, InputError, did_you_mean

_MAX_WORKERS = 64


def register(commands: Commands) -> None:
    parser = commands.add("up", "run the whole stack until interrupted", run)
    parser.add_argument("--port", type=int, default=8420, help="the gateway's port; 0 picks a free one (default 8420)")
    parser.add_argument("--workers", default="", metavar="SERVICE=N,...", help="such as geometry=2,finance=2")
    parser.add_argument("--detach", action="store_true", help="return once it is up, and leave it running")
    commands.add("down", "stop the running stack, once its workers have finished what they hold", down)


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.launcher.detached import start_detached
    from groundline.stack.launcher.home import Home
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
    settings = load_settings()

    def announce(endpoints: dict[str, object]) -> None:
        path = Home(settings.home).endpoints_file
        if arguments.json:
            print_json({"http": endpoints["http"], "endpoints": str(path)})
        else:
            where = f" at {endpoints['http']}" if endpoints["http"] else ", with no gateway"
            say(f"Groundline is up{where}")
            if endpoints["http"]:
                say(f"Open the workbench: {sign_in_link(str(endpoints['http']), str(endpoints['token']))}")
            stopper = "`groundline down`" if arguments.detach else "Ctrl-C"
            say(f"Its token and NATS URL are in {path}. {stopper} stops it.")

    if arguments.detach:
        announce(start_detached(settings, ["--port", str(arguments.port), "--workers", arguments.workers]))
        return
    if counts["gateway"]:
        Thread(target=_fetch_map_scripts, args=[settings.cache], daemon=True).start()
    Supervisor(settings, counts, arguments.port).run(announce)


def _fetch_map_scripts(cache: Path) -> None:
    """All but the workbench's map works without them, so a failure is only mentioned."""
    from groundline_gateway.serving.scripts import MAPLIBRE

    try:
        MAPLIBRE.fetch(cache)
    except (GroundlineError, OSError) as error:
        print(f"The workbench has no map until `groundline workbench fetch` succeeds. {error}", file=sys.stderr)


def down(arguments: argparse.Namespace) -> None:
    from groundline.stack.launcher.detached import stop_stack
    from groundline.stack.launcher.home import Home
    from groundline_runtime.settings import load_settings

    home = Home(load_settings().home)
    stopped = stop_stack(home)
    if arguments.json:
        print_json({"stopped": stopped})
    else:
        say("Groundline has stopped." if stopped else f"No stack was running for {home.root}.")
