"""A report as the workbench shows it: the document's parts as HTML, and every figure written out."""

from collections.abc import Iterable, Mapping
from html import escape

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.figures import as_shown
from groundline_contracts.hints import Hint
from groundline_contracts.views import Point, View, Written, written
from groundline_report.drawings.drawing import Detail, Drawing, Source
from groundline_report.drawings.svg import detail_id
from groundline_report.engines import REPORT
from groundline_report.outline.blocks import Block
from groundline_report.render.html import HtmlWriter


class _WorkbenchWriter(HtmlWriter):
    """Its buttons say what they are for in `data-` attributes, and the workbench gives them their behaviour."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self.details = Evidence(REPORT)

    def figure(self, source: Source, content: str) -> str:
        id = escape(source if isinstance(source, str) else self._record(source))
        return f'<button type="button" class="figure" data-evidence="{id}" data-key="figure.{id}">{content}</button>'

    def hint(self, hint: Hint) -> str:
        if hint.action == "load":
            return f'<a href="#/data">Load {escape(hint.name)} data</a>'
        if hint.action == "check":
            return f'<a href="#/data">See the {escape(hint.name)} check</a>'
        name = escape(hint.name)
        known = self.values.get(hint.name) or CATALOGUE.get(hint.name)
        label = escape(known.label) if known else name
        button = f'<button type="button" class="link" data-set="{name}" data-to="{{}}">{{}}</button>'.format
        if not hint.options:
            return button("", f"Give it under What if: {label}")
        return f"{label}: " + " or ".join(
            button(option, option.replace("_", " ")) for option in map(escape, hint.options)
        )

    def drawing(self, drawing: Drawing) -> str:
        for detail in drawing.details:
            self._record(detail)
        return super().drawing(drawing)

    def _record(self, detail: Detail) -> str:
        id = detail_id(detail)
        if id not in self.details:
            inputs = [self.values[each] for each in detail.inputs if each in self.values]
            known = [each for each in inputs if each.value is not None] or inputs
            self.details.derive(
                id, detail.label, detail.unit, detail.formula, known, detail.value, at_most=detail.at_most
            )
        return id


def _written(value: Value) -> Written:
    return written(None if value.value is None else as_shown(value, value.value), value.unit, value.lenient)


def render_view(
    title: str,
    parts: Mapping[str, Iterable[Block]],
    values: Mapping[str, Value],
    boundary: tuple[tuple[Point, ...], ...] = (),
) -> View:
    writer = _WorkbenchWriter(values)
    html = {name: writer.sections(blocks) for name, blocks in parts.items()}
    details = writer.details.values
    figures = {id: _written(value) for id, value in {**values, **details}.items()}
    return View(title=title, parts=html, details=details, figures=figures, boundary=boundary)
