"""What changed between two reports: the causes, and the figures."""

from collections.abc import Iterator, Mapping
from typing import Any

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Value
from groundline_contracts.reports import Report
from groundline_contracts.research import Change, ReportDiff, ValueChange


def _flat(request: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Scalar]]:
    for name, item in request.items():
        if isinstance(item, Mapping):
            yield from _flat(item, f"{prefix}{name}.")
        elif item is not None:
            yield prefix + name, item if isinstance(item, Scalar) else str(item)


def _changes(before: Mapping[str, Scalar], after: Mapping[str, Scalar]) -> tuple[Change, ...]:
    names = sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
    return tuple(Change(name=name, before=before.get(name), after=after.get(name)) for name in names)


def _says(value: Value | None) -> object:
    """A figure has not changed merely because it was read from a newer dataset."""
    return value and (value.value, value.lenient, value.unit, value.confidence)


def differences(before: Report, after: Report, hashes: tuple[str, str]) -> ReportDiff:
    if before.kind != after.kind:
        raise InputError("different_kinds", f"A {before.kind} report cannot be compared with a {after.kind} report.")
    both = before, after
    pairs = ((id, before.values.get(id), after.values.get(id)) for id in sorted({*before.values, *after.values}))
    return ReportDiff(
        before=hashes[0],
        after=hashes[1],
        request=_changes(*(dict(_flat(report.request)) for report in both)),
        datasets=_changes(*({name: dataset.sha256 for name, dataset in report.datasets.items()} for report in both)),
        versions=_changes(
            *({"platform": report.platform_version} | report.engines | report.libraries for report in both)
        ),
        values=tuple(ValueChange(id=id, before=old, after=new) for id, old, new in pairs if _says(old) != _says(new)),
    )
