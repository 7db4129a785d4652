"""A report's own page. It is self-contained: it loads nothing and runs nothing."""

from collections.abc import Mapping, Set
from functools import cache
from html import escape
from importlib.resources import files

from groundline_contracts.evidence import Value
from groundline_contracts.hints import Hint
from groundline_report.outline.blocks import Outline, Source
from groundline_report.render.evidence_table import evidence_table
from groundline_report.render.html import HtmlWriter

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title} · Groundline</title>
<style>{style}</style>
</head>
<body><main>
<p class="muted">Groundline · {kicker}</p>
<h1>{title}</h1>
<p class="muted">{subtitle}</p>
{warnings}{body}
{evidence}
<p class="notice">{notice}</p>
</main></body>
</html>
"""


class _PageWriter(HtmlWriter):
    def __init__(self, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self.linked: set[str] = set()

    def figure(self, source: Source, content: str) -> str:
        if not isinstance(source, str):
            return content
        self.linked.add(source)
        return f'<a href="#{escape(source)}">{content}</a>'

    def hint(self, hint: Hint) -> str:
        if hint.action == "load":
            return f"Loading {escape(hint.name)} data would settle it."
        return f"A value for <code>{escape(hint.name)}</code> would settle it."


@cache
def _style() -> str:
    return (files(__package__) / "page.css").read_text("utf-8")


def render_page(outline: Outline, values: Mapping[str, Value], used: Set[str] | None = None) -> bytes:
    """It ends with the evidence of every value or, given those that are `used`, of them and the others that it shows."""
    writer = _PageWriter(values)
    body = writer.sections(outline.blocks)
    shown = values.keys() if used is None else used | writer.linked
    return _PAGE.format(
        style=_style(),
        kicker=escape(outline.kicker),
        title=escape(outline.title),
        subtitle=escape(outline.subtitle),
        warnings="".join(f'<p class="caution">{escape(warning)}</p>' for warning in outline.warnings),
        body=body,
        evidence=evidence_table(values, shown) if values else "",
        notice=escape(outline.notice),
    ).encode()
