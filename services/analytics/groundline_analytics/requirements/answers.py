"""Read a user's answers, and fill in those that follow from the kind of business."""

import re
from collections.abc import Mapping

from groundline_analytics.requirements.bundle import CATEGORY, OTHER, Bundle, Prompt
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.market import UNKNOWN
from groundline_contracts.truths import TRUTHS
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.trades.categories import require_category

_TRUTHS = TRUTHS | {"1": True, "0": False}
_UNSURE = {UNKNOWN, "", "unsure", "not_sure", "maybe", "don_t_know", "dont_know"}


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def read_answer(prompt: Prompt, given: Scalar) -> Scalar:
    text = str(given).strip()
    if (key := _key(text)) in _UNSURE:
        return UNKNOWN
    if prompt.type == "category":
        try:
            return OTHER if key == OTHER else require_category(text).id
        except InputError as error:
            raise InputError(error.code, f"{error} If none fits, answer {OTHER!r}.") from None
    if prompt.type == "yes_no" and text.casefold() in _TRUTHS:
        return _TRUTHS[text.casefold()]
    if prompt.type == "number" and re.fullmatch(r"\d{1,9}(\.0*)?|\d{1,3}(,\d{3}){1,2}", text):
        return int(float(text.replace(",", "")))
    if prompt.type == "number" and (span := re.fullmatch(r"\d{1,9} ?(?:-|–|to) ?(\d{1,9})", text)):
        # Duties grow with the number, so the top of a range misses none.
        return int(span[1])
    if prompt.type == "number" and key in ("no", "none"):
        return 0
    # "Sole proprietorship" names the choice `sole_proprietor`.
    for choice in (key, key.removesuffix("ship")):
        if prompt.type == "choice" and choice in prompt.choices:
            return choice
    takes = {"yes_no": "yes, no", "number": "a whole number", "choice": ", ".join(prompt.choices)}[prompt.type]
    raise InputError("bad_answer", f"{prompt.id} takes {takes} or unknown, not {text!r}.")


def read_answers(bundle: Bundle, given: Mapping[str, Scalar]) -> dict[str, Scalar]:
    prompts = {name: prompt for prompt in bundle.questions for name in (prompt.id, *prompt.aliases)}
    answers: dict[str, Scalar] = {}
    for name, value in given.items():
        if (prompt := prompts.get(_key(name))) is None:
            hint = did_you_mean(name, prompts)
            listing = f"`groundline requirements {bundle.id} --questions` lists them."
            raise InputError("unknown_question", f"There is no question {name!r}.{hint} {listing}")
        answer = read_answer(prompt, value)
        if answers.setdefault(prompt.id, answer) != answer:
            raise InputError("bad_answer", f"{prompt.id} is answered twice, differently.")
    for conflict in bundle.conflicts:
        if parse(conflict.when).decide(known(answers)):
            raise InputError("bad_answer", f"{conflict.message} Change one of those answers.")
    return answers


def known(answers: Mapping[str, Scalar]) -> dict[str, Scalar]:
    return {name: value for name, value in answers.items() if value != UNKNOWN}


def infer(bundle: Bundle, answers: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """What goes without saying for the category: a restaurant serves food, and applies no pesticide."""
    category = answers.get(CATEGORY, UNKNOWN)
    if category in (UNKNOWN, OTHER):
        return {}
    return {
        prompt.id: category in prompt.yes_for
        for prompt in bundle.questions
        if prompt.id not in answers
        and (category in prompt.yes_for or (prompt.asked_for is not None and category not in prompt.asked_for))
    }
