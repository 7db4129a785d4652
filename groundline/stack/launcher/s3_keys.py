"""A key to the object store for each service. It reads and adds objects in one bucket. Only the gateway's deletes."""

import io
import json
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from minio.credentials.credentials import Credentials
from minio.signer import sign_v4_s3

from groundline.stack.launcher.database_roles import REMOVER
from groundline.stack.launcher.home import signed_in
from groundline_contracts.base import sha256
from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings
from groundline_runtime.storage.objects import ObjectStore

# It has no stage, and its answers fit on the bus.
_READERS = ("copilot",)


def access_key_of(service: str) -> str:
    return f"groundline-{service}"


def s3_policy(service: str, bucket: str) -> dict[str, Any]:
    """In IAM's language, which MinIO shares with S3."""

    def allow(actions: list[str], *paths: str) -> dict[str, Any]:
        resources = [f"arn:aws:s3:::{bucket}{path}" for path in paths]
        return {"Effect": "Allow", "Action": [f"s3:{action}" for action in actions], "Resource": resources}

    # To a key that may not list, S3 reports a missing object as a refusal.
    statements = [allow(["GetBucketLocation", "ListBucket"], ""), allow(["GetObject"], "/sha256/*")]
    if service not in _READERS:
        statements.append(allow(["PutObject", "AbortMultipartUpload"], "/sha256/*", "/probe"))
    if service == REMOVER:
        statements.append(allow(["DeleteObject"], "/sha256/*"))
    return {"Version": "2012-10-17", "Statement": statements}


def grant_keys(settings: Settings, secrets: Mapping[str, str]) -> None:
    """Create or update the MinIO user and policy of each service named, and try each key."""
    store = ObjectStore(settings)
    keys = {service: access_key_of(service) for service in secrets}
    assets = {
        "policies": {key: s3_policy(service, store.bucket) for service, key in keys.items()},
        "users": {key: {"secretKey": secrets[service], "status": "enabled"} for service, key in keys.items()},
        "user_mappings": {key: {"version": 1, "policy": key} for key in keys.values()},
    }
    with zipfile.ZipFile(body := io.BytesIO(), "w") as archive:
        for name, content in assets.items():
            archive.writestr(f"iam-assets/{name}.json", json.dumps(content))
    if (status := _import_iam(store, body.getvalue())) != 200:
        mend = "That needs MinIO and an administrator's key. On another store, use `groundline s3-policy`."
        raise GroundlineError("bad_object_store", f"Could not make the services' keys (HTTP {status}). {mend}")
    for service, key in keys.items():
        ObjectStore(settings.with_urls({"s3": signed_in(settings.url("s3"), key, secrets[service])})).ping()


def _import_iam(store: ObjectStore, archive: bytes) -> int:
    """As `mc admin cluster iam import` does. `MinioAdmin.user_add` runs Argon2 at both ends: seconds for seven users."""
    address = store.address
    now = datetime.now(UTC)
    digest = sha256(archive)
    url = urlsplit(f"{address.scheme}://{address.endpoint}/minio/admin/v3/import-iam")
    headers = sign_v4_s3(
        method="PUT",
        url=url,
        region="",
        headers={"Host": url.netloc, "x-amz-date": f"{now:%Y%m%dT%H%M%SZ}", "x-amz-content-sha256": digest},
        credentials=Credentials(address.access_key, address.secret_key),
        content_sha256=digest,
        date=now,
    )
    return store.http.request("PUT", url.geturl(), archive, headers={k: str(v) for k, v in headers.items()}).status
