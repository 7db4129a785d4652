"""The typed tools that a model may call about a parcel. They run engines and read evidence, and do nothing else."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec

from groundline_contracts.assumptions import CATALOGUE, Assumption
from groundline_contracts.base import Line, Scalar
from groundline_contracts.copilot import Finding
from groundline_contracts.errors import GroundlineError, InputError, did_you_mean
from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_value
from groundline_contracts.study import HEADLINE
from groundline_copilot.answers.land_summary import origin_of
from groundline_copilot.answers.writing import as_name
from groundline_copilot.grounding.amounts import Amount, find_amounts
from groundline_copilot.grounding.characters import plain
from groundline_copilot.grounding.terms import terms_of
from groundline_copilot.models.chat import Tool, ToolCall
from groundline_copilot.questions.changes import Change, Direction, in_unit
from groundline_copilot.study_result import StudyResult

MOST_STUDIES = 3
_MOST_ROWS = 12
_SHOWN = (*HEADLINE, "scheme.units", "scheme.storeys", "deal.surplus", "land.price", "returns.target")


class Setting(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[Line, msgspec.Meta(description="An assumption, such as land.price")]
    value: Annotated[str | float | bool, msgspec.Meta(description="As the user wrote it, such as $200,000 or 7%")]
    direction: Annotated[Direction, msgspec.Meta(description="Set it to the value, or move it up or down by it")] = "to"


class RunStudy(msgspec.Struct, forbid_unknown_fields=True):
    """Study the parcel again with changed assumptions."""

    changes: Annotated[list[Setting], msgspec.Meta(max_length=8)] = []


class FindFigures(msgspec.Struct, forbid_unknown_fields=True):
    """Look up more figures, rules and assumptions in the study, such as "front setback" or "duplex cost"."""

    words: Line


class ExplainFigure(msgspec.Struct, forbid_unknown_fields=True):
    """The formula, citation and inputs of one figure."""

    id: Line


_ARGUMENTS: dict[str, type[msgspec.Struct]] = {
    "run_study": RunStudy,
    "find_figures": FindFigures,
    "explain_figure": ExplainFigure,
}


def _tool(name: str, arguments: type[msgspec.Struct]) -> Tool:
    """References are written out, since small servers do not follow them."""
    definitions = msgspec.json.schema(arguments)["$defs"]

    def inline(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        return {key: inline(part) for key, part in node.items() if key not in ("title", "pattern")}

    schema = inline(definitions[arguments.__name__])
    return Tool(name, schema.pop("description"), schema)


TOOLS = tuple(_tool(name, arguments) for name, arguments in _ARGUMENTS.items())


def _row(value: Value) -> dict[str, str]:
    row = {"id": value.id, "label": value.label, "value": format_value(value)}
    return row | ({"reason": value.reason} if value.reason else {})


def digest(study: StudyResult, wanted: Sequence[str] = ()) -> dict[str, Any]:
    """The `wanted` figures of a study, or else its main ones, already written as they may be repeated."""
    site, use = study.site, study.use()
    return {
        "parcel": as_name(site.parcel_id),
        "district": as_name(site.district),
        "best_use": as_name(use.name) if use else None,
        "figures": [_row(study.values[id]) for id in dict.fromkeys(wanted or _SHOWN) if id in study.values],
    }


class Toolbox:
    def __init__(
        self,
        studies: list[StudyResult],
        said: Sequence[str],
        rerun: Callable[[Sequence[Change]], None],
        refused: list[Finding],
    ) -> None:
        """`studies` are this turn's, the current one last. `said` is all that the user has written.

        A figure that the model made up is added to `refused`.
        """
        self.studies, self.rerun = studies, rerun
        self.said = plain("\n".join(said)).text
        self.refused = refused
        self._runs = 0

    def call(self, call: ToolCall) -> str:
        """A result or an error, as JSON. A bad call is the model's to mend."""
        try:
            if call.name not in _ARGUMENTS:
                raise InputError("unknown_tool", f"There is no such tool. The tools are {', '.join(_ARGUMENTS)}.")
            arguments = msgspec.json.decode(call.arguments or "{}", type=_ARGUMENTS[call.name])
            result = getattr(self, f"_{call.name}")(arguments)
        except (ValueError, RecursionError) as error:
            result = {"error": f"The arguments are not valid: {error}"[:300]}
        except GroundlineError as error:
            result = {"error": error.message}
        return json.dumps(result, ensure_ascii=False)

    def _run_study(self, arguments: RunStudy) -> dict[str, Any]:
        changes = [self._vouched(setting) for setting in arguments.changes]
        if changes:
            if self._runs == MOST_STUDIES:
                raise InputError("too_many_studies", "No more studies can be run in this turn. Answer now.")
            self._runs += 1
            self.rerun(changes)
        return digest(self.studies[-1], [*_SHOWN, *(change.name for change in changes)])

    def _find_figures(self, arguments: FindFigures) -> dict[str, Any]:
        wanted = terms_of(arguments.words.replace(".", " of "))
        values = self.studies[-1].values

        def overlap(id: str, label: str) -> tuple[int, bool, bool, int]:
            terms = terms_of(label) | terms_of(id.replace(".", " of "))
            return len(terms & wanted), values[id].kind is Kind.RULE, not id.startswith("use."), -len(terms)

        scores = {id: overlap(id, value.label) for id, value in values.items()}
        best = sorted((id for id in scores if scores[id][0]), key=scores.__getitem__, reverse=True)[:_MOST_ROWS]
        return {"figures": [_row(values[id]) for id in best]}

    def _explain_figure(self, arguments: ExplainFigure) -> dict[str, Any]:
        values = self.studies[-1].values
        if arguments.id not in values:
            raise InputError("unknown_figure", f"There is no such figure.{did_you_mean(arguments.id, values)}")
        value = origin_of(values[arguments.id], values)
        about = {
            name: getattr(value, name) for name in ("kind", "confidence", "formula", "citation", "effective", "basis")
        }
        inputs = [_row(values[id]) for id in value.inputs[:_MOST_ROWS]]
        return _row(value) | {name: text for name, text in about.items() if text} | {"inputs": inputs}

    def _vouched(self, setting: Setting) -> Change:
        """The change, with the user's or an engine's own figure in place of the model's copy of it."""
        assumption = CATALOGUE.get(setting.name)
        if assumption is None:
            raise InputError(
                "unknown_assumption", f"There is no such assumption.{did_you_mean(setting.name, CATALOGUE)}"
            )
        if assumption.form in ("truth", "text") and (assumption.options or assumption.form == "truth"):
            return Change(setting.name, setting.value)
        written = setting.value if isinstance(setting.value, str) else f"{setting.value:.15g}"
        amounts = find_amounts(plain(written).text)
        origin = self._origin(amounts[0], assumption, setting.direction) if len(amounts) == 1 else None
        if origin is None:
            reason = f"the model passed it as {setting.name}, and neither the user nor an engine gave it"
            self.refused.append(Finding(text=written[:100], start=0, end=0, code="no_match", reason=reason))
            raise InputError(
                "ungrounded_argument", "That figure came from neither the user nor an engine. Ask the user for it."
            )
        return Change(setting.name, origin, setting.direction)

    def _origin(self, amount: Amount, assumption: Assumption, direction: Direction) -> Amount | Scalar | None:
        def number(of: Amount, unit: str) -> float | None:
            try:
                return in_unit(of, unit, assumption.label)
            except InputError:
                return None

        for unit in (assumption.unit, *(["fraction"] if direction != "to" else [])):
            passed = number(amount, unit)
            for said in find_amounts(self.said) if passed is not None else ():
                if number(said, unit) == passed:
                    return said
        passed = number(amount, assumption.unit)
        if passed is None or direction != "to":
            return None
        # Another assumption's default is no engine's finding: a vacancy of 5% does not vouch for a cap rate of 5%.
        results = (
            v
            for study in self.studies
            for v in study.values.values()
            if v.kind is not Kind.ASSUMPTION or v.id == assumption.name
        )
        rounding = 0.5 if abs(passed) >= 1000 else abs(passed) * 1e-3
        for value in results:
            if (
                value.unit == assumption.unit
                and isinstance(value.value, int | float)
                and abs(value.value - passed) <= rounding
            ):
                return value.value
        return None
