"""Typeset an outline. It reaches Typst as JSON data, so no user's text is ever read as markup."""

from importlib.resources import files

import msgspec
import typst

from groundline_report.deliverables.outline import Outline


def render_pdf(outline: Outline) -> bytes:
    """Only Typst's own fonts are used, and no date is written, so that the bytes repeat on any machine."""
    template = (files(__package__) / "outline.typ").read_bytes()
    return bytes(
        typst.compile(
            template,
            format="pdf",
            sys_inputs={"outline": msgspec.json.encode(outline, enc_hook=str).decode()},
            ignore_system_fonts=True,
        )
    )
