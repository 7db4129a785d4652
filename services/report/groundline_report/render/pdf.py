"""Typeset an outline. It reaches Typst as JSON data, so no user's text is ever read as markup."""

import json
from importlib.resources import files
from typing import Any

import msgspec
import typst

from groundline_report.outline.blocks import Outline

_LONGEST_LINK = 2000
_FOR_SCREENS = ("hints", "source", "details")


def render_pdf(outline: Outline) -> bytes:
    """Only Typst's own fonts are used, and no date is written, so that the bytes repeat on any machine."""
    template = (files(__package__) / "outline.typ").read_bytes()
    return bytes(
        typst.compile(
            template,
            format="pdf",
            sys_inputs={"outline": json.dumps(_for_print(msgspec.to_builtins(outline, enc_hook=str)))},
            ignore_system_fonts=True,
        )
    )


def _for_print(data: Any, key: str = "") -> Any:
    """A PDF is passed on to people who cannot follow a hint, and leads to no evidence."""
    if isinstance(data, dict):
        return {name: _for_print(each, name) for name, each in data.items() if name not in _FOR_SCREENS}
    if isinstance(data, list | tuple):
        return [_for_print(each) for each in data]
    if key == "url":
        return data if data and data.startswith(("https://", "http://")) and len(data) < _LONGEST_LINK else None
    return data
