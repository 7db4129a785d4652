"""A screen's rows as CSV, GeoParquet and GeoPackage, written a chunk at a time."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from groundline_runtime.storage.screen_tables import Table

# Text that a spreadsheet would run as a formula. An id such as "-12" or "---" is harmless, and is left as it is.
_FORMULA = r"^([=+@\t\r]|-.*[A-Za-z(=|])"
# With no `crs`, GeoParquet is in longitude and latitude.
_GEO = {
    "version": "1.1.0",
    "primary_column": "geometry",
    "columns": {"geometry": {"encoding": "WKB", "geometry_types": ["MultiPolygon"]}},
}


def write_csv(path: Path, chunks: Iterator[Table]) -> None:
    """Quoted only where a cell needs it, so the bytes do not depend on how the rows were chunked."""
    with path.open("wb") as file:
        for number, rows in enumerate(chunks):
            if not number:
                file.write(f"{','.join(rows.column_names)}\n".encode())
            lines = pc.binary_join_element_wise(*map(_cells, rows.columns), ",", null_handling="replace")
            file.write("".join(f"{line}\n" for line in lines.to_pylist()).encode())


def _cells(column: Table) -> Table:
    if column.type != pa.string():
        return column.cast(pa.string())
    coded = column.combine_chunks().dictionary_encode()
    texts = pc.replace_substring_regex(coded.dictionary, _FORMULA, r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(texts, '[",\r\n]'), quoted, texts).take(coded.indices)


def write_parquet(path: Path, chunks: Iterator[Table]) -> None:
    import pyarrow.parquet

    first = next(chunks)
    schema = first.schema.with_metadata({"geo": json.dumps(_GEO)})
    with pyarrow.parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        for rows in chain([first], chunks):
            writer.write_table(rows)


def write_geopackage(path: Path, chunks: Iterator[Table]) -> None:
    import pyogrio

    first = next(chunks)
    batches = (batch for rows in chain([first], chunks) for batch in rows.to_batches())
    # A GeoPackage must record when it last changed, and a clock would change its hash.
    pyogrio.set_gdal_config_options({"OGR_CURRENT_DATE": "2000-01-01T00:00:00.000Z"})
    pyogrio.write_arrow(
        pa.RecordBatchReader.from_batches(first.schema, batches),
        path,
        layer="parcels",
        driver="GPKG",
        geometry_name="geometry",
        geometry_type="MultiPolygon",
        crs="EPSG:4326",
    )


WRITERS = {"csv": write_csv, "parquet": write_parquet, "gpkg": write_geopackage}
