"""`http[s]://ACCESS:SECRET@host:port/bucket?region=NAME`, taken apart."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from groundline_contracts.errors import InputError

# S3's secrets hold slashes, at which an ordinary URL parser would end the host.
_URL = re.compile(
    r"(https?)://(?:([^:@]+):(.+)@)?((?:[\w.-]+|\[[\w:]+\])(?::\d{1,5})?)"
    r"(?:/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])?/?)?(?:\?region=([\w-]+))?"
)


@dataclass(frozen=True)
class S3Address:
    scheme: str
    access_key: str
    secret_key: str = field(repr=False)
    endpoint: str
    bucket: str
    # Asked of the store where it is not given.
    region: str | None

    @property
    def secure(self) -> bool:
        return self.scheme == "https"

    @staticmethod
    def of(url: str) -> "S3Address":
        if not (parts := _URL.fullmatch(url.strip())):
            raise bad_address()
        scheme, access, secret, endpoint, bucket, region = parts.groups()
        return S3Address(scheme, unquote(access or ""), unquote(secret or ""), endpoint, bucket or "groundline", region)


def bad_address() -> InputError:
    form = "http[s]://ACCESS:SECRET@host:port/bucket, with ?region=NAME after it if need be"
    return InputError("bad_setting", f"GROUNDLINE_S3_URL must read {form}. A bucket is named in lower case.")
