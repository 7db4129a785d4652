"""`groundline jurisdiction review`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import existing_file, print_json, say
from groundline_contracts.errors import InputError


def register(commands: Commands) -> None:
    parser = commands.add("jurisdiction review", "write a page with each rule beside the ordinance's words", review)
    parser.add_argument("bundle", metavar="ID_OR_FOLDER", help="a bundle's id, or its folder")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="where to write the page")
    parser.add_argument("--text", type=existing_file, metavar="FILE", help="the ordinance, as JSON Lines or plain text")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the folder with the text that the manifest names")


def review(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.bundles import LocalBundle
    from groundline_jurisdictions.bundle.files import read_text
    from groundline_jurisdictions.bundle.ordinance import read_ordinance
    from groundline_jurisdictions.review.page import review_page
    from groundline_runtime.settings import load_settings

    out: Path = arguments.out
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError("bad_path", f"--out takes the name of an .html file, and {out} is not one.")
    bundle = LocalBundle.find(arguments.bundle, load_settings().home, arguments.data, arguments.text)
    page = review_page(bundle.files, [read_ordinance(str(path), read_text(path)) for path in bundle.ordinances])
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page.html, encoding="utf-8", errors="replace")
    if arguments.json:
        print_json({"file": str(out), "rules": page.rules, "quoted": page.quoted, "uncited": page.uncited})
        return
    say(f"Wrote {out}: {page.rules:,} rules, of which {page.quoted:,} stand beside the ordinance's words.")
    if page.quoted:
        sections = {section for listed in page.uncited.values() for section in listed}
        say(f"Sections that hold a dimension that no rule cites: {len(sections):,}.")
    if not page.quoted or not bundle.ordinances:
        say("To quote the ordinance, give its text with --text FILE.")
