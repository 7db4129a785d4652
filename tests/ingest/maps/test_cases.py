"""Small invented files that were once misread."""

import json
import shutil
from pathlib import Path

import pytest

from groundline.cli.land.envelopes import write_envelopes
from groundline_contracts.errors import InputError
from groundline_contracts.parcels import LotLines, LotLinesQuery, ParcelMatches, ParcelSearch
from groundline_ingest.ozfs import read_feed

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture(scope="module")
def client(stack):
    with stack.client() as connected:
        yield connected


def found(client, jurisdiction, text):
    return client.ask(LotLinesQuery(jurisdiction=jurisdiction, parcel_id=text), LotLines, timeout=120).parcel_id


def test_a_hyphenated_house_number_is_neither_cut_nor_a_range(stack, client):
    stack.run("ingest", "bundle", CASES / "hyphen-address/hyphen", "--data", CASES / "hyphen-address")
    assert [found(client, "hyphen", f"{number} Example St") for number in ("65-43", "65-47", "12-40")] == [
        "P0",
        "P1",
        "P2",
    ]
    for absent in ("110-55 Sample Ave", "110 Sample Ave", "65-45 Example St", "14 Example St"):
        with pytest.raises(InputError, match="There is no parcel"):
            found(client, "hyphen", absent)


def test_house_numbers_of_other_places(stack, client, tmp_path):
    parcels = json.loads((CASES / "hyphen-address/parcels.geojson").read_text())
    addresses = ["91-1001 Sample Dr", "N12W3456 Lake Rd", "37-38 82 Street", "65-73 Example St"]
    for feature, address in zip(parcels["features"], addresses, strict=True):
        feature["properties"]["ADDRESS"] = address
    folder = shutil.copytree(CASES / "hyphen-address", tmp_path / "case")
    (folder / "parcels.geojson").write_text(json.dumps(parcels))
    manifest = folder / "hyphen/jurisdiction.yaml"
    manifest.write_text(manifest.read_text().replace("id: hyphen", "id: numbers"))
    stack.run("ingest", "bundle", folder / "hyphen", "--data", folder)
    typed = ["91-1001 Sample Drive", "n12w3456 Lake Road", "37-38 82nd St", "65-73 Example St"]
    assert [found(client, "numbers", address) for address in typed] == ["P0", "P1", "P2", "P3"]
    for absent in ("91-1003 Sample Dr", "501 Sample Dr", "N12W3458 Lake Rd", "65-71 Example St"):
        with pytest.raises(InputError, match="There is no parcel"):
            found(client, "numbers", absent)


def test_a_row_counter_is_no_id_and_an_address_may_span_columns(stack, client):
    loaded = stack.run("ingest", "bundle", CASES / "parcel-id-guess/idguess", "--data", CASES / "parcel-id-guess")
    assert "address = ADDRESS+STREET, id = AcctNum" in loaded.stdout
    assert found(client, "idguess", "102 Sample St") == found(client, "idguess", "200001") == "200001"
    for typed in ("102", "102 Sampel"):
        assert (
            client.ask(ParcelSearch(jurisdiction="idguess", text=typed), ParcelMatches).matches[0].parcel_id == "200001"
        )


@pytest.mark.parametrize("name", ["page.geojson", "page_top.geojson"])
def test_one_page_of_a_download_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="one page"):
        write_envelopes(
            str(CASES / "geojson-one-page" / name), tmp_path / "out.csv", 5, None, crs=None, layer=None, id=None
        )


def test_the_older_ozfs_schema_is_refused_by_name():
    with pytest.raises(InputError, match=r"older OZFS schema.*res_uses"):
        read_feed(CASES / "ozfs-older/town.zoning", CASES / "ozfs-older/town.parcel", [])
