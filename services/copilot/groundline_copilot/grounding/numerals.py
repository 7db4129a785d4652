"""Numbers in digits or in words, each with the precision to which it is written."""

import math
import re
from typing import NamedTuple

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split())}
_SMALL |= {"oh": 0} | {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
SCALES = {
    "dozen": 12.0,
    "score": 20.0,
    "hundred": 100.0,
    "lakh": 1e5,
    "crore": 1e7,
    "trillion": 1e12,
    **dict.fromkeys(("thousand", "grand", "k"), 1e3),
    **dict.fromkeys(("million", "mil", "mn", "mm", "m"), 1e6),
    **dict.fromkeys(("billion", "bn", "b"), 1e9),
}

_ONE = "(?:{})".format(_ONES.replace(" ", "|"))
_UP_TO_99 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -]?{_ONE})?|{_TEENS.replace(' ', '|')}|{_ONE})\b"
_BIG = r"(?:dozen|hundred|thousand|million|billion|trillion)\b"
_PART = rf"(?:{'|'.join(_PARTS)})s?\b"
_AND_PART = rf"(?:[ -]and[ -](?:a|{_ONE})[ -]{_PART})"

DIGITS = (
    r"(?:\d{1,3}[ -])?\d{1,2}/\d{1,2}(?![\d,]\d)(?!\d)"
    r"|(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:'\d{3})+)(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d{1,2}(?!\d))?"
    r"|(?<![\w.])\.\d+"
)
WORDS = (
    rf"(?:(?:an?|{_ONE})[ -]{_PART}|half\b|quarter(?=[ -](?:of|acre|mil)))(?:(?: of)?(?:[ -]an?)?[ -]{_BIG})?"
    rf"|(?:{_UP_TO_99}(?: point(?: (?:{_ONE}|oh)\b)+)?{_AND_PART}?|(?:an? )?{_BIG})"
    rf"(?:[ -]{_BIG}|(?<=[dn])(?:(?<=red)|(?<=and)|(?<=ion)),?(?: and)?[ -]{_UP_TO_99}(?![ -]{_PART}))*{_AND_PART}?"
)
ROMAN = r"(?-i:(?=[IVXLC]{2})C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC]))\b"


def second_figure(number: float) -> float:
    """The place of a number's second significant figure: 100 for 7,125."""
    return 10.0 ** (math.floor(math.log10(abs(number))) - 1) if number else 0.0


class Numeral(NamedTuple):
    number: float
    # The place of the last figure written: 100,000 for "1.2 million".
    step: float
    # Written to one significant figure, so it stands for that number and no other.
    exact: bool = False

    def times(self, factor: float) -> "Numeral":
        return Numeral(self.number * factor, self.step * abs(factor), self.exact)

    def states(self, value: float) -> bool:
        """Whether this is the value itself, or the value rounded to no fewer than two significant figures."""
        room = 0.0 if self.exact else min(self.step, second_figure(value)) / 2
        return abs(self.number - value) <= room + abs(value) * 1e-9

    def is_near(self, value: float) -> bool:
        """Whether the value rounds to this, however coarsely."""
        return bool(self.number) and abs(self.number - value) <= self.step / 2


def read_numeral(text: str) -> Numeral:
    """Read what `DIGITS`, `WORDS` or `ROMAN` matched."""
    if text[-1].isdigit():
        return _fraction(text) if "/" in text else _digits(text)
    if set(text) <= _ROMAN.keys():
        values = [_ROMAN[letter] for letter in text]
        return _digits(str(sum(-v if v < n else v for v, n in zip(values, [*values[1:], 0], strict=True))))
    return _words(text.lower())


def _digits(text: str) -> Numeral:
    mantissa, _, exponent = re.sub("[, ']", "", text.lower()).partition("e")
    whole, point, decimals = mantissa.partition(".")
    if len(mantissa) > 40:
        return Numeral(math.inf, 0, True)
    place = -len(decimals) if point else len(whole) - len(whole.rstrip("0"))
    one_figure = len((whole + decimals).lstrip("0")) < 2
    return Numeral(float(mantissa), 10.0**place, one_figure).times(10.0 ** int(exponent or 0))


def _fraction(text: str) -> Numeral:
    *whole, above, below = map(int, re.findall(r"\d+", text))
    number = sum(whole) + above / below if below else math.inf
    return Numeral(number, second_figure(number) if below else 0)


def _words(text: str) -> Numeral:
    words = re.findall(r"[a-z]+?ty(?=[a-z])|[a-z]+", text)
    total = group = step = 0.0
    scale = 1.0
    for index, word in enumerate(words):
        following = words[index + 1].removesuffix("s") if index + 1 < len(words) else ""
        if word in _SMALL and following not in _PARTS:
            step /= 10
            group += _SMALL[word] * (step or 1)
        elif word == "point":
            step = 1.0
        elif word.removesuffix("s") in _PARTS:
            count = _SMALL.get(words[index - 1], 1) if index else 1
            group += count / _PARTS[word.removesuffix("s")] * (1 if group else scale)
        elif word in SCALES:
            group, step = (group or 1) * SCALES[word], step * SCALES[word]
            if SCALES[word] >= 1000:
                total, group, scale = total + group, 0.0, SCALES[word]
    number = total + group
    if step:
        return Numeral(number, step)
    if not math.isfinite(number) or number != int(number):
        return Numeral(number, second_figure(number) if math.isfinite(number) else 0)
    # "Two million" is written to one figure, as "2 million" is.
    return _digits(str(int(number)))._replace(exact=number < 10 or (len(words) == 2 and number < 10 * scale))
