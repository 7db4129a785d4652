"""Self-contained HTML pages. Every piece of text is escaped, and a page loads nothing and runs nothing."""

import jinja2

from groundline_contracts.figures import format_scalar
from groundline_contracts.reports import Report
from groundline_report.drawings import charts
from groundline_report.outline import sections
from groundline_report.render.page_rows import (
    cause_items,
    evidence_rows,
    figure,
    figures_table,
    month_rows,
    provenance,
    rule_source,
    standards_table,
)

_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("groundline_report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals |= {
    "charts": charts,
    "sections": sections,
    "figures_table": figures_table,
    "standards_table": standards_table,
}
_ENVIRONMENT.filters |= {
    "amount": format_scalar,
    "figure": figure,
    "provenance": provenance,
    "cause_items": cause_items,
    "evidence_rows": evidence_rows,
    "rule_source": rule_source,
    "month_rows": month_rows,
}


def render_page(template: str, report: Report, sha256: str, title: str, **context: object) -> bytes:
    page = _ENVIRONMENT.get_template(template)
    return page.render(report=report, values=report.values, sha256=sha256, title=title, **context).encode()
