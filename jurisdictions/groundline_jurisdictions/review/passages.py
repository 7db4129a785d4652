"""Find the words of a section that a rule came from."""

import re
from collections.abc import Iterator, Mapping

from groundline_jurisdictions.bundle.ordinance import Section, numbers_in

# The most that is quoted whole, in characters. Of a longer passage, only the clauses nearest the rule are.
_LONGEST_QUOTE = 600
_MOST_CLAUSES = 4
_CLAUSE_END = re.compile(r"(?<=[a-z)]{2}[.;:]) (?=[A-Z(]|[a-z]\. )")
_HISTORY = re.compile(r"\((?:Code \d{4}|Ord\.).*", re.DOTALL)


def section_of(cite: str, sections: Mapping[str, Section]) -> str:
    """The id in a citation such as 30-412.4(2)b."""
    return cite if cite in sections else cite.partition("(")[0].strip()


def clauses_of(text: str) -> list[str]:
    """A section's sentences and list items, without the note of its amendments."""
    return _CLAUSE_END.split(_HISTORY.sub("", text).strip())


def quotation(text: str, pinpoint: str, rule: str, numbers: frozenset[float]) -> str:
    """The passage at the pinpoint. Where that is long, the clauses that share the most numbers and words with the rule."""
    passage = _at_pinpoint(_HISTORY.sub("", text), pinpoint).strip()
    if len(passage) <= _LONGEST_QUOTE:
        return passage
    clauses, wanted = clauses_of(passage), _stems(rule)

    def likeness(place: int) -> tuple[int, float]:
        stems = _stems(clauses[place])
        return len(numbers & numbers_in(clauses[place])), len(wanted & stems) / (len(stems) + 10)

    nearest = sorted(range(len(clauses)), key=likeness, reverse=True)[:_MOST_CLAUSES]
    return " … ".join(clauses[place] for place in sorted(nearest))


def _at_pinpoint(text: str, pinpoint: str) -> str:
    """From the item that a pinpoint such as (A)(2)b names up to the next item. One that is not found narrows nothing."""
    for bracketed, bare in re.findall(r"\(([\w.]+)\)|(\w+)", pinpoint):
        label = bracketed or bare
        start = _item(text, [label], bool(bracketed))
        if start is None:
            break
        text = text[start:]
        text = text[: _item(text, list(_labels_after(label)), bool(bracketed))]
    return text


def _item(text: str, labels: list[str], bracketed: bool) -> int | None:
    """Where the first item with one of these labels begins. "Section 3-606(A)" and "subsection (2)" only refer to one."""
    names = "|".join(map(re.escape, labels))
    marker = rf"\((?:{names})\)" if bracketed else rf"(?:{names})\."
    found = re.search(rf"(?:^|(?<=[.;:)] )|(?<=; and )|(?<=; or )|(?<=, or )){marker}(?= )", text)
    return found.start() if found else None


def _labels_after(label: str) -> Iterator[str]:
    """What may follow (A), (2) or (A.1): the next of its rank, or one that an amendment has put between them."""
    main, _, inserted = label.partition(".")
    yield str(int(main) + 1) if main.isdecimal() else chr(ord(main[:1] or "a") + 1) * len(main)
    yield f"{main}.{int(inserted) + 1 if inserted.isdecimal() else 1}"


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", text.lower())}
