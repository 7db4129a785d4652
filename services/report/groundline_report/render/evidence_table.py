"""The table that ends a page: every figure with its kind, confidence, source and inputs."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_value
from groundline_report.render.html import link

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
    """End tags that HTML lets go are left out, since this table is most of a page's bytes."""
    rows = "".join([_row(values[id]) for id in sorted(values, key=str.lower)])
    table = f'<table class="evidence"><thead><tr>{_HEAD}<tbody>{rows}</table>'
    return f'<h2>Every figure and its source</h2><div class="scroll">{table}</div>'


# Most assumptions and rules are the same from one report to the next.
@lru_cache(maxsize=2048)
def _row(value: Value) -> str:
    source = link(value.url, escape(provenance(value)))
    if remark := value.reason or value.note:
        source += f"<small>{escape(remark)}</small>"
    if value.inputs:
        source += f"<code>{' '.join(map(_input, value.inputs))}</code>"
    id, label, figure = map(escape, (value.id, value.label, format_value(value)))
    return (
        f'\n<tr id="{id}"><td>{label}<code>{id}</code><td>{figure}<td>{value.kind}'
        f'<td class="{value.confidence}">{value.confidence}<td>{source}'
    )


@lru_cache(maxsize=8192)
def _input(id: str) -> str:
    return f'<a href="#{escape(id)}">{escape(id)}</a>'
