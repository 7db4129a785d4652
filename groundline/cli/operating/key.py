"""`groundline key`: the API keys that the gateway accepts."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say, table


def register(commands: Commands) -> None:
    parser = commands.add("key create", "issue a key, and show its token once", create, "issue and revoke API keys")
    parser.add_argument("name", metavar="NAME", help="who or what it is for")
    scopes = "read (the default) looks and asks; write also starts jobs; admin also manages keys"
    parser.add_argument("--scope", choices=("read", "write", "admin"), default="read", help=scopes)
    parser.add_argument("--rate", type=float, metavar="N", help="requests a second (default: the gateway's limit)")
    commands.add("key list", "list keys, without their tokens", show)
    commands.add("key revoke", "stop a key from working, at once", revoke).add_argument(
        "key_id", metavar="ID", help="see `groundline key list`"
    )


def create(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import checked, connect
    from groundline_contracts.api import NewKey
    from groundline_gateway.security.keys import issue_key

    wanted = checked(NewKey(name=arguments.name, scope=arguments.scope, rate=arguments.rate))
    with connect() as client:
        issued = issue_key(client.stores.pool, wanted)
    if arguments.json:
        print_json(issued)
    else:
        say(f"Key {issued.key.key_id} has the {wanted.scope} scope. Its token is not shown again:", issued.token)


def show(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_gateway.security.keys import list_keys

    with connect() as client:
        keys = list_keys(client.stores.pool)
    if arguments.json:
        print_json({"keys": keys})
    elif keys:
        rows = [(k.key_id, k.scope, (k.created_at or "")[:10], (k.revoked_at or "")[:10], k.name) for k in keys]
        say(*table([("ID", "SCOPE", "CREATED", "REVOKED", "NAME"), *rows], indent=""))
    else:
        say("There are no keys. Issue one with `groundline key create NAME`.")


def revoke(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_gateway.security.keys import revoke_key

    with connect() as client:
        key = revoke_key(client.stores.pool, arguments.key_id)
    if arguments.json:
        print_json(key)
    else:
        say(f"Key {key.key_id} ({key.name}) is revoked.")
