import pytest
import shapely

from groundline.cli.jurisdictions.map_files import gathered
from groundline_contracts.errors import GroundlineError, InputError
from groundline_ingest.features import arcgis, open_features
from groundline_ingest.features.arcgis import allowed_url, download_layer
from groundline_ingest.maps import read_map
from groundline_jurisdictions.layers import Layers, ParcelLayer, ZoneLayer
from groundline_runtime.settings import Settings
from tests.support.maps import on_earth, write_geojson

IDS = [40, 3, 17, 8, 21, 5, 90, 11]


@pytest.fixture
def lots(server):
    for id in IDS:
        ring = shapely.get_coordinates(on_earth(shapely.box(50 * id, 0, 50 * id + 50, 100, ccw=False))).tolist()
        server.features.append({"attributes": {"OBJECTID": id, "PIN": f"P{id}"}, "geometry": {"rings": [ring]}})
    return server


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(arcgis, "sleep", (seconds := []).append)
    return seconds


def downloaded(url, folder):
    download_layer(url, folder / "layer.json")
    with open_features(folder / "layer.json") as features:
        return [id for batch in features.batches(features.placing(), 100) for id in batch.cells("OBJECTID")]


@pytest.mark.parametrize("supports_pagination", [True, False])
@pytest.mark.parametrize("page_size", [3, 2])
def test_every_feature_arrives_once(lots, tmp_path, supports_pagination, page_size):
    lots.supports_pagination, lots.page_size = supports_pagination, page_size
    assert downloaded(lots.url, tmp_path) == sorted(IDS)


def test_passing_faults_are_retried(lots, tmp_path, waits):
    in_the_body = {"error": {"code": 500, "message": "Error performing query operation"}}
    lots.faults = [
        (503, "busy", {}),
        (200, in_the_body, {}),
        (429, "", {"Retry-After": "7"}),
        (200, '{"features": [', {}),
    ]
    assert downloaded(lots.url.removesuffix("/0"), tmp_path) == sorted(IDS)
    assert waits == [0.25, 0.5, 7, 2]


@pytest.mark.parametrize("supports_pagination", [True, False])
def test_a_page_that_is_too_large_for_the_server_is_halved(lots, tmp_path, waits, supports_pagination):
    lots.supports_pagination, lots.max_record_count, lots.largest_page = supports_pagination, 2000, 2
    assert downloaded(lots.url, tmp_path) == sorted(IDS)


@pytest.mark.parametrize("supports_pagination", [True, False])
def test_a_pasted_spatial_filter_is_kept(lots, tmp_path, supports_pagination):
    lots.supports_pagination = supports_pagination
    east = on_earth(shapely.Point(500, 0)).x
    assert downloaded(f"{lots.url}/query?geometry=-80,0,{east},90&f=json", tmp_path) == [3, 5, 8]


def test_numbers_that_stand_for_names_are_read_as_the_names(lots, tmp_path):
    def coded(name, names):
        return {"name": name, "type": "", "domain": {"codedValues": [{"code": c, "name": n} for c, n in names.items()]}}

    lots.fields = [coded("ZONE", {1: "R-1", 2: "B-2"}), coded("USE", {"SF": "Single family"})]
    for feature in lots.features:
        feature["attributes"] |= {"ZONE": 1 + (feature["attributes"]["OBJECTID"] > 20), "USE": "SF"}
    layers = Layers(parcels=ParcelLayer(url=lots.url, district="ZONE", skip={"ZONE": (2,)}, facts={"use_code": "USE"}))
    with gathered(layers, tmp_path) as files, read_map(layers, files) as found:
        assert {zone.code for zone in found.zones} == {"R-1"}
        assert [parcel.facts["use_code"] for parcel in found.parcels] == ["SF"] * 5


def test_a_server_that_keeps_failing_is_given_up(lots, tmp_path, waits):
    lots.faults = [(503, "busy", {})] * 5
    with pytest.raises(GroundlineError, match="failed 5 times, last with status 503"):
        downloaded(lots.url, tmp_path)


def test_a_server_that_repeats_its_first_page_is_noticed(lots, tmp_path):
    lots.ignores_offset = True
    with pytest.raises(GroundlineError, match="counted 8 features and gave 3"):
        downloaded(lots.url, tmp_path)


def test_a_token_is_asked_for_and_never_shown(lots, tmp_path):
    lots.token = "s3cret"
    with pytest.raises(InputError, match=r"Token Required.*\?token=") as refusal:
        downloaded(f"{lots.url}?token=mistaken", tmp_path)
    assert "mistaken" not in str(refusal.value)
    assert downloaded(f"{lots.url}/query?token=s3cret", tmp_path) == sorted(IDS)


def test_a_redirect_is_not_followed(lots, tmp_path):
    lots.faults = [(302, "", {"Location": f"{lots.origin}/elsewhere"})]
    with pytest.raises(InputError, match="status 302"):
        downloaded(lots.url, tmp_path)
    assert "/elsewhere" not in lots.requests


def test_a_request_names_a_url_only_on_the_allowlist(lots, tmp_path):
    layers = Layers(parcels=ParcelLayer(url=lots.url), districts=ZoneLayer(file="zones", value="R"))
    files = {"zones": write_geojson(tmp_path / "zones", [(shapely.box(0, 0, 5000, 100), {})])}
    with (
        pytest.raises(InputError, match="GROUNDLINE_INGEST_URL_ALLOWLIST"),
        read_map(layers, files, settings=Settings()),
    ):
        pass
    assert lots.requests == []
    with read_map(layers, files, settings=Settings(ingest_url_allowlist=f"{lots.origin}/arcgis/rest")) as found:
        assert len(found.parcels) == len(IDS)
    # The command line fetches for its own user, and sends a file.
    with gathered(layers, tmp_path) as files, read_map(layers, files) as found:
        assert len(found.parcels) == len(IDS)


@pytest.mark.parametrize(
    "url",
    [
        "https://gis.example.org.other.example/open/FeatureServer/0",
        "https://gis.example.org@other.example/open/FeatureServer/0",
        "https://gis.example.org:8443/open/FeatureServer/0",
        "http://gis.example.org/open/FeatureServer/0",
        "https://gis.example.org/opened/FeatureServer/0",
        "https://gis.example.org/open/../private/FeatureServer/0",
        "https://gis.example.org/open/%2e%2e/private/FeatureServer/0",
        "file:///open/FeatureServer/0",
    ],
)
def test_the_allowlist_compares_whole_hosts_and_folders(url):
    """Only text is compared: nothing is fetched."""
    allowlist = "nonsense, https://gis.example.org/open/"
    assert allowed_url("https://GIS.example.org:443/open/FeatureServer/0", allowlist)
    with pytest.raises(InputError, match="may not name"):
        allowed_url(url, allowlist)
