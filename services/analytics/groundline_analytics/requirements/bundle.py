"""A requirements bundle: `requirements.yaml` with the questions, and a file of rules for each level in `requirements/`."""

from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import msgspec
import yaml

from groundline_contracts.base import Contract, Scalar, encode, sha256
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.requirements import Basis, Level, Question
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.shipped import bundle_folder
from groundline_jurisdictions.text import decoded
from groundline_jurisdictions.trades.categories import categories

T = TypeVar("T")

MANIFEST = "requirements.yaml"
CATEGORY, INSIDE_CITY = "category", "inside_city_limits"
# The category of a business that the taxonomy has no place for.
OTHER = "other"
# The folder that holds every shipped bundle, zoning's too.
_SHIPPED = bundle_folder("demo").parent

Stage = Literal["planning", "forming", "registering", "location", "building", "permits", "hiring", "operating"]
STAGES: tuple[Stage, ...] = get_args(Stage)


class Entry(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is refused, since it would drop part of a rule unseen."""


class Prompt(Entry, frozen=True, kw_only=True):
    id: str
    text: str
    type: Literal["yes_no", "choice", "number", "category"] = "yes_no"
    choices: tuple[str, ...] = ()
    help: str | None = None
    aliases: tuple[str, ...] = ()
    yes_for: tuple[str, ...] = ()
    asked_for: tuple[str, ...] | None = None

    @property
    def options(self) -> tuple[str, ...]:
        return (*categories(), OTHER) if self.type == "category" else self.choices

    def question(self) -> Question:
        return Question(id=self.id, text=self.text, type=self.type, choices=self.options, help=self.help)


class Rule(Entry, frozen=True, kw_only=True):
    id: str
    title: str
    level: Level
    when: str
    stage: Stage
    after: tuple[str, ...] = ()
    action: str
    # What must still be found out, even once the condition holds.
    detail: str | None = None
    agency: str
    citation: str | None = None
    basis: Basis
    url: str | None = None
    unverified_url: str | None = None
    # False for a gap: something that is usually regulated, and that the bundle holds no rule for where `when` holds.
    covered: bool = True


class Conflict(Entry, frozen=True, kw_only=True):
    when: str
    message: str


class Bundle(Entry, frozen=True, kw_only=True):
    id: str
    name: str
    city: str
    # The places that a question may name, and the answers that each implies.
    places: dict[str, dict[str, Scalar]] = {}
    notices: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    questions: tuple[Prompt, ...]
    rules: tuple[Rule, ...] = ()

    @property
    def sha256(self) -> str:
        return sha256(encode(self))


def _read(path: Path, kind: type[T], defaults: dict[str, Any]) -> T:
    try:
        document = yaml.load(decoded(path.read_bytes()), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        filled = [defaults | entry for entry in document] if isinstance(document, list) else defaults | document
        return msgspec.convert(filled, kind)
    except (yaml.YAMLError, msgspec.ValidationError, TypeError) as error:
        raise InputError("bad_bundle", f"{path.name} is not valid: {error}. See docs/guides/requirements.md.") from None


def read_bundle(folder: Path) -> Bundle:
    bundle = _read(folder / MANIFEST, Bundle, {"id": folder.resolve().name})
    defaults: dict[str, dict[str, Any]] = {level: {"level": level} for level in get_args(Level)}
    defaults["advice"] = {"basis": "advice", "agency": "Groundline's own advice"}
    defaults["not_covered"] = {"covered": False, "basis": "general_knowledge", "level": "county", "stage": "planning"}
    rules = list(bundle.rules)
    for name, given in defaults.items():
        if (path := folder / "requirements" / f"{name}.yaml").is_file():
            rules += _read(path, list[Rule], given)
    bundle = msgspec.structs.replace(bundle, rules=tuple(rules))
    if faults := _faults(bundle):
        raise InputError("bad_bundle", f"The bundle {bundle.id} is not valid. {' '.join(faults)}")
    return bundle


def _faults(bundle: Bundle) -> list[str]:
    prompts = {prompt.id: prompt for prompt in bundle.questions}
    ids = [rule.id for rule in bundle.rules]
    faults = [f"It must ask {name}." for name in (CATEGORY, INSIDE_CITY) if name not in prompts]
    faults += [f"Two rules have the id {id}." for id in sorted(set(ids)) if ids.count(id) > 1]
    for prompt in bundle.questions:
        named = {*prompt.yes_for, *(prompt.asked_for or ())}
        faults += [f"{prompt.id} names no category {id!r}." for id in sorted(named - set(categories()))]
    for place, answers in bundle.places.items():
        faults += [f"{place} answers {name}, which is not asked." for name in sorted(set(answers) - set(prompts))]
    conditions = [(rule.id, rule.when) for rule in bundle.rules] + [("A conflict", c.when) for c in bundle.conflicts]
    for id, text in conditions:
        names = parse(text).names
        for name in sorted(names - set(prompts)):
            faults.append(f"{id} reads {name}, which is not asked.{did_you_mean(name, prompts)}")
        options = {option for name in names & set(prompts) for option in prompts[name].options}
        faults += [
            f"{id} tests for {word!r}, which is no answer." for word in text.split('"')[1::2] if word not in options
        ]
    for rule in bundle.rules:
        faults += [f"{rule.id} comes after {id}, which is no rule." for id in rule.after if id not in ids]
        if (rule.basis == "official") != bool(rule.url):
            faults.append(f"{rule.id} must have a `url` if, and only if, its basis is official.")
    try:
        TopologicalSorter({rule.id: rule.after for rule in bundle.rules}).prepare()
    except CycleError as error:
        faults.append(f"These rules wait on each other: {', '.join(error.args[1])}.")
    return faults


def shipped_ids() -> list[str]:
    return sorted(path.parent.name for path in _SHIPPED.glob(f"*/{MANIFEST}"))


@cache
def shipped_bundle(id: str) -> Bundle:
    if id not in (known := shipped_ids()):
        hint = did_you_mean(id, known) or f" There is: {', '.join(known)}."
        raise InputError("unknown_bundle", f"There are no business requirements for {id!r}.{hint}")
    return read_bundle(_SHIPPED / id)
