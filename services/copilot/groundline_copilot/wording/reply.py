"""A model's reply, grounded by construction.

A sentence is shown only if each of its clauses holds a figure that it cites, in words from a closed list. The product
prints each figure and its name. So a sentence has no room for a promise or a claim, whatever the model would like to say.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from groundline_contracts.copilot import Figure, Finding
from groundline_copilot.answers.writing import Figures, Piece
from groundline_copilot.grounding.check import check
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.units import unit_named
from groundline_copilot.models.chat import strict_object
from groundline_copilot.models.settings import ModelError
from groundline_copilot.questions.lexicon import Lexicon, forms
from groundline_copilot.study_result import StudyResult

MOST_CHARACTERS = 6000
_MOST_SENTENCES = 12
_PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bsq\.)\s+|\n+")
_CLAUSE_END = re.compile(r"[,;()]|\b(?:and|with|while)\b", re.I)
# Letters, and the punctuation of a statement. A question mark or a tick could carry a meaning of its own.
_PLAIN = re.compile(r"[A-Za-z ,;:.()'’\0-]*")
# Stands for a figure, while the words around it are judged.
_FIGURE = "\0"
_CAPACITY = ("yield.", "scheme.", "envelope.", "zoning.")


class Sentence(msgspec.Struct):
    text: str = ""
    # The ids of the figures that it rests on. In a reply that is plain prose, they are found from its numbers.
    cites: list[str] | None = None


class _Reply(msgspec.Struct):
    sentences: list[Sentence]


class Judged(NamedTuple):
    # The sentences that may be shown.
    shown: list[list[Piece]]
    # A false figure, or other words hung on a true one. The model is asked to mend these.
    faults: list[Finding]
    # Sentences that cite nothing, which are only left out.
    uncited: list[Finding]


def reply_schema(ids: Sequence[str] = ()) -> dict[str, Any]:
    """With `ids`, a server that follows schemas lets the model cite no others."""
    cited = {"type": "string", "enum": list(ids)} if ids else {"type": "string"}
    sentence = strict_object(cites={"type": "array", "items": cited}, text={"type": "string"})
    return strict_object(sentences={"type": "array", "items": sentence})


def sentences_in(text: str) -> list[Sentence]:
    text = re.sub(r"^\s*<think>.*?</think>", "", text, flags=re.S).strip()
    if not text or len(text) > MOST_CHARACTERS:
        raise ModelError("The model's reply was empty, or far too long.")
    try:
        sentences = msgspec.json.decode(text.removeprefix("```json").strip("`"), type=_Reply).sentences
    except (ValueError, RecursionError):
        sentences = [Sentence(text)]
    parts = [
        Sentence(part.strip().removeprefix("- ").replace("**", "").replace("\0", ""), sentence.cites)
        for sentence in sentences
        for part in _SENTENCE_END.split(sentence.text.strip())
    ]
    return parts[:_MOST_SENTENCES]


def judge(sentences: Sequence[Sentence], study: StudyResult) -> Judged:
    judged, index = Judged([], [], []), StudyIndex(study.as_checked())
    figures = Figures(study.values, study.sha256)
    for sentence in sentences:
        cited = [*(sentence.cites or ()), *_PLACEHOLDER.findall(sentence.text)]
        if unknown := [id for id in cited if not figures.known(id)]:
            judged.faults.append(_finding(unknown[0], "the study has no such figure"))
        elif sentence.text:
            _judge_words(sentence, cited, figures, index, judged)
    if not judged.faults:
        # A figure that was cited and never stated is printed under its name, without the model's words.
        stated = {piece[1].id for pieces in judged.shown for piece in pieces if isinstance(piece, tuple)}
        for id in dict.fromkeys(id for sentence in sentences for id in sentence.cites or ()):
            if not any(_are_one(id, other, figures) for other in stated):
                judged.shown.append([f"{study.values[id].label}: ", *figures.with_lenient(id), "."])
    unique = [pieces for at, pieces in enumerate(judged.shown) if pieces not in judged.shown[:at]]
    return judged._replace(shown=unique)


def _judge_words(sentence: Sentence, cited: list[str], figures: Figures, index: StudyIndex, judged: Judged) -> None:
    text = _PLACEHOLDER.sub(lambda match: figures.of(match[1])[0], sentence.text)
    verdict = check(text, index)
    stated = [_as_cited(figure, cited, figures) for figure in verdict.figures if _is_its_value(figure, figures)]
    if verdict.findings:
        judged.faults.extend(verdict.findings)
    elif not stated:
        judged.uncited.append(_finding(text, "it states no figure of the study"))
    elif cited and (stray := [each for each in stated if not _is_cited(each, cited, figures)]):
        judged.faults.append(_finding(stray[0].text, f"the words make it {stray[0].evidence_id}, which is not cited"))
    elif extra := next(_other_words(text, stated, figures), None):
        judged.faults.append(_finding(extra, "no figure rests on those words: give each figure with its name alone"))
    else:
        judged.shown.append(_printed(text, stated, figures))


def _finding(text: str, reason: str) -> Finding:
    return Finding(text=text[:200], start=0, end=0, code="no_match", reason=reason)


def _is_its_value(figure: Figure, figures: Figures) -> bool:
    """The check also passes a lenient end, a citation or an address. Those are the product's to print."""
    if not figures.known(figure.evidence_id):
        return False
    return figures.values[figure.evidence_id].value == figure.value


def _as_cited(figure: Figure, cited: Sequence[str], figures: Figures) -> Figure:
    """The check cannot tell the scheme's dwellings from the capacity's where they are as many. The citation can."""
    name = figure.evidence_id.rpartition(".")[2]
    twins = [id for id in cited if id.rpartition(".")[2] == name and figures.values[id].value == figure.value]
    if figure.evidence_id in cited or not twins:
        return figure
    return msgspec.structs.replace(figure, evidence_id=twins[0], label=figures.values[twins[0]].label)


def _is_cited(figure: Figure, cited: Sequence[str], figures: Figures) -> bool:
    return any(_are_one(figure.evidence_id, id, figures) for id in cited)


def _are_one(id: str, other: str, figures: Figures) -> bool:
    """A headline figure and its use's copy of it are one."""
    first, second = figures.values[id], figures.values[other]
    return id == other or (first.value == second.value and (first.inputs == (other,) or second.inputs == (id,)))


@cache
def _lexicon() -> Lexicon:
    return Lexicon.of(tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))["phrases"])


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", re.sub(r"['’]s\b", "", text.lower()))


def _name_words(figures: Sequence[Figure]) -> set[str]:
    return {form for figure in figures for word in _words(figure.label) for form in forms(word)}


def _other_words(text: str, stated: Sequence[Figure], figures: Figures) -> Iterator[str]:
    """Each clause that says more than its figures do."""
    for figure in reversed(stated):
        text = text[: figure.start] + _FIGURE + text[figure.end :]
    waiting = list(stated)
    for clause in _CLAUSE_END.split(text):
        own = [waiting.pop(0) for _ in range(clause.count(_FIGURE))]
        if not _PLAIN.fullmatch(clause) or not _keeps_to_its_figures(clause, own, stated, figures):
            yield " ".join(clause.replace(_FIGURE, "…").split())


def _keeps_to_its_figures(clause: str, own: Sequence[Figure], stated: Sequence[Figure], figures: Figures) -> bool:
    words, allowed = _words(clause), {"lead"}
    if not own:
        # A name may have a comma in it: "the cost, without land or interest, is".
        spoken = " ".join(words).removeprefix("the ").removeprefix("total ")
        if any(spoken == " ".join(_words(part)) for figure in stated for part in figure.label.split(",")):
            return True
    else:
        allowed |= {"plain", *(unit_named(figure.unit).dimension for figure in own)}
        if all(
            each.evidence_id.startswith(_CAPACITY) or figures.values[each.evidence_id].kind == "rule" for each in own
        ):
            allowed.add("capacity")
    names, at = _name_words(own), 0
    while at < len(words):
        after, concepts = _lexicon().longest(words, at) or (at, frozenset())
        if concepts & allowed:
            at = after
        elif names.intersection(forms(words[at])):
            at += 1
        else:
            return False
    return True


def _printed(text: str, stated: Sequence[Figure], figures: Figures) -> list[Piece]:
    """Each figure as the product writes it, with its own name where the sentence does not give that."""
    pieces: list[Piece] = []
    at, said = 0, {form for word in _words(text) for form in forms(word)}
    for figure in stated:
        name = figure.label[0].lower() + figure.label[1:] if figure.label[1:2].islower() else figure.label
        is_named = all(said.intersection(forms(word)) for word in _words(figure.label))
        pieces += [text[at : figure.start], *figures.with_lenient(figure.evidence_id), "" if is_named else f" ({name})"]
        at = figure.end
    return [*pieces, text[at:].rstrip(".") + "."]
