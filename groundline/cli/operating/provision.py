"""`groundline provision`, `nats-config` and `s3-policy`, for servers that the launcher does not run."""

import argparse
import os
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import print_json, say
from groundline_contracts.errors import InputError

_SHORTEST_PASSWORD = 16


def register(commands: Commands) -> None:
    parser = commands.add("provision", "migrate the database, and create the bucket and the streams", run)
    parser.add_argument(
        "--roles", action="store_true", help="also make each service's role, from GROUNDLINE_<SERVICE>_PASSWORD"
    )
    parser.add_argument("--s3-keys", action="store_true", help="also make each service's key, where the store is MinIO")
    summary = "write the users and permissions for a NATS server of your own, from GROUNDLINE_<USER>_PASSWORD"
    commands.add("nats-config", summary, nats_config).add_argument("file", type=Path, metavar="FILE.conf")
    parser = commands.add("s3-policy", "print the IAM policy that a service's key to the object store needs", policy)
    parser.add_argument("service", metavar="SERVICE")
    parser.add_argument("--bucket", default="groundline", help="the bucket's name (default groundline)")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.launcher.provision import provision
    from groundline.stack.launcher.routes import SERVICES
    from groundline_runtime.settings import load_settings

    passwords = {service: _password(service) for service in SERVICES if arguments.roles or arguments.s3_keys}
    applied = provision(load_settings(), passwords if arguments.roles else {}, passwords if arguments.s3_keys else {})
    if arguments.json:
        print_json({"migrations_applied": applied})
    else:
        say(f"The servers are ready. Migrations applied now: {', '.join(applied) or 'none'}.")


def nats_config(arguments: argparse.Namespace) -> None:
    import json

    from groundline.stack.launcher.home import write_private
    from groundline.stack.launcher.nats_users import nats_users

    users = nats_users(_password)
    write_private(arguments.file, f"authorization: {json.dumps({'users': users}, indent=1)}\n".encode())
    if arguments.json:
        print_json({"file": str(arguments.file), "users": [user["user"] for user in users]})
    else:
        say(f"Wrote {len(users)} users to {arguments.file}. Include it in the server's configuration.")


def policy(arguments: argparse.Namespace) -> None:
    from groundline.stack.launcher.routes import SERVICES
    from groundline.stack.launcher.s3_keys import s3_policy

    if arguments.service not in SERVICES:
        raise InputError("bad_option", f"There is no service {arguments.service!r}. Use one of: {', '.join(SERVICES)}.")
    print_json(s3_policy(arguments.service, arguments.bucket))


def _password(user: str) -> str:
    name = f"GROUNDLINE_{user.upper()}_PASSWORD"
    password = os.environ.get(name, "")
    if len(password) < _SHORTEST_PASSWORD or not (password.isascii() and password.isprintable()):
        raise InputError(
            "missing_setting", f"Set {name} to {_SHORTEST_PASSWORD} or more ASCII characters. There is no default."
        )
    return password
