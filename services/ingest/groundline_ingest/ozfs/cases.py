"""Turn a constraint's or definition's entries into cases of the rule model."""

import re
from typing import Any

import msgspec

from groundline_contracts.errors import InputError
from groundline_ingest.ozfs.document import as_list, as_text, unknown_keys
from groundline_jurisdictions.conditions import NotAnExpression, parse
from groundline_jurisdictions.model import Bound, Case

_PICKS: dict[str, Bound] = {"min": "min", "minimum": "min", "max": "max", "maximum": "max"}
# An unread key with such a name may say when the entry applies.
_LIMITING = re.compile(r"cond|when|^if|appl|only|use|type|unless|except", re.IGNORECASE)
_STATEMENT = re.compile(r"^import\s+[\w.]+\s*($|[;,\n])|^from\s+[\w.]+\s+import\b|__\w+__")


def read_cases(entries: Any, *, labels: bool = False) -> tuple[Case, ...]:
    """With `labels`, the values are text: the specification leaves them unquoted, and real feeds quote them."""
    cases = [_case(entry, labels) for entry in as_list(entries)]
    if len(cases) > 1 and all(case.doubt and case.when == cases[0].when for case in cases):
        # Entries told apart only by prose share out the possibilities, so one of them applies.
        cases[-1] = msgspec.structs.replace(cases[-1], doubt=None, note=cases[-1].doubt)
    return tuple(cases)


def _case(entry: Any, labels: bool) -> Case:
    if not isinstance(entry, dict):
        entry = {"expression": entry}
    if "use_name" in entry:
        raise InputError("older_ozfs", "an entry has `use_name`, from an older OZFS schema. Export it as OZFS 0.5.0.")
    unread = unknown_keys(entry, ("expression", "condition", "min_max"))
    texts = [as_text(value) for value in as_list(entry.get("expression"))]
    texts = [repr(text) if labels and re.fullmatch(r"[\w +-]+", text) else text for text in texts]
    values = tuple(dict.fromkeys(parse(text).text for text in texts))
    if not values:
        raise InputError("bad_ozfs", "an entry has no `expression`.")
    conditions = [text for item in as_list(entry.get("condition")) if (text := as_text(item))]
    if unread := [key for key in unread if _LIMITING.search(key) and entry[key]]:
        conditions.append(f"The entry has a `{unread[0]}` that was not understood")
    when = tuple(text for text in conditions if _is_logic(text))
    prose = "; ".join(text for text in conditions if text not in when) or None
    stated = entry.get("min_max")
    pick = _PICKS.get(as_text(stated).lower())
    if stated and not pick:
        raise InputError("bad_ozfs", f'`min_max` is {stated!r}; it must be "min" or "max".')
    # Prose over several values says which of them applies. Over one value, it says whether that applies at all.
    if len(values) > 1 and not pick:
        return Case(when=when, values=values, note=prose)
    return Case(when=when, values=values, pick=pick, doubt=prose)


def _is_logic(condition: str) -> bool:
    try:
        parse(condition)
    except NotAnExpression:
        if _STATEMENT.search(condition):
            raise
        return False
    return True
