"""Files of typed records: Parquet, JSON Lines, and a JSON list of objects or of GeoJSON features."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from groundline_contracts.errors import InputError
from groundline_ingest.tables.cells import cell_text
from groundline_ingest.tables.pages import is_one_page
from groundline_ingest.tables.rows import Batch, Known, Layout, batches_of, distinct_headings, layout_of
from groundline_ingest.tables.text_files import open_text

Records = Callable[[dict[str, list[int]]], Iterator[tuple[int, dict[str, Any]]]]

_BY_LINE = re.compile(r"\s*\{[^\r\n]*\},?[ \t]*[\r\n]\s*[{#/`]")
_DEGREES = re.compile(r" ?-?\d{1,3}(?:\.\d+)? ?")
_PARQUET_ROWS = 20_000
_MOST_COLUMNS = 2000


def open_parquet(source: Path | bytes) -> Layout:
    """Columns keep their types, nested ones too."""
    import pyarrow.parquet as pq

    def opened() -> pq.ParquetFile:
        return pq.ParquetFile(pa.BufferReader(source) if isinstance(source, bytes) else source, pre_buffer=False)

    with opened() as file:
        names = dict(zip(distinct_headings(file.schema_arrow.names), file.schema_arrow.names, strict=True))

    def read(wanted: Sequence[str], _: dict[str, list[int]]) -> Iterator[Batch]:
        line = 1
        with opened() as file:
            for batch in file.iter_batches(_PARQUET_ROWS, columns=[names[heading] for heading in wanted]):
                columns = {heading: batch.column(batch.schema.names.index(names[heading])) for heading in wanted}
                yield Batch(pa.table(columns), np.arange(line, line + len(batch)))
                line += len(batch)

    return Layout(list(names), read, {"format": "Parquet"})


def open_json(path: Path, encoding: str, start: str, known: Known) -> Layout | None:
    """Nested objects become columns such as `address.city`; lists stay JSON text."""
    by_line = bool(_BY_LINE.match(start))
    found = {"format": "JSON Lines" if by_line else "JSON", "encoding": encoding}
    records: Records = partial(_lines, path, encoding)
    if not by_line:
        items = _items(path, encoding)
        if items and all(isinstance(item, list) for item in items):
            # The Census Bureau's API answers with rows, the first of them the headings.
            layout = layout_of(lambda: ((n, list(map(cell_text, row))) for n, row in enumerate(items, 1)), known)
            return layout and replace(layout, found=found)
        records = partial(_objects, items)
        found |= {"shapes": "areas"} if items and all(map(_is_area, items[:100])) else {}
    keys: dict[str, Any] = {}
    for _, record in records({}):
        keys |= record
        if len(keys) > _MOST_COLUMNS:
            raise InputError("bad_table", f"{path.name} has over {_MOST_COLUMNS:,} keys: give one object a record.")
    if not keys:
        return None
    names = dict(zip(distinct_headings(keys), keys, strict=True))

    def read(wanted: Sequence[str], left_out: dict[str, list[int]]) -> Iterator[Batch]:
        chosen = [names[heading] for heading in wanted]
        rows = ((line, [cell_text(record.get(key)) for key in chosen]) for line, record in records(left_out))
        return batches_of(rows, list(wanted), wanted)

    return Layout(list(names), read, found)


def _parse(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        import json

        # Python's own writer gives NaN for a missing number.
        document = json.loads(text, parse_constant=lambda _: None)
        return msgspec.json.decode(json.dumps(document, ensure_ascii=False).encode(errors="replace"))


def _lines(path: Path, encoding: str, left_out: dict[str, list[int]]) -> Iterator[tuple[int, dict[str, Any]]]:
    with open_text(path, encoding) as text:
        for line, content in enumerate(text, 1):
            if content := content.strip().removesuffix(","):
                try:
                    record = _parse(content)
                except (ValueError, RecursionError):
                    record = None
                if isinstance(record, dict):
                    yield line, _flat(record)
                else:
                    left_out.setdefault("not a JSON object", []).append(line)


def _items(path: Path, encoding: str) -> list[Any]:
    with open_text(path, encoding) as text:
        try:
            document = _parse(text.read())
        except (ValueError, RecursionError) as error:
            raise InputError("bad_table", f"{path.name} is not valid JSON: {error}.") from None
    if not isinstance(document, dict):
        return list(document)
    about = {key: value for key, value in document.items() if key == "links" or not isinstance(value, list)}
    if is_one_page(msgspec.json.encode(about).decode()):
        mend = "Export the whole layer, or join its pages into one file."
        raise InputError("bad_table", f"{path.name} is one page of a server's longer answer. {mend}")
    if document.keys() == {"error"}:
        raise InputError(
            "bad_table", f"{path.name} holds a server's error and no table: {str(document['error'])[:200]}"
        )
    if isinstance(document.get("features"), list):
        return list(document["features"])
    lists = [item for item in document.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
    return max(lists, key=len, default=[document])


def _objects(items: list[Any], left_out: dict[str, list[int]]) -> Iterator[tuple[int, dict[str, Any]]]:
    for place, record in enumerate(items, 1):
        if isinstance(record, dict):
            yield place, _flat(record)
        else:
            left_out.setdefault("not a JSON object", []).append(place)


def _is_area(feature: Any) -> bool:
    match feature:
        case {"geometry": {"type": "Polygon" | "MultiPolygon"} | {"rings": _}}:
            return True
    return False


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    if isinstance(record.get("properties"), dict) and ("geometry" in record or record.get("type") == "Feature"):
        geometry = record.get("geometry")
        return _flat(record["properties"]) | _middle(
            geometry.get("coordinates") if isinstance(geometry, dict) else None
        )
    if isinstance(record.get("attributes"), dict) and record.keys() <= {"attributes", "geometry"}:
        # Esri's own JSON.
        return _flat(record["attributes"]) | _flat({"geometry": record.get("geometry") or {}})
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) is dict:
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def _middle(coordinates: Any) -> dict[str, float]:
    """A point's own place, or the middle of the bounds of a shape's first line or ring."""
    match coordinates:
        case [int() | float() as longitude, int() | float() as latitude, *_]:
            return {"longitude": longitude, "latitude": latitude}
        case [str() as x, str() as y, *_] if _DEGREES.fullmatch(x) and _DEGREES.fullmatch(y):
            return {"longitude": float(x), "latitude": float(y)}
        case [[list(), *_] as first, *_]:
            return _middle(first)
        case list() if points := list(filter(None, map(_middle, coordinates))):
            return {key: (min(p[key] for p in points) + max(p[key] for p in points)) / 2 for key in points[0]}
    return {}
