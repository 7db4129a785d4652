"""A released name, for programs that print the sentences of a 0.1.0 report, which had its hints written in.

Nothing in the project calls it: hints travel as data.
"""

import re

_REST_OF_SENTENCE = r"(?:[^.]|\.(?=\w))*"
_OPTION_HINT = re.compile(
    rf"(?<=[.)]) (To decide it: --set|Answer \w+ to change it|Set [a-z]+\.\w|`groundline ){_REST_OF_SENTENCE}\."
    rf"|: (see `groundline |set [a-z]+\.\w){_REST_OF_SENTENCE}"
)


def without_hints(text: str) -> str:
    return _OPTION_HINT.sub("", text)
