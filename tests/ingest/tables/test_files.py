import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_ingest.tables import Field, TableOptions, open_table

FIELDS = (Field("name"), Field("zip", ("postal code",)), Field("price", ("amount",), required=True, unless=("per",)))
CLEAN = "Name,Postal Code,Price\nCafé Noël,02139,1250.5\nO’Hara,31401,7\n"
ROWS = [("Café Noël", "02139", 1250.5), ("O’Hara", "31401", 7.0)]


def opened(folder, content, **options):
    (folder / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    return open_table(folder / "file", FIELDS, TableOptions.of(options))


def rows_of(table):
    rows, at = table.read(), table.columns
    prices = table.numbers(rows[at["price"]], "price").tolist()
    return list(zip(rows[at["name"]].to_pylist(), rows[at["zip"]].to_pylist(), prices, strict=True))


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes on the export", datetime.date(2024, 1, 2)])
    sheet = book.create_sheet("Data")
    for row in (["County report"], [], ["Name", "Zip", "Price"], *([n, int(z), p] for n, z, p in ROWS)):
        sheet.append(row)
    sheet["B4"].number_format = "00000"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def parquet(columns):
    pq.write_table(pa.table(columns), buffer := io.BytesIO())
    return buffer.getvalue()


RECORDS = [{"name": name, "address": {"zip": code}, "price": price} for name, code, price in ROWS]
SPELLINGS = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(table=CLEAN),
    "marked utf-8": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "excel for the mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "unmarked utf-16": CLEAN.encode("utf-16-le"),
    "european": "sep=;\nName;Postal Code;Price\nCafé Noël;02139;1.250,50 €\nO’Hara;31401;7\n",
    "titles and totals": f"County, annual report\nPrinted,2024\n\n{CLEAN}\n,,\nTotal,,1257.5\nEnd of report\n",
    "repeated headings": CLEAN.replace("O’Hara", "Name,Postal Code,Price\nO’Hara"),
    "quoted and padded": 'Name, Postal Code, Price\n "Café Noël" , ="02139","$1,250.50"\nO’Hara,31401,7,,\n',
    "workbook": workbook(),
    "parquet": parquet(dict(zip(("name", "zip", "price"), zip(*ROWS, strict=True), strict=True))),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json": json.dumps({"results": RECORDS}, indent=1),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_rows(tmp_path, spelling):
    assert rows_of(opened(tmp_path, SPELLINGS[spelling])) == ROWS


def test_the_encoding_is_reported_and_may_be_named(tmp_path):
    assert opened(tmp_path, SPELLINGS["windows"]).found["encoding"] == "cp1252"
    assert rows_of(opened(tmp_path, CLEAN.encode("mac-roman"), encoding="mac-roman")) == ROWS


@pytest.mark.parametrize(
    ("content", "options", "shown"),
    [
        (CLEAN.encode("cp1252"), {}, "'Café', 'Noël', 'O’Hara'"),
        (CLEAN.encode() + "Peña,31401,9\n".encode("cp1252"), {}, "'CafÃ©'"),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "'Caf\ufffd'"),
        (CLEAN.replace("Café", "\x1b[32mCafé\x1b[0m").encode("cp1252"), {}, "'Noël'"),
    ],
)
def test_a_doubtful_spelling_is_shown(tmp_path, content, options, shown):
    [warning] = opened(tmp_path, content, **options).warnings()
    assert shown in warning
    assert [hint.name for hint in warning.hints] == ["encoding"]


def test_cyrillic_needs_no_option(tmp_path):
    names = ["Кафе Пушкин", "Аптека на углу", "Ресторан Москва", "Салон красоты"]
    content = "name,zip,price\n" + "".join(f"{name},31401,7\n" for name in names)
    assert [name for name, _, _ in rows_of(opened(tmp_path, content.encode("cp1251")))] == names


def test_a_certain_spelling_needs_no_warning(tmp_path):
    assert not opened(tmp_path, CLEAN).warnings()
    assert not opened(tmp_path, CLEAN.encode("mac-roman"), encoding="mac-roman").warnings()


def test_nested_parquet_columns_stay_nested(tmp_path):
    table = opened(tmp_path, parquet({"price": [1], "names": [{"primary": "A", "others": ["B"]}]}))
    assert table.read()["names"].to_pylist() == [{"primary": "A", "others": ["B"]}]


def test_rows_come_in_batches_with_their_lines(tmp_path):
    table = opened(tmp_path, "Title\nname,zip,price" + ",x" * 97 + "\n" + "a,1,2\n" * 9000)
    batches = list(table.batches(["price"]))
    assert len(batches) > 1
    assert [line for batch in batches for line in batch.lines] == list(range(3, 9003))


def test_a_row_with_too_many_cells_is_reported_and_not_shifted(tmp_path):
    table = opened(tmp_path, CLEAN + "Smith, Jones,31401,9\n")
    assert rows_of(table) == ROWS
    assert table.left_out == {"more cells than there are headings": [4]}


def test_one_overlong_row_does_not_make_a_cell_of_two_lines_look_unclosed(tmp_path):
    table = opened(tmp_path, CLEAN + 'a,1,2,b,1,2\n"Upper floor\nrear, left",31401,9\n')
    assert rows_of(table)[-1] == ("Upper floor\nrear, left", "31401", 9)


def test_a_heading_that_only_contains_a_name_comes_second_and_the_user_first(tmp_path):
    content = "Price per ft,Total Price USD,Other\n1,2,3\n"
    assert opened(tmp_path, content).columns == {"price": "Total Price USD"}
    assert opened(tmp_path, content, **{"map.price": "other"}).columns == {"price": "Other"}
    assert opened(tmp_path, content, **{"map.amount": "Other"}).columns == {"price": "Other"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("name,zip,price\n", {}, "no rows"),
        ("name,zip\na,1\n", {}, "--map price=COLUMN"),
        (CLEAN, {"map.price": "Prize"}, "Did you mean 'Price'"),
        (CLEAN, {"map.prize": "Price"}, "Did you mean 'price'"),
        (CLEAN, {"encoding": "rot13"}, "no encoding"),
        (CLEAN + '"Open,1,2\nb,1,2\nc,1,2\n', {}, "quotation mark on line 4"),
        (gzip.compress(CLEAN.encode())[:-12], {}, "cut short"),
        (SPELLINGS["parquet"][:-20], {}, "damaged"),
        (SPELLINGS["workbook"], {"sheet": "data2"}, "Did you mean 'Data'"),
        (b"\xd0\xcf\x11\xe0 and no more", {}, "cannot be read as a workbook"),
        (zipped(a=CLEAN, b=CLEAN), {}, "holds 2 files"),
        ("<html><body>Sign in</body></html>", {}, "not a table"),
    ],
    ids=lambda given: given if isinstance(given, str) and "\n" not in given else "",
)
def test_a_bad_file_is_named_with_its_mend(tmp_path, content, options, message):
    with pytest.raises(InputError, match=message):
        opened(tmp_path, content, **options).read()


@given(st.sampled_from(sorted(SPELLINGS)), st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_a_damaged_file_is_read_or_refused_as_bad_input(tmp_path_factory, spelling, place, damage, cut):
    content = SPELLINGS[spelling] if isinstance(SPELLINGS[spelling], bytes) else SPELLINGS[spelling].encode()
    at = int(place * len(content))
    try:
        table = opened(
            tmp_path_factory.mktemp("damaged"), content[:at] + damage + content[at + len(damage) :] * (not cut)
        )
        assert len(table.read()) > 0
    except InputError as error:
        assert "file" in error.message or "--map" in str(error)


def test_features_of_any_shape_have_a_place(tmp_path):
    ring = [[0, 10], [4, 10], [4, 12], [0, 10]]
    shapes = [{"coordinates": each} for each in ([2, 11], ring, [ring], [[ring]], [])]
    features = [{"type": "Feature", "properties": {"price": 1}, "geometry": shape} for shape in (*shapes, None)]
    rows = opened(tmp_path, json.dumps({"features": features})).read()
    assert rows["longitude"].to_pylist() == [*"2222", None, None]
    assert rows["latitude"][3].as_py() == "11"
