"""Lay a bundle's review out as one HTML page that loads nothing."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from groundline_jurisdictions.bundle.files import BundleFiles
from groundline_jurisdictions.bundle.loader import load_bundle, written_folders
from groundline_jurisdictions.bundle.ordinance import Section, quantities_in
from groundline_jurisdictions.bundle.rule_set import Written
from groundline_jurisdictions.bundle.yaml_reader import Reader
from groundline_jurisdictions.review.passages import quotation, section_of
from groundline_jurisdictions.review.statements import Chapter, Statement, chapters_of
from groundline_jurisdictions.review.uncited import Uncited, uncited_sections

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; color: #1c2430 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .45rem .6rem; border-top: 1px solid #d5dae1; overflow-wrap: anywhere }
th:first-child { width: 38% }
tr { break-inside: avoid }
h2 { margin-top: 2.5rem }
small { display: block; color: #566070 }
blockquote { margin: 0 0 .4rem; font-family: Georgia, serif }
mark { background: #ffe9a3 }
nav a { display: inline-block; margin-right: .8rem }
.omission { background: #f4f5f7 }
.warning { padding: .6rem; background: #fdeeea }
@media print { nav, details { display: none } }
"""


class ReviewPage(NamedTuple):
    html: str
    rules: int
    # How many of them stand beside their words.
    quoted: int
    # By district, the sections that hold a dimension that no rule uses.
    uncited: dict[str, list[str]]


def review_page(files: BundleFiles, ordinances: Sequence[Mapping[str, Section]]) -> ReviewPage:
    """Raises `InputError` for a bundle that does not load."""
    bundle, reader = load_bundle(files, ordinances), Reader()
    folders = written_folders(reader, files)
    use_names = {id: use.name for folder in folders for id, use in folder.uses.uses.items()}
    review = bundle.rules.review
    warnings = [*review.unresolved_citations, *review.faults] if review else []
    contents: list[str] = []
    body, uncited, rules, quoted = [], {}, 0, 0
    for number, folder in enumerate(folders):
        text = next((each for each in ordinances if each.keys() & folder.citations.index.keys()), {})
        if not text:
            title = folder.manifest.ordinance.title
            warnings.insert(0, f"The text of {title} was not given, so nothing is quoted from it or searched in it.")
        source = _Source(folder, text, f"text{number}")
        chapters = list(chapters_of(folder, reader, use_names))
        for chapter in chapters:
            gaps = list(uncited_sections(chapter, chapters, text)) if chapter.kind == "district" else []
            if gaps:
                uncited[chapter.title] = [gap.section for gap in gaps]
            anchor = f"part{len(contents)}"
            contents.append(f'<a href="#{anchor}">{escape(chapter.title.partition(": ")[0])}</a>')
            body += [f'<h2 id="{anchor}">{escape(chapter.title)}</h2>', *source.chapter(chapter, gaps)]
            encoded = [statement for statement in chapter.statements if statement.kind != "omission"]
            rules += len(encoded)
            quoted += sum(any(section_of(cite, text) in text for cite in each.cites) for each in encoded)
        body += [*_facts(folder), *_presumptions(folder, reader), *source.whole_sections()]

    manifest = bundle.manifest
    signed = f"It is signed by {review.signed_by}." if review and review.signed_by else "No person has signed it."
    about = (
        f"{manifest.ordinance.title}, as effective {manifest.ordinance.effective}. This is version {files.version} of the "
        f"bundle. {signed} Compare each rule with its words, in which the numbers that it uses are marked. Of a district's "
        "rows for one standard, the first that holds governs. When every rule is right, run: "
        f"groundline jurisdiction sign-off {manifest.id} --by NAME"
    )
    head = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>Review of {escape(manifest.name)}</title><style>{_STYLE}</style>",
        f"<h1>Review of the rules of {escape(manifest.name)}</h1><p>{escape(about)}</p>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in warnings),
        f"<nav>{' '.join(contents)}</nav>",
    ]
    return ReviewPage("\n".join([*head, *body, "</html>\n"]), rules, quoted, uncited)


class _Source:
    """One ordinance, as the page shows it."""

    def __init__(self, folder: Written, text: Mapping[str, Section], anchor: str) -> None:
        self.folder, self.text, self.anchor = folder, text, anchor
        self.linked: set[str] = set()

    def chapter(self, chapter: Chapter, gaps: list[Uncited]) -> Iterator[str]:
        yield "<table><tr><th>Rule</th><th>The ordinance's words</th></tr>"
        yield from map(self._row, chapter.statements)
        yield "</table>"
        if chapter.kind != "district" or not self.text:
            return
        yield "<h3>Dimensions that no rule cites</h3>"
        if not gaps:
            yield "<p>None was found in this district's sections.</p>"
            return
        yield "<table><tr><th>Section</th><th>The ordinance's words</th></tr>"
        for gap in gaps:
            state = "Rules cite it, but none uses the marked numbers." if gap.cited else "No rule cites it."
            state += " The bundle lists some of it as not encoded." if gap.declared else ""
            words = "".join(f"<blockquote>{_marked(clause, unused)}</blockquote>" for clause, unused in gap.clauses)
            yield f"<tr><td>{self._link(gap.section)}<small>{state}</small></td><td>{words}</td></tr>"
        yield "</table>"

    def whole_sections(self) -> Iterator[str]:
        """Every section that the page has linked to so far."""
        if self.linked:
            yield f"<h2>Sections of {escape(self.folder.manifest.ordinance.title)}</h2>"
        for id in filter(self.linked.__contains__, self.text):
            url = self.folder.citations.index[id].url if id in self.folder.citations.index else None
            published = f' <a href="{escape(url)}">As published</a>' if url else ""
            words = f'<p id="{self.anchor}-{escape(id)}">{escape(self.text[id].text)}{published}</p>'
            yield f"<details><summary>{escape(id)}</summary>{words}</details>"

    def _row(self, statement: Statement) -> str:
        details = "".join(
            f"<small>{escape(line)}</small>" for line in (*statement.details, _file_and_line(statement.where))
        )
        words = "".join(self._words(cite, statement) for cite in statement.cites)
        return f'<tr class="{statement.kind}"><td>{escape(statement.text)}{details}</td><td>{words}</td></tr>'

    def _words(self, cite: str, statement: Statement) -> str:
        id = section_of(cite, self.text)
        if source := self.folder.manifest.sources.get(cite):
            title = f'<a href="{escape(source.url)}">{escape(source.title)}</a>' if source.url else escape(source.title)
            return f"<p>Not from the ordinance: {title}</p>"
        if id not in self.text:
            return f"<p>{self._link(cite)} is not in the text that was given.</p>"
        rule = " ".join((statement.text, *statement.details))
        words = quotation(self.text[id].text, cite.removeprefix(id), rule, statement.numbers)
        return f"<blockquote>{self._link(cite)} {_marked(words, statement.numbers)}</blockquote>"

    def _link(self, cite: str) -> str:
        id = section_of(cite, self.text)
        if id in self.text:
            self.linked.add(id)
            return f'<a href="#{self.anchor}-{escape(id)}">§ {escape(cite)}</a>'
        indexed = self.folder.citations.index.get(id)
        return (
            f'<a href="{escape(indexed.url)}">§ {escape(cite)}</a>' if indexed and indexed.url else f"§ {escape(cite)}"
        )


def _facts(folder: Written) -> Iterator[str]:
    if not folder.uses.facts:
        return
    yield "<h2>Facts that the rules name</h2><table><tr><th>Name</th><th>Meaning</th></tr>"
    for name, fact in folder.uses.facts.items():
        yield f"<tr><td>{escape(name)}</td><td>{escape(fact.label)}</td></tr>"
    yield "</table>"


def _presumptions(folder: Written, reader: Reader) -> Iterator[str]:
    if not folder.uses.presumptions:
        return
    yield "<h2>Presumptions</h2><p>These are not in the ordinance. Each fills a fact that the records leave open.</p>"
    yield "<table><tr><th>Presumption</th><th>Its basis</th></tr>"
    for row in folder.uses.presumptions:
        value = {True: "yes", False: "no"}[row.value] if isinstance(row.value, bool) else row.value
        when = f"<small>When {escape(row.when)}</small>" if row.when else ""
        place = f"<small>{escape(_file_and_line(reader.at(row)))}</small>"
        yield f"<tr><td>{escape(f'{row.fact} is {value}')}{when}{place}</td><td>{escape(row.basis)}</td></tr>"
    yield "</table>"


def _file_and_line(where: str) -> str:
    """The page is passed around, so it names no folder of this machine."""
    return where.rpartition("/")[2]


def _marked(text: str, numbers: frozenset[float]) -> str:
    pieces, done = [], 0
    for found in quantities_in(text):
        if found.values & numbers:
            pieces += [escape(text[done : found.start]), f"<mark>{escape(text[found.start : found.end])}</mark>"]
            done = found.end
    return "".join([*pieces, escape(text[done:])])
