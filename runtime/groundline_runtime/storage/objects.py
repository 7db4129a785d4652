"""Content-addressed storage on any S3 server. An object's key is its SHA-256, so a write can always be repeated."""

import gzip
import hashlib
import re
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, cast

import urllib3
from minio import Minio, S3Error
from minio.error import ServerError
from minio.helpers import check_bucket_name

from groundline_contracts.base import sha256
from groundline_contracts.errors import GroundlineError, InputError
from groundline_runtime.settings import Settings
from groundline_runtime.storage.s3_address import S3Address, bad_address

_BLOCK = 1 << 20
# The fastest level already takes a report to a sixth of its size.
_COMPRESSED, _GZIP_LEVEL = ("application/json", "text/html"), 1
# A store under load answers 500 or 503, and expects the request again. One that is away is left to the caller.
_RETRIES = urllib3.Retry(
    total=4,
    connect=1,
    read=1,
    other=0,
    redirect=False,
    backoff_factor=0.1,
    status_forcelist=(429, 500, 502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)


class ObjectStore:
    def __init__(self, settings: Settings, before_write: Callable[[str], None] = lambda _: None) -> None:
        """`before_write` is told each object's hash before the upload."""
        self.before_write = before_write
        self.address = address = S3Address.of(settings.url("s3"))
        self.bucket = address.bucket
        # The client's own pool waits five minutes.
        self.http = urllib3.PoolManager(
            maxsize=16,
            timeout=urllib3.Timeout(connect=5, read=60),
            retries=_RETRIES,
            ssl_context=settings.tls_context() if address.secure else None,
        )
        try:
            check_bucket_name(self.bucket, strict=True)
            self.client = Minio(
                endpoint=address.endpoint,
                access_key=address.access_key or None,
                secret_key=address.secret_key or None,
                secure=address.secure,
                region=address.region,
                http_client=self.http,
            )
        except ValueError:
            raise bad_address() from None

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
        """The hash of every stored object."""
        return (digest for digest, _ in self.sizes())

    def sizes(self) -> Iterator[tuple[str, int]]:
        """Each stored object's hash and bytes. The client follows the listing's pages."""
        for item in self.client.list_objects(self.bucket, prefix="sha256/", recursive=True):
            yield str(item.object_name).removeprefix("sha256/"), item.size or 0

    def delete(self, digest: str) -> None:
        self.client.remove_object(self.bucket, self.key(digest))

    @staticmethod
    def key(digest: str) -> str:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise InputError("bad_hash", f"{digest!r} is not a SHA-256: give all 64 hexadecimal digits.")
        return f"sha256/{digest}"

    def put(self, data: bytes, content_type: str = "application/octet-stream") -> str:
        """A report's JSON and page are kept gzipped, as their `Content-Encoding` says. The hash is of the plain bytes."""
        digest, headers = sha256(data), None
        if content_type.startswith(_COMPRESSED):
            data = gzip.compress(data, _GZIP_LEVEL, mtime=0)
            headers = {"Content-Encoding": "gzip"}
        self._upload(digest, BytesIO(data), len(data), content_type, headers)
        return digest

    def put_file(self, path: Path) -> str:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
            again = _Unchanged(file, digest)
            self._upload(digest, cast(BinaryIO, again), again.remaining, "application/octet-stream")
        return digest

    def _upload(self, digest: str, source: BinaryIO, size: int, content_type: str, headers: Any = None) -> None:
        self.before_write(digest)
        # S3 can fail an upload in parts inside a 200, which the client takes for success.
        if not self.client.put_object(self.bucket, self.key(digest), source, size, content_type, headers).etag:
            raise ServerError("The upload ended with no ETag, so it was not completed", 200)

    def get(self, digest: str) -> bytes:
        """The object's bytes, which are rehashed on every read."""
        buffer = BytesIO()
        self._copy(digest, buffer)
        return buffer.getvalue()

    def get_file(self, digest: str, path: Path) -> None:
        with path.open("wb") as file:
            try:
                self._copy(digest, file)
            except BaseException:
                if path.is_file() and not path.is_symlink():
                    path.unlink()
                raise

    def _copy(self, digest: str, target: BinaryIO) -> None:
        try:
            response = self.client.get_object(self.bucket, self.key(digest))
        except S3Error as error:
            if error.code == "NoSuchKey":
                raise GroundlineError("missing_object", f"The object store holds nothing under {digest}.") from None
            raise
        found = hashlib.sha256()
        try:
            for block in response.stream(_BLOCK, decode_content=True):
                found.update(block)
                target.write(block)
        except urllib3.exceptions.DecodeError:
            raise GroundlineError("altered_object", f"The object stored under {digest} has been damaged.") from None
        finally:
            response.close()
            response.release_conn()
        if found.hexdigest() != digest:
            message = f"The object stored under {digest} has been changed: it now hashes to {found.hexdigest()}."
            raise GroundlineError("altered_object", message)


class _Unchanged:
    """Reads a file a second time. It withholds the last block where the bytes no longer have their hash."""

    def __init__(self, file: BinaryIO, digest: str) -> None:
        if not file.seekable():
            raise InputError("bad_file", f"{file.name} is a pipe: save it as a file first.")
        self.file = file
        self.digest = digest
        self.found = hashlib.sha256()
        self.remaining = file.tell()
        file.seek(0)

    def read(self, size: int) -> bytes:
        self.found.update(block := self.file.read(size))
        self.remaining -= len(block)
        if not block or (not self.remaining and self.found.hexdigest() != self.digest):
            raise InputError("bad_file", f"{self.file.name} changed while it was read: try again once it is whole.")
        return block
