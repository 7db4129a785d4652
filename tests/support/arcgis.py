"""A FeatureServer on loopback, with the layer and query operations of Esri's REST interface."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

SERVICE = "/arcgis/rest/services/Parcels/FeatureServer"


@dataclass
class FeatureServer:
    features: list = field(default_factory=list)
    max_record_count: int = 3
    # Servers may send fewer than they advertise.
    page_size: int = 3
    supports_pagination: bool = True
    ignores_offset: bool = False
    token: str | None = None
    # Answers given in place of pages, first to last: (status, body, headers).
    faults: list = field(default_factory=list)
    # A page of more than this fails with a 500.
    largest_page: int = 10**6
    fields: list = field(default_factory=list)
    # Plain downloads by path, each as the answers that it gives in turn; the last is given from then on.
    files: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    origin: str = ""

    @property
    def url(self):
        return f"{self.origin}{SERVICE}/0"

    def answer(self, path, asked):
        self.requests.append(path)
        if answers := self.files.get(path):
            return answers.pop(0) if answers[1:] else answers[0]
        if asked.get("f") != "json":
            return 200, "<html>ArcGIS REST Services Directory</html>", {}
        if asked.get("token") != self.token:
            return 200, {"error": {"code": 499, "message": "Token Required", "details": []}}, {}
        if path == SERVICE:
            return 200, {"layers": [{"id": 0, "name": "Parcels"}]}, {}
        if path == f"{SERVICE}/0":
            fields = [{"name": "OBJECTID", "type": "esriFieldTypeOID"}, *self.fields]
            paging = {"supportsPagination": self.supports_pagination}
            return (
                200,
                {"fields": fields, "maxRecordCount": self.max_record_count, "advancedQueryCapabilities": paging},
                {},
            )
        if path != f"{SERVICE}/0/query":
            return 200, {"error": {"code": 400, "message": "Invalid URL", "details": []}}, {}
        if asked.get("returnCountOnly") == "true":
            return 200, {"count": len(self._within(asked))}, {}
        if asked.get("returnIdsOnly") == "true":
            return 200, {"objectIdFieldName": "OBJECTID", "objectIds": list(map(_id, self._within(asked)))}, {}
        return self.faults.pop(0) if self.faults else self._page(asked)

    def _within(self, asked):
        """Of an envelope, only the west and east edges are looked at."""
        west, _, east, _ = map(float, asked.get("geometry", "-180,0,180,0").split(","))
        return [feature for feature in self.features if west <= feature["geometry"]["rings"][0][0][0] <= east]

    def _page(self, asked):
        if int(asked.get("resultRecordCount", asked.get("objectIds", "").count(",") + 1)) > self.largest_page:
            return 200, {"error": {"code": 500, "message": "Error performing query operation"}}, {}
        if "resultOffset" in asked and not self.supports_pagination:
            return 200, {"error": {"code": 400, "message": "Pagination is not supported.", "details": []}}, {}
        found = self._within(asked)
        found = sorted(found, key=_id) if "orderByFields" in asked or "objectIds" in asked else found
        if "objectIds" in asked:
            found = [feature for feature in found if str(_id(feature)) in asked["objectIds"].split(",")]
        found = found[0 if self.ignores_offset else int(asked.get("resultOffset", 0)) :]
        size = min(self.page_size, int(asked.get("resultRecordCount", self.page_size)))
        more = {"exceededTransferLimit": True} if len(found) > size else {}
        return 200, {"spatialReference": {"wkid": 4326}, "features": found[:size], **more}, {}


def _id(feature):
    return feature["attributes"]["OBJECTID"]


@contextmanager
def serving(mock):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            status, body, headers = mock.answer(url.path, dict(parse_qsl(url.query or form)))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            """Quiet."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        mock.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            server.shutdown()
