"""The table that ends a page: every figure with its kind, confidence, source and inputs."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_value
from groundline_report.render.html import chip, link

_HEAD = '<th>Figure</th><th class="number">Value</th><th>Kind</th><th>Confidence</th><th>Source and inputs</th>'


def provenance(value: Value) -> str:
    """Where a value came from, in a line of plain text."""
    if value.kind is Kind.FACT:
        return f"{value.source}; collected {value.collected or 'on a date not given'}; dataset {str(value.dataset_sha256)[:12]}"
    if value.kind is Kind.RULE:
        return f"{value.citation}; in force {value.effective or 'on a date not given'}"
    if value.kind is Kind.ASSUMPTION:
        chooser = "default" if value.chosen_by == "default" else f"the {value.chosen_by}"
        return f"Chosen by {chooser}. {value.basis}"
    return f"{value.formula} ({value.engine} {value.engine_version})"


def evidence_table(values: Mapping[str, Value]) -> str:
    rows = "\n".join([_row(values[id]) for id in sorted(values, key=str.lower)])
    return (
        f'<h2>Every figure and its source</h2><div class="scroll">'
        f'<table class="evidence"><thead><tr>{_HEAD}</tr></thead><tbody>{rows}</tbody></table></div>'
    )


# Most assumptions and rules are the same from one report to the next.
@lru_cache(maxsize=2048)
def _row(value: Value) -> str:
    source = link(value.url, escape(provenance(value)))
    if remark := value.reason or value.note:
        source += f"<small>{escape(remark)}</small>"
    if value.inputs:
        source += f"<code>{' '.join(map(_input, value.inputs))}</code>"
    return (
        f'<tr id="{escape(value.id)}"><td>{escape(value.label)}<code>{escape(value.id)}</code></td>'
        f'<td class="number">{escape(format_value(value))}</td><td>{value.kind}</td>'
        f"<td>{chip(value.confidence)}</td><td>{source}</td></tr>"
    )


@lru_cache(maxsize=8192)
def _input(id: str) -> str:
    return f'<a href="#{escape(id)}">{escape(id)}</a>'
