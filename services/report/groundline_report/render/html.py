"""Blocks as HTML, for a report's page and for the workbench. Every piece of text is escaped."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from groundline_contracts.evidence import Value
from groundline_contracts.figures import as_shown, format_scalar
from groundline_contracts.hints import Hint
from groundline_report.drawings.drawing import Drawing, Source
from groundline_report.outline.blocks import (
    Bars,
    Beside,
    Block,
    Cards,
    Cell,
    Folded,
    Items,
    Levels,
    Notes,
    PageBreak,
    Phrase,
    Risks,
    Table,
    Words,
)

_TAGS = {
    "heading": ("h2", ""),
    "title": ("h2", ""),
    "subheading": ("h3", ""),
    "lead": ("p", "verdict"),
    "body": ("p", "quoted"),
    "small": ("p", "quoted muted"),
}
_STATED_FIGURE = re.compile(r"(-?\$\d+(?:[,.]\d+)*(?:[kMB]\b| [mb]illion)?|\d+(?:\.\d+)?%)")


def chip(level: str, text: str = "") -> str:
    return f'<span class="chip {escape(level.replace(" ", "_"))}">{escape(text or level)}</span>'


def link(url: str | None, content: str) -> str:
    """A link that came from a dataset is followed only to a web page."""
    if url and url.startswith(("https://", "http://")):
        return f'<a href="{escape(url)}" target="_blank" rel="noreferrer">{content}</a>'
    return content


class HtmlWriter(ABC):
    """Each front end says how a figure leads to its evidence, and how a hint is worded."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values = values
        # The last heading, which names the next table for a screen reader.
        self._heading = ""

    @abstractmethod
    def figure(self, source: Source, content: str) -> str: ...

    @abstractmethod
    def hint(self, hint: Hint) -> str: ...

    def sections(self, blocks: Iterable[Block]) -> str:
        """Each heading begins a section."""
        parts, is_open = [], False
        for block in blocks:
            if isinstance(block, Words) and block.style in ("heading", "title"):
                parts.append('</section>\n<section class="card">' if is_open else '<section class="card">')
                is_open = True
            parts.append(self.block(block))
        return "".join(parts) + ("</section>\n" if is_open else "")

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join([self.block(block) for block in blocks])

    def block(self, block: Block) -> str:
        match block:
            case Words():
                return self._words(block)
            case Table():
                return self._table(block)
            case Items():
                items = (escape(item) + self._hints(block.hints.get(item, ())) for item in block.items)
                return f'<ul class="notes">{_each("li", items)}</ul>'
            case Risks():
                risks = (f"<b>{escape(subject)}.</b> {escape(rest)}" for subject, rest in block.risks)
                return f'<ol class="notes">{_each("li", risks)}</ol>'
            case Notes():
                return f'<ol class="notes muted">{_each("li", map(escape, block.notes.values()))}</ol>'
            case Cards():
                return self._cards(block)
            case Levels():
                topics = " ".join(chip(level, f"{topic}: {level}") for topic, level in block.topics.items())
                return (
                    f'<p class="quoted">Confidence is {chip(block.overall)}: {escape(block.meaning)}</p><p>{topics}</p>'
                )
            case Bars():
                return self._bars(block)
            case Drawing():
                return self.drawing(block)
            case Beside():
                return f'<div class="pair">{_each("div", (self.blocks(each) for each in block.columns if each))}</div>'
            case PageBreak():
                return ""
            case Folded():
                self._heading = block.title
                return f"<details><summary>{escape(block.title)}</summary>{self.blocks(block.blocks)}</details>"

    def drawing(self, drawing: Drawing) -> str:
        swatch = '<svg viewBox="0 0 1 1" aria-hidden="true"><path d="M0 0h1v1h-1z" fill="{}"/></svg>{}'
        entries = _each("li", (swatch.format(colour, escape(label)) for colour, label in drawing.legend))
        legend = f'<ul class="legend axis">{entries}</ul>' if entries else ""
        return (
            f'<figure>{drawing.svg}{legend}<figcaption class="quoted">{escape(drawing.caption)}</figcaption></figure>'
        )

    def _hints(self, hints: Sequence[Hint]) -> str:
        return "".join([f" {self.hint(hint)}" for hint in hints])

    def _words(self, words: Words) -> str:
        tag, classes = _TAGS[words.style]
        if tag != "p":
            self._heading = words.text
            return f"<{tag}>{escape(words.text)}</{tag}>"
        stated: dict[str, str] = {}
        for value in (self.values[id] for id in words.ids if id in self.values):
            if isinstance(value.value, int | float):
                # A sentence may give a shortfall by its size alone.
                stated |= {
                    format_scalar(as_shown(value, n), value.unit): value.id for n in (abs(value.value), value.value)
                }
        pieces = _STATED_FIGURE.split(words.text)
        text = "".join(self.figure(stated[each], escape(each)) if each in stated else escape(each) for each in pieces)
        return f'<p class="{classes}">{text}{self._hints(words.hints)}</p>'

    def _cards(self, cards: Cards) -> str:
        def card(id: str, label: str, figure: str, confidence: str, remark: str) -> str:
            below = f'<small class="quoted">{escape(remark)}</small>' if remark else ""
            return f"<dt>{escape(label)}</dt><dd>{self.figure(id, escape(figure))}{below}{chip(confidence)}</dd>"

        return f'<dl class="cards">{_each("div", (card(*each) for each in cards.cards))}</dl>'

    def _bars(self, bars: Bars) -> str:
        longest = max(bar.size for bar in bars.bars) or 1
        rows = "".join(
            f'<li class="{"marked" if bar.binds else ""}"><span class="name">{escape(bar.label)}'
            f'{chip("binding", "binds") if bar.binds else ""}</span><svg viewBox="0 0 100 1" preserveAspectRatio="none" '
            f'aria-hidden="true"><path d="M0 0h{max(100 * bar.size / longest, 0.5):.1f}v1H0z"/></svg>'
            f'<span class="number">{self._entry(bar.figure)}</span></li>'
            for bar in bars.bars
        )
        return f'<ul class="bars">{rows}</ul>'

    def _table(self, table: Table) -> str:
        figures = {column for row in table.rows for column, entry in enumerate(row) if type(entry) is Cell}
        classes = ["number" if column in figures else "name" for column in range(len(table.widths))]
        head = "".join(f'<th class="{classes[n]}">{escape(text)}</th>' for n, text in enumerate(table.headings))
        rows = []
        for number, row in enumerate(table.rows):
            cells = "".join([f'<td class="{classes[n]}">{self._entry(entry)}</td>' for n, entry in enumerate(row)])
            rows.append(f'<tr class="total">{cells}</tr>' if number in table.totals else f"<tr>{cells}</tr>")
        return (
            f'<div class="scroll" role="group" tabindex="0" aria-label="{escape(self._heading)}"><table>'
            f"{f'<thead><tr>{head}</tr></thead>' if head else ''}<tbody>{''.join(rows)}</tbody></table></div>\n"
        )

    def _entry(self, entry: str | Cell | Phrase) -> str:
        if isinstance(entry, str):
            return escape(entry)
        if isinstance(entry, Cell):
            text = self.figure(entry.source, escape(entry.text)) if entry.source else escape(entry.text)
            return f"<mark>{text}</mark>" if entry.marked else text
        text = chip(entry.text) if entry.style == "level" else escape(entry.text)
        if tag := {"strong": "b", "code": "code"}.get(entry.style):
            text = f"<{tag}>{text}</{tag}>"
        text = self.figure(entry.source, text) if entry.source else link(entry.url, text)
        mark = f"<sup>{escape(entry.mark)}</sup>" if entry.mark else ""
        detail = escape(entry.detail).replace("\n", "<br>") + self._hints(entry.hints)
        return f"{text}{mark}<small>{detail}</small>" if detail else text + mark


def _each(tag: str, contents: Iterable[str]) -> str:
    return "".join([f"<{tag}>{content}</{tag}>" for content in contents])
