"""Download an ArcGIS FeatureServer or MapServer layer a page at a time, as one Esri JSON file."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import httpx

from groundline_contracts.errors import GroundlineError, InputError
from groundline_ingest.features import limits
from groundline_ingest.loading.source import OnProgress, unwatched

_LAYER = re.compile(r"(.*/(?:Feature|Map)Server)(?:/(\d+))?(?:/query)?/?", re.IGNORECASE)
PASSING = (408, 429, 500, 502, 503, 504)
# A server answers so when a page is too large for it, however often it is asked.
_OVERLOADED = (413, 500, 504)
_ATTEMPTS = 5
_FIRST_WAIT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 30.0
_MOST_A_PAGE = 2000
# What a pasted query may say of which features are wanted.
_FILTERS = (
    "where",
    "geometry",
    "geometryType",
    "inSR",
    "spatialRel",
    "relationParam",
    "distance",
    "units",
    "time",
    "objectIds",
)


def is_allowed(url: str, allowlist: str) -> bool:
    """Whether the URL has the scheme, host and port of an entry in the list, and lies under that entry's path."""
    wanted = _parts(url)
    entries = filter(None, map(_parts, allowlist.replace(",", " ").split()))
    return any(wanted and wanted[0] == entry[0] and wanted[1][: len(entry[1])] == entry[1] for entry in entries)


def allowed_url(url: str, allowlist: str) -> str:
    if is_allowed(url, allowlist):
        return url
    mend = "An operator can add it to GROUNDLINE_INGEST_URL_ALLOWLIST; or download the layer and send it as a file."
    raise InputError("url_not_allowed", f"A request may not name {url.partition('?')[0][:300]}. {mend}")


def _parts(url: str) -> tuple[tuple[str, str, int | None], list[str]] | None:
    """As the HTTP client will read it; None for a URL that a server might read another way."""
    try:
        parsed = httpx.URL(url)
        path = unquote(urlsplit(url).path)
    except (httpx.InvalidURL, ValueError):
        return None
    if parsed.scheme not in ("http", "https") or parsed.userinfo or re.search(r"[\\%;]|/\.\.?(/|$)", path):
        return None
    return (parsed.scheme, parsed.host, parsed.port), [part for part in path.split("/") if part]


def is_layer(url: str) -> bool:
    return bool(_LAYER.fullmatch(url.partition("?")[0]))


def download_layer(url: str, target: Path, progress: OnProgress = unwatched) -> None:
    """A `token` and any filter in the URL, such as `where` or `geometry`, are honoured. Redirects are not followed."""
    address, _, query = url.partition("?")
    if _parts(url) is None or not (found := _LAYER.fullmatch(address)):
        raise InputError("bad_url", f"{address} is not an ArcGIS layer, whose URL ends like /FeatureServer/0.")
    given = {name.lower(): value for name, value in parse_qsl(query)}
    with httpx.Client(timeout=httpx.Timeout(120, connect=10)) as client, target.open("w", encoding="utf-8") as file:
        token = {"token": given["token"]} if "token" in given else {}
        service = _Service(client, found[1], token)
        layer = _Service(client, f"{found[1]}/{found[2] or service.only_layer()}", token)
        where = {"where": "1=1"} | {name: given[name.lower()] for name in _FILTERS if name.lower() in given}
        description = layer.get()
        total = layer.query(**where, returnCountOnly="true").get("count")
        if not isinstance(total, int) or total > limits.FEATURES:
            raise InputError("bad_url", f"{address} counts {total} features, and the limit is {limits.FEATURES:,}.")
        written = 0
        for page in layer.pages(description, where, total):
            if not written:
                reference = json.dumps(page.get("spatialReference") or {"wkid": 4326})
                fields = json.dumps(description.get("fields") or [])
                file.write(f'{{"spatialReference": {reference}, "fields": {fields}, "features": [')
            for feature in page["features"]:
                separator = "," if written else ""
                file.write(f"{separator}{json.dumps(feature)}\n")
                written += 1
            progress("downloading features", written, total)
            if file.tell() > limits.FILE_BYTES:
                raise InputError("bad_url", f"{address} is larger than the limit of {limits.FILE_BYTES // 2**30} GB.")
        file.write("]}" if written else '{"features": []}')
    if written != total:
        raise GroundlineError("feed_changed", f"{address} counted {total:,} features and gave {written:,}. Try again.")


@dataclass
class _Service:
    client: httpx.Client
    url: str
    token: dict[str, str]

    def only_layer(self) -> int:
        layers = [layer for layer in self.get().get("layers") or [] if isinstance(layer, dict)]
        if len(layers) != 1 or not isinstance(layers[0].get("id"), int):
            listed = ", ".join(f"{layer.get('id')} ({layer.get('name')})" for layer in layers[:20]) or "none"
            raise InputError("bad_url", f"Add a layer's number to {self.url}. Its layers are: {listed}.")
        return int(layers[0]["id"])

    def pages(self, description: dict[str, Any], where: dict[str, str], total: int) -> Iterator[dict[str, Any]]:
        """By offset in the order of the object id; or, from a server that cannot page, by lists of ids."""
        try:
            size = max(1, min(int(description.get("maxRecordCount") or 1000), _MOST_A_PAGE))
            by_type = (f["name"] for f in description.get("fields") or [] if f["type"] == "esriFieldTypeOID")
            key = description.get("objectIdField") or next(by_type, None)
            can_page = key and (description.get("advancedQueryCapabilities") or {}).get("supportsPagination")
            ids = [] if can_page else sorted(self.query(**where, returnIdsOnly="true")["objectIds"] or [])
            seen: set[object] = set()
            done = 0

            def next_page(smaller: bool = False) -> dict[str, str] | None:
                nonlocal size
                if smaller and size == 1:
                    return None
                size = size // 2 if smaller else size
                by_offset = where | {
                    "orderByFields": str(key),
                    "resultOffset": str(done),
                    "resultRecordCount": str(size),
                }
                asked = by_offset if can_page else {"objectIds": ",".join(map(str, ids[:size]))}
                return asked | {"outFields": "*", "returnGeometry": "true", "outSR": "4326"}

            while done < total and (can_page or ids):
                page = self.get("/query", next_page(), halved=lambda: next_page(smaller=True))
                got = {feature["attributes"][key] for feature in page["features"]} if key else set(ids[:size])
                if not page["features"] or got & seen:
                    return
                seen |= got
                ids = [id for id in ids[:size] if id not in got] + ids[size:]
                done += len(page["features"])
                yield page
        except (KeyError, TypeError, ValueError, AttributeError):
            raise InputError("bad_url", f"{self.url} does not answer as an ArcGIS feature layer does.") from None

    def query(self, **parameters: str) -> dict[str, Any]:
        return self.get("/query", parameters)

    def get(
        self,
        path: str = "",
        parameters: dict[str, str] | None = None,
        halved: Callable[[], dict[str, str] | None] = lambda: None,
    ) -> dict[str, Any]:
        """`halved` asks for half as much, where that can be done. Such a try is not counted as a failure."""
        failures = 0
        for attempt in count():
            wait = _FIRST_WAIT_SECONDS * 2 ** min(attempt, _ATTEMPTS - 2)
            try:
                status, body, retry_after = self._send(path, (parameters or {}) | self.token | {"f": "json"})
            except (httpx.TransportError, httpx.DecodingError) as error:
                why = f"{type(error).__name__}: {error}"
            else:
                # ArcGIS reports most errors in the body, under the status 200.
                error_body = body.get("error") if isinstance(body.get("error"), dict) else {}
                status = error_body.get("code", 400) if error_body else status
                if status == 200:
                    return body
                why = f"status {status} {str(error_body.get('message', ''))[:200] if error_body else ''}".strip()
                if status in _OVERLOADED and (less := halved()):
                    parameters, failures = less, failures - 1
                elif status not in PASSING:
                    mend = "Add `?token=...` to the URL." if status in (401, 403, 498, 499) else "Check the URL."
                    raise InputError("bad_url", f"{self.url} answered with {why}. {mend}")
                wait = float(retry_after) if retry_after.isdecimal() else wait
            if (failures := failures + 1) == _ATTEMPTS:
                break
            sleep(min(wait, _LONGEST_WAIT_SECONDS))
        raise GroundlineError(
            "feed_unavailable", f"{self.url} failed {_ATTEMPTS} times, last with {why}. Try again later."
        )

    def _send(self, path: str, parameters: dict[str, str]) -> tuple[Any, dict[str, Any], str]:
        # A long list of ids does not fit in a URL, and a token should not be logged in one.
        post = bool(parameters.keys() & {"objectIds", "geometry"}) or bool(self.token)
        sent: dict[str, Any] = {"data" if post else "params": parameters}
        with self.client.stream("POST" if post else "GET", self.url + path, **sent) as response:
            content = bytearray()
            for block in response.iter_bytes():
                content += block
                if len(content) > limits.JSON_VALUE_BYTES:
                    raise InputError(
                        "bad_url", f"{self.url} sent a page of more than {limits.JSON_VALUE_BYTES // 2**20} MB."
                    )
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            body = {"error": {"code": 502, "message": "(not JSON)"}} if response.status_code == 200 else {}
        return response.status_code, body, response.headers.get("Retry-After", "")
