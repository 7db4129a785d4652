"""`groundline workbench`: what the web workbench needs from the command line."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    commands.add("workbench fetch", "get the map's scripts with npm", fetch, "set up and open the web workbench")
    commands.add("workbench link", "print the running stack's sign-in link again", link)


def fetch(arguments: argparse.Namespace) -> None:
    from groundline_gateway.serving.scripts import MAPLIBRE
    from groundline_runtime.settings import load_settings

    folder = MAPLIBRE.fetch(load_settings().cache)
    if arguments.json:
        print_json({"folder": str(folder)})
    else:
        say(f"MapLibre GL {MAPLIBRE.version} is in {folder}. Reload the workbench to see the map.")


def link(arguments: argparse.Namespace) -> None:
    import json

    from groundline.stack.launcher.home import Home
    from groundline_contracts.errors import GroundlineError
    from groundline_gateway.security.sign_in import sign_in_link
    from groundline_runtime.settings import load_settings

    home = Home(load_settings().home)
    running = home.is_running() and home.endpoints_file.exists()
    endpoints = json.loads(home.endpoints_file.read_bytes()) if running else {}
    if not endpoints.get("http"):
        raise GroundlineError("service_unavailable", "No gateway is running for this home: start `groundline up`.")
    address = sign_in_link(endpoints["http"], endpoints["token"])
    if arguments.json:
        print_json({"link": address})
    else:
        say(address)
