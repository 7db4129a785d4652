from datetime import date

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_ingest.tables import texts
from groundline_ingest.tables.dates import dates
from groundline_ingest.tables.numbers import numbers, parse_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$1,250,000", 1_250_000),
        ("1.250.000,50 €", 1_250_000.5),
        ("USD 450,000.25", 450_000.25),
        ("1\u202f250", 1250),
        ("1'250'000", 1_250_000),
        ("(300)", -300),
        ("$(1,300.00)", -1300),
        ("-$5", -5),
        ("−122,257123", -122.257123),
        ("450k", 450_000),
        ("$1.2M", 1_200_000),
        ("1.225e+006", 1_225_000),
        ("1,850 sq ft", 1850),
        ("0,125", 0.125),
        (".5", 0.5),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "about 5", "1.2.3", "12 14", "3-4", "(3", "inf", "1e999", "2024-01-02", "1,2,3"])
def test_what_is_no_number(text):
    assert parse_number(text) is None


@given(st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=20), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_grouping_reads_back(cents, marks):
    written = [f"{each / 100:,.2f}".translate(str.maketrans(",.", marks)) for each in cents]
    assert numbers(pa.array(written), "price", None).tolist() == [each / 100 for each in cents]


def test_a_column_settles_its_own_decimal_mark():
    assert numbers(pa.array(["221.900", "1.225.000"]), "price", ".").tolist() == [221_900, 1_225_000]
    assert numbers(pa.array(["47,511", "47,5112"]), "lat", ".").tolist() == [47.511, 47.5112]


def test_an_open_decimal_mark_is_asked_for():
    with pytest.raises(InputError, match=r"'221.900' may be 221.9 or 221900.*--decimal"):
        numbers(pa.array(["221.900", "5"]), "price", None)
    assert numbers(pa.array(["221.900"]), "price", ",", insist=True).tolist() == [221_900]


def test_missing_is_never_zero():
    cells = pa.array(["N/A", " ", "null", "-", "#REF!", None, "0"])
    assert texts(cells).to_pylist() == [*[None] * 6, "0"]
    assert np.isnan(numbers(cells, "x", ".")).tolist() == [*[True] * 6, False]


@pytest.mark.parametrize(
    "cell",
    [
        *("2014-10-13", "20141013T000000", "20141013", "2014-10-13 23:30:00-07:00", "2014/10/13", "10/13/2014"),
        *("13.10.2014", "10/13/14", "10/13/2014 12:00:00 AM", "13-Oct-14", "October 13th, 2014", "October-13-2014"),
        *("Mon Oct 13 00:00:00 EDT 2014", "13OCT2014", "41925", "41925.5", "1413158400", "1413158400000", "10132014"),
    ],
)
def test_dates_as_people_write_them(cell):
    assert dates(pa.array([cell]), "sold").tolist() == [date(2014, 10, 13)]


def test_the_whole_column_settles_day_and_month():
    assert dates(pa.array(["01/02/2024", "25/02/2024"]), "sold")[0].item() == date(2024, 2, 1)
    assert dates(pa.array(["01/02/2024", "02/25/2024"]), "sold")[0].item() == date(2024, 1, 2)
    assert dates(pa.array(["960423", "10203"]), "sold").tolist() == [date(1996, 4, 23), date(2001, 2, 3)]


def test_an_open_day_and_month_is_asked_for():
    cells = pa.array(["03/03/2024", "01/02/2024", "02/30/2024", None])
    with pytest.raises(InputError, match=r"'01/02/2024' may be 2024-01-02 or 2024-02-01. Give --date-order mdy or"):
        dates(cells, "sold")
    assert dates(cells, "sold", "dmy").tolist() == [date(2024, 3, 3), date(2024, 2, 1), None, None]


@given(st.lists(st.text(st.sampled_from("0123456789/-.,: eTk$()²٣Oct"), max_size=24), min_size=1, max_size=5))
def test_any_text_is_read_or_left_unknown(cells):
    assert len(dates(pa.array(cells), "x", "mdy")) == len(cells)
    assert not np.isinf(numbers(pa.array(cells), "x", ".")).any()
