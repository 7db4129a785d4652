"""Content-addressed storage on any S3 server. An object's key is its SHA-256, so a write can always be repeated."""

import hashlib
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

import urllib3
from minio import Minio, S3Error

from groundline_contracts.base import sha256
from groundline_contracts.errors import GroundlineError, InputError
from groundline_runtime.settings import Settings

_BLOCK = 1 << 20


class ObjectStore:
    def __init__(self, settings: Settings) -> None:
        parts = urlsplit(settings.url("s3"))
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("bad_setting", "GROUNDLINE_S3_URL must read http[s]://ACCESS:SECRET@host:port/bucket.")
        self.bucket = parts.path.strip("/") or "groundline"
        # The client's own defaults wait five minutes; the worker's retries serve better.
        http = urllib3.PoolManager(
            maxsize=16,
            timeout=urllib3.Timeout(connect=5, read=60),
            retries=urllib3.Retry(1),
            ssl_context=settings.tls_context() if parts.scheme == "https" else None,
        )
        self.client = Minio(
            endpoint=parts.netloc.rpartition("@")[2],
            access_key=unquote(parts.username or "") or None,
            secret_key=unquote(parts.password or "") or None,
            secure=parts.scheme == "https",
            http_client=http,
        )

    def create_bucket(self) -> None:
        try:
            if not self.client.bucket_exists(self.bucket):
                self.client.make_bucket(self.bucket)
        except S3Error as error:
            if error.code != "BucketAlreadyOwnedByYou":
                raise

    def ping(self, writing: bool = False) -> None:
        if writing:
            self.client.put_object(self.bucket, "probe", BytesIO(b"probe"), len(b"probe"))
        elif not self.client.bucket_exists(self.bucket):
            raise GroundlineError("missing_bucket", f"There is no bucket {self.bucket!r}")

    def digests(self) -> Iterator[str]:
        """The hash of every stored object. The client follows the listing's pages."""
        for item in self.client.list_objects(self.bucket, prefix="sha256/", recursive=True):
            yield str(item.object_name).removeprefix("sha256/")

    @staticmethod
    def key(digest: str) -> str:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise InputError("bad_hash", f"{digest!r} is not a SHA-256: give all 64 hexadecimal digits.")
        return f"sha256/{digest}"

    def put(self, data: bytes, content_type: str = "application/octet-stream") -> str:
        digest = sha256(data)
        self.client.put_object(self.bucket, self.key(digest), BytesIO(data), len(data), content_type)
        return digest

    def put_file(self, path: Path) -> str:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        self.client.fput_object(self.bucket, self.key(digest), str(path))
        return digest

    def get(self, digest: str) -> bytes:
        """The object's bytes, which are rehashed on every read."""
        buffer = BytesIO()
        self._copy(digest, buffer)
        return buffer.getvalue()

    def get_file(self, digest: str, path: Path) -> None:
        with path.open("wb") as file:
            self._copy(digest, file)

    def _copy(self, digest: str, target: BinaryIO) -> None:
        try:
            response = self.client.get_object(self.bucket, self.key(digest))
        except S3Error as error:
            if error.code == "NoSuchKey":
                raise GroundlineError("missing_object", f"The object store holds nothing under {digest}.") from None
            raise
        found = hashlib.sha256()
        try:
            for block in response.stream(_BLOCK):
                found.update(block)
                target.write(block)
        finally:
            response.close()
            response.release_conn()
        if found.hexdigest() != digest:
            message = f"The object stored under {digest} has been changed: it now hashes to {found.hexdigest()}."
            raise GroundlineError("altered_object", message)
