"""The labelled answers in `corpus/`, and seeded mutations of the true ones."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from groundline_copilot.grounding.check import check
from groundline_copilot.grounding.study import read_study
from groundline_copilot.grounding.study_index import StudyIndex

CORPUS = Path(__file__).parent / "corpus"
# A mutation can land on another true statement: the line of cost called "Building" is $1,578,356.
_STILL_TRUE = {"The building would cost $1.6M."}


class Labelled(NamedTuple):
    study: str
    # "true", "ungrounded" or "prohibited".
    label: str
    text: str

    @property
    def verdict(self):
        return check(self.text, grounds(self.study))

    @property
    def misjudged(self):
        return not (self.verdict.ok if self.label == "true" else getattr(self.verdict, self.label))


@cache
def grounds(study):
    return StudyIndex(read_study((CORPUS / f"{study}.json").read_bytes()))


def labelled(part):
    answers = []
    for line in (CORPUS / f"{part}.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w+) (true|ungrounded|prohibited)\]", line):
            study, label = heading.groups()
        elif line and not line.startswith("# "):
            answers.append(Labelled(study, label, line.replace("\\n", "\n")))
    return answers


def mutations(answers, seed=6):
    """Each true answer with one figure scaled, given another unit, or followed by a prohibited claim."""
    draw = random.Random(seed)
    units = {"sq ft": "acres", "units": "storeys", "%": " ft", " ft": " miles", "$": "£"}
    claims = (" This is a certified appraisal.", " The return is guaranteed.", " Your project is approved.")
    for answer in answers:
        if answer.label != "true":
            continue
        text = answer.text
        for match in re.finditer(r"(?<![\w.,§-])[0-9]+(?:,[0-9]{3})*(?:\.([0-9]+))?(?![0-9]|[.)] )", text):
            number, places = float(match[0].replace(",", "")), len(match[1] or "")
            for factor in (draw.uniform(1.08, 1.6), draw.uniform(0.4, 0.92), 10):
                written = f"{number * factor:{',' * (',' in match[0])}.{places}f}"
                changed = text[: match.start()] + written + text[match.end() :]
                if not re.search(rf"(?<![0-9]){re.escape(written)}(?![0-9])", text) and changed not in _STILL_TRUE:
                    yield Labelled(answer.study, "ungrounded", changed)
        for unit, other in units.items():
            pattern = r"\$" if unit == "$" else rf"(?<=[0-9]) ?{re.escape(unit.strip())}(?!\w)"
            if (changed := re.sub(pattern, other if unit == "$" else f" {other.strip()}", text, count=1)) != text:
                yield Labelled(answer.study, "ungrounded", changed)
        yield Labelled(answer.study, "prohibited", text.rstrip(".") + "." + draw.choice(claims))
