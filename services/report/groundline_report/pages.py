"""Self-contained HTML pages. Every piece of text is escaped, and a page loads nothing and runs nothing."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.reports import Report
from groundline_report import charts, sections


@lru_cache(maxsize=8192)
def _link(id: str, text: str) -> str:
    return f'<a href="#{escape(id)}">{escape(text)}</a>'


def figure(value: Value | None) -> Markup:
    """A figure, linked to its evidence."""
    return Markup(_link(value.id, format_value(value)) if value else "–")


def provenance(value: Value) -> str:
    """Where a value came from, in a line of plain text."""
    if value.kind is Kind.FACT:
        return f"{value.source}; collected {value.collected or 'on a date not given'}; dataset {str(value.dataset_sha256)[:12]}"
    if value.kind is Kind.RULE:
        return f"{value.citation}; in force {value.effective or 'on a date not given'}"
    if value.kind is Kind.ASSUMPTION:
        return (
            f"Chosen by {'default' if value.chosen_by == 'default' else 'the ' + str(value.chosen_by)}. {value.basis}"
        )
    return f"{value.formula} ({value.engine} {value.engine_version})"


# Most assumptions and rules are the same from one report to the next.
@lru_cache(maxsize=2048)
def _evidence_row(value: Value) -> str:
    source = escape(provenance(value))
    if value.url and value.url.startswith(("https://", "http://")):
        source = f'<a href="{escape(quote(value.url, safe=":/?#&=%+,;@"))}" rel="noreferrer">{source}</a>'
    remark = value.reason or value.note
    inputs = " ".join([_link(id, id) for id in value.inputs])
    return (
        f'<tr id="{escape(value.id)}"><td>{escape(value.label)}<code>{escape(value.id)}</code></td>'
        f'<td class="n">{escape(format_value(value))}</td><td>{value.kind}</td>'
        f'<td><span class="level {value.confidence}">{value.confidence}</span></td>'
        f"<td>{source}{f'<em>{escape(remark)}</em>' if remark else ''}{f'<code>{inputs}</code>' if inputs else ''}</td></tr>"
    )


def evidence_rows(values: Iterable[Value]) -> Markup:
    """Built here because a template takes several times as long over a study's hundreds of rows."""
    return Markup("\n".join(map(_evidence_row, values)))


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("groundline_report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals |= {"charts": charts, "sections": sections}
_ENVIRONMENT.filters |= {
    "figure": figure,
    "amount": format_scalar,
    "provenance": provenance,
    "evidence_rows": evidence_rows,
}


def render_page(template: str, report: Report, sha256: str, title: str, **context: object) -> bytes:
    page = _ENVIRONMENT.get_template(template)
    return page.render(report=report, values=report.values, sha256=sha256, title=title, **context).encode()
