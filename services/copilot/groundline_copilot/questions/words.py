"""A question whose words are crossed off as they are read, so that none can be dropped unseen."""

import re
from collections.abc import Iterator

from groundline_copilot.grounding.characters import MASK, masked, plain

# Words that carry no condition of their own.
_FILLER = re.compile(
    r"a|an|the|and|or|but|so|then|also|too|of|in|on|at|to|for|by|with|from|about|as|into|there|here|it|its|this|that"
    r"|these"
    r"|those|them|they|their|i|me|my|we|us|our|you|your|is|are|was|were|be|been|being|am|do|does|did|have|has|had"
    r"|having|can"
    r"|could|would|will|should|may|might|must|what|whats|which|who|how|where|when|if|suppose|assume|assuming|say"
    r"|given|much"
    r"|many|any|all|some|each|please|thanks|thank|tell|show|give|list|find|get|got|know|want|like|need|see|look|let"
    r"|lets|s"
    r"|d|ll|m|re|ve|ok|okay|hi|hello|hey|now|just|only|really|actually|roughly|approximately|exactly|currently"
    r"|instead|again"
    r"|number|total|overall|happens?|changes?|changed|becomes?|goes|go|went|set|make|use|using|up|out|one|ones|kind"
    r"|sort|type"
    r"|expect|expected|estimated?|likely|possible|still|based|according|data|dataset|figures?|answer|question|than|put",
    re.I,
)
_WORD = re.compile(r"[$]?[^\W_]+(?:[.,][0-9]+)*%?|\0+|[.?!;,]")


class Words:
    def __init__(self, question: str) -> None:
        self.whole = self.left = plain(question).text
        self.refused: list[str] = []

    def take(self, pattern: str) -> Iterator[re.Match[str]]:
        """Cross off each match among the words that are left."""
        for match in list(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", self.left, re.I)):
            self.cross_off(*match.span())
            yield match

    def has(self, pattern: str) -> bool:
        return bool(list(self.take(pattern)))

    def refuse(self, pattern: str) -> None:
        """Cross off what was understood but cannot be done, so that it is not half read as something else."""
        self.refused += [match[0].strip() for match in self.take(pattern)]

    def cross_off(self, start: int, end: int) -> None:
        self.left = masked(self.left, start, end)

    def unread(self, known: str) -> tuple[str, ...]:
        """Each run of words that is left, less those at its ends that say nothing or match `known`."""
        runs: list[list[re.Match[str]]] = [[]]
        for word in _WORD.finditer(self.left):
            if word[0][0] in f"{MASK}.?!;," or word[0].lower() == "and":
                runs.append([])
            elif not (is_filler(word[0]) or re.fullmatch(known, word[0], re.I)):
                runs[-1].append(word)
        return (*self.refused, *(self.whole[run[0].start() : run[-1].end()] for run in runs if run))


def is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word))
