"""The tutorial's commands run, and print what it says that they print."""

import re
import shlex

from tests import ROOT
from tests.support.gateway import demo  # noqa: F401

PAGE = (ROOT / "docs/tutorial.md").read_text()


def on_one_line(text):
    return " ".join(text.split())


def test_each_command_of_the_tutorial_prints_what_it_shows(demo, tmp_path):  # noqa: F811
    printed, commands = "", 0
    for language, block in re.findall(r"```(sh|text)\n(.*?)```", PAGE, re.DOTALL):
        for line in block.splitlines():
            if language == "sh":
                program, *arguments = shlex.split(line)
                assert program == "groundline"
                printed = on_one_line(demo.run(*arguments, cwd=tmp_path).stdout)
                commands += 1
            else:
                assert on_one_line(line) in printed
    assert commands >= 8
    for file in re.findall(r"`(report/[\w.]+)`", PAGE):
        assert (tmp_path / file).stat().st_size > 0
