"""Reports stored by release 0.1.0 have their hints written into their sentences. Later ones carry them as data."""

import re

_REST_OF_SENTENCE = r"(?:[^.]|\.(?=\w))*"
_OPTION_HINT = re.compile(
    rf"(?<=[.)]) (To decide it: --set|Answer \w+ to change it|Set [a-z]+\.\w|`groundline ){_REST_OF_SENTENCE}\."
    rf"|: (see `groundline |set [a-z]+\.\w){_REST_OF_SENTENCE}"
)


def without_hints(text: str) -> str:
    return _OPTION_HINT.sub("", text)
