"""`groundline requirements`. Bundles ship with the program, so it needs no stack."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import pairs, print_json, say, table


def register(commands: Commands) -> None:
    parser = commands.add("requirements", "the licences, permits and registrations that a new business needs", run)
    parser.add_argument("bundle", metavar="ID", help="such as savannah-ga, or the folder of your own bundle")
    parser.add_argument("--answer", action="extend", nargs="+", metavar="NAME=VALUE", help="may be repeated")
    parser.add_argument("--ask", action="store_true", help="ask the questions that can still change the result")
    parser.add_argument("--questions", action="store_true", help="list every question")


def run(arguments: argparse.Namespace) -> None:
    import sys

    from groundline.cli.market.market_text import requirement_lines
    from groundline.cli.market.questionnaire import interview, takes
    from groundline_analytics.requirements.assessment import assess
    from groundline_analytics.requirements.bundle import MANIFEST, read_bundle, shipped_bundle

    folder = Path(arguments.bundle)
    bundle = read_bundle(folder) if (folder / MANIFEST).is_file() else shipped_bundle(arguments.bundle.lower())
    if arguments.questions:
        questions = [prompt.question() for prompt in bundle.questions]
        if arguments.json:
            print_json({"questions": questions})
        else:
            say(*table([(question.id, f"{question.text} [{takes(question)}]") for question in questions], indent=""))
        return
    answers = pairs(arguments.answer, "--answer")
    unprompted = not (answers or arguments.json) and sys.stdin.isatty() and sys.stdout.isatty()
    found = interview(bundle, answers) if arguments.ask or unprompted else assess(bundle, answers)
    if arguments.json:
        print_json(found)
    else:
        say(*requirement_lines(found))
