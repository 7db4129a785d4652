"""`groundline project`: the workbench's projects, of every key."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say, table
from groundline_contracts.api import Key

_OPERATOR = Key(key_id="local", name="The command line", scope="admin")


def register(commands: Commands) -> None:
    commands.add("project list", "list the workbench's projects", show, "list and remove the workbench's projects")
    parser = commands.add("project remove", "remove a project with its notes; its reports stay", remove)
    parser.add_argument("project_id", metavar="ID", help="see `groundline project list`")
    parser.add_argument("--yes", action="store_true", help="remove it; without this, only say what would go")


def show(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_gateway.projects.store import Projects

    with connect() as client:
        projects = Projects(client.stores.pool, _OPERATOR).visible()
    if arguments.json:
        print_json({"projects": projects})
    elif projects:
        rows = [
            (p.project_id, p.kind, str(len(p.scenarios)), p.owner, "yes" if p.shared else "", p.name) for p in projects
        ]
        say(*table([("ID", "KIND", "SCENARIOS", "KEY", "SHARED", "NAME"), *rows], indent=""))
    else:
        say("There are no projects. They are saved in the workbench.")


def remove(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_gateway.projects.store import Projects

    with connect() as client:
        projects = Projects(client.stores.pool, _OPERATOR)
        project = projects.remove(arguments.project_id) if arguments.yes else projects.read(arguments.project_id)
    if arguments.json:
        print_json({"done": arguments.yes, "project": project})
        return
    what = f"the project {project.name}, its notes and the names of its scenarios ({len(project.scenarios)}). Their reports stay"
    say(f"Removed {what}." if arguments.yes else f"This would remove {what}. Add --yes to do it.")
