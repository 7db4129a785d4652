"""A report's own page. It is self-contained: it loads nothing and runs nothing."""

from collections.abc import Mapping
from functools import cache
from html import escape
from importlib.resources import files

from groundline_contracts.evidence import Value
from groundline_contracts.hints import Hint
from groundline_report.drawings.drawing import Source
from groundline_report.outline.blocks import Outline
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
    def figure(self, source: Source, content: str) -> str:
        return f'<a href="#{escape(source)}">{content}</a>' if isinstance(source, str) else content

    def hint(self, hint: Hint) -> str:
        if hint.action == "load":
            return f"Loading {escape(hint.name)} data would settle it."
        if hint.action == "check":
            return f"The {escape(hint.name)}'s check says why."
        wanted = "An answer to" if hint.action == "answer" else "A value for"
        return f"{wanted} <code>{escape(hint.name)}</code> would settle it."


@cache
def _style() -> str:
    return (files(__package__) / "page.css").read_text("utf-8")


def render_page(outline: Outline, values: Mapping[str, Value]) -> bytes:
    return _PAGE.format(
        style=_style(),
        kicker=escape(outline.kicker),
        title=escape(outline.title),
        subtitle=escape(outline.subtitle),
        warnings="".join(f'<p class="caution">{escape(warning)}</p>' for warning in outline.warnings),
        body=_PageWriter(values).sections(outline.blocks),
        evidence=evidence_table(values) if values else "",
        notice=escape(outline.notice),
    ).encode()
