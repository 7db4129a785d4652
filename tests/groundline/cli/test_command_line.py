import re

import pytest

from groundline.cli import build_parser, run
from tests import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "groundline demo"),
        ("stduy demo K-101", "Did you mean 'study'?"),
        ("report verfy x", "Did you mean 'verify'?"),
        ("study demo 502 Cedar Street", "Put quotes around"),
        (f"study demo K-101 --out {__file__}", "name a folder"),
    ],
)
def test_a_mistyped_command_exits_2_and_says_how_to_mend_it(capsys, typed, said):
    with pytest.raises(SystemExit, match="2"):
        run(typed.split())
    assert said in capsys.readouterr().err


def subcommands(parser):
    return next((action.choices for action in parser._actions if isinstance(action.choices, dict)), {})


def test_every_command_and_option_in_the_docs_exists():
    top, checked = build_parser(), 0
    for page in PAGES:
        for line in re.findall(r"(?:^ *|`|&& )groundline ([a-z][^`#|&;>\n]*)", page.read_text(), re.MULTILINE):
            parser, words = top, line.split()
            while words and subcommands(parser) and not words[0].startswith("-"):
                assert words[0] in subcommands(parser), f"{page.name}: groundline {line}"
                parser = subcommands(parser)[words.pop(0)]
            for option in (word.partition("=")[0] for word in words if re.match("--[a-z]", word)):
                assert option in parser.format_help(), f"{page.name}: groundline {line}"
            checked += 1
    assert checked > 50


def test_every_link_between_the_docs_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], (page, anchor)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
