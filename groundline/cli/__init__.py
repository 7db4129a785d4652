"""The `groundline` command. Each topic is a package, whose `COMMANDS` names the modules that register its commands.

Those modules import what they need inside their functions, so that `--help` answers at once.
"""

import argparse
import gc
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NoReturn

from groundline import __version__
from groundline.platforms import refusal_here
from groundline_contracts.errors import GroundlineError, InputError, did_you_mean

# Returns the exit status, or None for 0.
Run = Callable[[argparse.Namespace], int | None]

# In the order of `--help`.
_TOPICS = ("land", "screens", "money", "market", "questions", "jurisdictions", "datasets", "reports", "operating")
_GROUPS = {
    "ingest": "load files as an immutable dataset",
    "jurisdiction": "write, check and list jurisdictions",
    "dataset": "list, revert and remove datasets",
    "report": "work with stored reports",
}


_EXAMPLES = """to begin:
  groundline demo
  groundline study demo K-101 --set land.price=400000 --out report
  groundline COMMAND --help"""


class _Parser(argparse.ArgumentParser):
    """Says what was wrong and how to mend it, in place of a page of usage."""

    def error(self, message: str) -> NoReturn:
        if message.endswith("required: COMMAND"):
            self.exit(2, self.format_help())
        if typed := re.match(r"argument COMMAND: invalid choice: '(.*)' \(choose from (.*)\)", message):
            message = f"There is no command {typed[1]!r}.{did_you_mean(typed[1], re.findall(r'[a-z0-9-]+', typed[2]))}"
        elif message.startswith("unrecognized arguments") and "--" not in message:
            message += ". Put quotes around words that go together, and write --set as NAME=VALUE."
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._choices: dict[str, Any] = {"": parser.add_subparsers(metavar="COMMAND", required=True)}

    def add(self, name: str, summary: str, run: Run, group_summary: str | None = None) -> argparse.ArgumentParser:
        """Add a command such as "study" or "ingest ozfs". Every command takes `--json`."""
        group, _, leaf = name.rpartition(" ")
        if group not in self._choices:
            parent = self._choices[""].add_parser(group, help=group_summary or _GROUPS[group])
            self._choices[group] = parent.add_subparsers(metavar="COMMAND", required=True)
        parser: argparse.ArgumentParser = self._choices[group].add_parser(leaf, help=summary, description=summary)
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        parser.set_defaults(run=run, parser=parser)
        return parser


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="groundline",
        description="Site intelligence that shows its sources.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"groundline {__version__}")
    registry = Commands(parser)
    for topic in _TOPICS:
        for module in import_module(f"{__name__}.{topic}").COMMANDS:
            import_module(f"{__name__}.{topic}.{module}").register(registry)
    return parser


def run(argv: Sequence[str]) -> int:
    # argparse takes `--json` only after the command, but people also write it first.
    if argv and argv[0] == "--json":
        end = argv.index("--") if "--" in argv else len(argv)
        argv = [*argv[1:end], "--json", *argv[end:]]
    if argv and argv[0] == "help":
        argv = [*argv[1:], "--help"]
    arguments, unread = build_parser().parse_known_args(argv)
    if unread:
        arguments.parser.error(f"unrecognized arguments: {' '.join(unread)}")
    try:
        return arguments.run(arguments) or 0
    except GroundlineError as error:
        return _fail(error, arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        if error.filename is None:
            raise
        return _fail(
            InputError("bad_path", f"Cannot use {error.filename}: {error.strerror}. Check the path."), arguments
        )
    except KeyboardInterrupt:
        return 130


def _fail(error: GroundlineError, arguments: argparse.Namespace) -> int:
    from groundline.terminal import print_json, printable

    print(f"groundline: {printable(str(error))}", file=sys.stderr)
    if arguments.json:
        asked = {"question": error.question} if error.question else {}
        print_json({"error": {"code": error.code, "message": str(error), **asked}})
    return 2 if isinstance(error, InputError) else 1


def main() -> None:
    if refused := refusal_here():
        sys.exit(refused)
    # A shell starts a background command with SIGINT ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    status = run(sys.argv[1:])
    # A last collection of garbage would only delay the prompt.
    gc.freeze()
    sys.exit(status)
