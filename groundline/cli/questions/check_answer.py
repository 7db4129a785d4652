"""`groundline check-answer`."""

import argparse
import re
import sys
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import print_json, say, table
from groundline_contracts.errors import InputError
from groundline_jurisdictions.text import decoded


def register(commands: Commands) -> None:
    parser = commands.add("check-answer", "check that every figure in a text is in a study", run)
    about = "what `groundline study --json` printed; may be repeated"
    parser.add_argument("--study", type=Path, action="append", required=True, metavar="FILE.json", help=about)
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the answer, or - to read it from standard input")
    # An answer may begin with a negative figure, which is no option.
    parser._negative_number_matcher = re.compile(r"^-[$\d.]")


def run(arguments: argparse.Namespace) -> int:
    from groundline_contracts.copilot import MAX_ANSWER
    from groundline_copilot.grounding.check import check
    from groundline_copilot.grounding.study import read_study
    from groundline_copilot.grounding.study_index import StudyIndex

    text = decoded(sys.stdin.buffer.read()) if arguments.text == ["-"] else " ".join(arguments.text)
    if len(text) > MAX_ANSWER:
        raise InputError("too_large", f"The answer has {len(text):,} characters, and the limit is {MAX_ANSWER:,}.")
    studies = []
    for path in arguments.study:
        try:
            studies.append(read_study(decoded(path.expanduser().read_bytes()).encode()))
        except InputError as error:
            raise InputError(error.code, f"{path}: {error.message}") from None
    verdict = check(text.encode("utf-8", "replace").decode(), StudyIndex(*studies))
    if arguments.json:
        print_json(verdict)
    elif verdict.ok:
        rows = [(figure.text, figure.evidence_id, figure.confidence.value) for figure in verdict.figures]
        say("Passed: every figure is in the study." if rows else "Passed: there are no figures to check.", *table(rows))
    else:
        say("Blocked:", *table([(finding.text, finding.reason) for finding in verdict.findings]))
    return 0 if verdict.ok else 1
