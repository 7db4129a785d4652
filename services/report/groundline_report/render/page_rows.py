"""The parts of a page that repeat for each figure. A template takes several times as long over hundreds of them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.finance import CashFlow


@lru_cache(maxsize=8192)
def _link(id: str, text: str) -> str:
    return f'<a href="#{escape(id)}">{escape(text)}</a>'


def _figure(value: Value) -> str:
    return _link(value.id, format_value(value))


def figure(value: Value | None) -> Markup:
    """A figure, linked to its evidence."""
    return Markup(_figure(value) if value else "–")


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


def evidence_rows(values: Mapping[str, Value]) -> Markup:
    return Markup("\n".join([_evidence_row(values[id]) for id in sorted(values, key=str.lower)]))


def cause_items(values: Mapping[str, Value], ids: Sequence[str]) -> Markup:
    return Markup("".join([f"<li>{escape(values[id].label)}: {_figure(values[id])}</li>\n" for id in ids]))


def figures_table(values: Mapping[str, Value], ids: Sequence[str]) -> Markup:
    """A figure that is absent is left out."""
    shown, rows = [values[id] for id in ids if id in values], []
    for value in shown:
        total = ' class="total"' if value is shown[-1] and value.id.endswith("total") else ""
        reason = f"<em>{escape(value.reason)}</em>" if value.reason and value.id.startswith("decision") else ""
        rows.append(f'<tr{total}><td>{escape(value.label)}{reason}</td><td class="n">{_figure(value)}</td></tr>\n')
    return Markup(f'<div class="scroll"><table>\n{"".join(rows)}</table></div>\n')


def month_rows(flow: CashFlow) -> Markup:
    months = zip(flow.spend, flow.income, flow.interest, flow.loan_balance, flow.equity, strict=True)
    rows = ([str(month), *(format_scalar(round(x), "USD") for x in amounts)] for month, amounts in enumerate(months))
    cell = '<td class="n">'
    return Markup("".join([f"<tr>{cell}{f'</td>{cell}'.join(row)}</td></tr>\n" for row in rows]))


@lru_cache(maxsize=2048)
def rule_source(rule: Value) -> Markup:
    cited = escape(rule.citation or rule.basis or "")
    if rule.url:
        cited = f'<a href="{escape(rule.url)}" rel="noreferrer">{cited}</a>'
    effective = f", in force {escape(rule.effective)}" if rule.effective else ""
    return Markup(f'{cited}{effective} <span class="level {rule.confidence}">{rule.confidence}</span>\n')


def standards_table(values: Mapping[str, Value], ids: Sequence[str]) -> Markup:
    def district(id: str) -> object:
        return values[f"{id.partition('.')[0]}.district"].value if id.startswith("part") else None

    head = '<thead><tr><th>Standard</th><th class="n">Value</th><th>Source</th></tr></thead>'
    rows = "".join([_standard_row(values[id], district(id)) for id in ids])
    return Markup(f'<div class="scroll"><table>\n{head}\n{rows}</table></div>\n')


@lru_cache(maxsize=2048)
def _standard_row(rule: Value, district: object) -> str:
    where = "" if district is None else f" <small>({escape(str(district))})</small>"
    return (
        f'<tr><td>{escape(rule.label)}{where}</td><td class="n">{_figure(rule)}</td>'
        f"<td>{rule_source(rule)}<em>{escape(rule.reason or rule.note or '')}</em></td></tr>\n"
    )
