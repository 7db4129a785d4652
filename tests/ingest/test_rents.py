import pytest

from groundline_ingest.rents.dataset import read_rents


@pytest.mark.parametrize("day", ["2025-03-14", "3/14/25", "45730", "1741910400000", "202503", "FY 2025", "3/25"])
def test_the_year_of_rents_is_read_from_any_spelling_of_their_dates(tmp_path, day):
    (tmp_path / "rents.csv").write_text(f"Beds,Rent,Zip,Listed\n1,1850,02139,{day}\n2,2400,02139,{day}\n")
    assert read_rents(tmp_path / "rents.csv", {}).rents.year == 2025
