"""`groundline irr`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("irr", "every internal rate of return of a cash flow", run)
    parser.add_argument("flows", nargs="+", metavar="FLOW", help="one a period, after `--`: irr -- -100 60 60")


def run(arguments: argparse.Namespace) -> None:
    from groundline_contracts.assumptions import Assumption
    from groundline_finance.irr.roots import irr

    flow = Assumption("A cash flow", "", None, "", "", -1e300, 1e300)
    result = irr([float(flow.parse(text)) for text in arguments.flows])
    rates = ", ".join(f"{root:.4%}" for root in result.roots)
    if arguments.json:
        print_json(result._asdict())
    elif result.status == "undefined":
        say("undefined: the net present value is not zero at any rate from -99% to +1000%")
    else:
        say(f"{result.status}: {rates} a period")
