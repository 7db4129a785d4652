"""Typed failures. The same code and message reach a terminal, an event and an HTTP response."""

import shlex
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from groundline_contracts.base import Contract
from groundline_contracts.hints import Hinted, to_give

_MOST_CHOICES = 500
_SHOWN_CHOICES = 8


class Choice(Contract, frozen=True, kw_only=True):
    value: str
    # What choosing it means, where the value does not say.
    label: str = ""


class Question(Contract, frozen=True, kw_only=True):
    """What a file leaves open. Sending the request again, with a choice's value as `options[option]`, settles it."""

    option: str
    # There are none where the value cannot be listed, and must be typed.
    choices: tuple[Choice, ...] = ()

    @classmethod
    def of(cls, option: str, values: Iterable[str]) -> "Question":
        return cls(option=option, choices=tuple(Choice(value=value[:256]) for value in islice(values, _MOST_CHOICES)))

    def as_flags(self) -> str:
        """The question as the command line words it."""
        if self.option.startswith("map."):
            return f"Name it with --map {self.option.removeprefix('map.')}=COLUMN."
        flag = "--" + self.option.replace("_", "-")
        if not self.choices:
            return f"Give it with {flag}."
        answers = (flag if choice.value == "true" else f"{flag} {shlex.quote(choice.value)}" for choice in self.choices)
        more = f", or one of {len(self.choices) - _SHOWN_CHOICES:,} more" if len(self.choices) > _SHOWN_CHOICES else ""
        return f"Give {' or '.join(islice(answers, _SHOWN_CHOICES))}{more}."


class Failure(Contract, frozen=True, kw_only=True):
    code: str
    message: str
    bad_input: bool = False
    question: Question | None = None

    def exception(self) -> "GroundlineError":
        return (InputError if self.bad_input else GroundlineError)(self.code, self.message, self.question)


class GroundlineError(Exception):
    """The work could not be done. The message names the cause and the mend."""

    def __init__(self, code: str, message: str, question: Question | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.question = question

    def __str__(self) -> str:
        return f"{self.message} {self.question.as_flags()}" if self.question else self.message

    def as_warning(self, consequence: str) -> Hinted:
        """For work that goes on all the same. The question becomes the warning's hint."""
        text = f"{self.message} {consequence}"
        if self.question is None:
            return Hinted(text)
        return Hinted(text, to_give(self.question.option, *(choice.value for choice in self.question.choices)))

    def failure(self) -> Failure:
        return Failure(
            code=self.code, message=self.message, bad_input=isinstance(self, InputError), question=self.question
        )


class InputError(GroundlineError):
    """The request is at fault, so trying again cannot help."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, naming the nearest valid name; empty when none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
