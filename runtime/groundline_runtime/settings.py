"""Settings, read from `GROUNDLINE_*` environment variables."""

import os
import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import Field, FilePath, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from groundline_contracts.errors import InputError

Server = Literal["nats", "database", "s3"]


def _default_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "groundline"


def _default_cache() -> Path:
    # Under root, PostgreSQL runs as `nobody`, who cannot reach programs beneath root's home.
    if os.geteuid() == 0:
        return Path("/var/cache/groundline")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "groundline"


AnySettings = TypeVar("AnySettings", bound=BaseSettings)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GROUNDLINE_", env_ignore_empty=True)

    home: Path = Field(default_factory=_default_home)
    cache: Path = Field(default_factory=_default_cache)
    conda_channel: str = "conda-forge"

    # The launcher starts a server only where its URL is not given.
    nats_url: SecretStr | None = None
    database_url: SecretStr | None = None
    s3_url: SecretStr | None = None

    # Turn off behind a pooler that cannot carry prepared statements from one transaction to the next.
    prepare_statements: bool = True

    # Trusted, in place of the system's authorities, for `tls://` NATS, `https://` S3 and PostgreSQL.
    tls_ca_file: FilePath | None = None
    # A certificate and key to show to all three servers, where they ask for one.
    tls_cert_file: FilePath | None = None
    tls_key_file: FilePath | None = None

    # Where set, a worker's `/metrics` asks for it as a bearer token.
    metrics_token: SecretStr | None = None

    # Comma-separated URL prefixes that a request may name. Empty allows none.
    ingest_url_allowlist: str = ""

    # Copies of each stream: 3 on a NATS cluster.
    nats_replicas: int = Field(default=1, ge=1, le=5)
    # The most commands that wait on the bus, and the most unfinished jobs before the gateway refuses more.
    max_backlog: int = Field(default=100_000, ge=1)

    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    # How long the bus waits on a silent worker before it gives the message to another.
    ack_seconds: float = Field(default=10, gt=0)
    # How long an idle consumer's unfinished work waits before the sweeper publishes it again.
    stall_seconds: float = Field(default=10, gt=0)
    # How far back outcomes are published again when their stream is lost.
    refill_seconds: float = Field(default=3600, ge=0, le=7 * 24 * 3600)
    max_deliveries: int = Field(default=10, ge=1)
    # The first retry's delay. It doubles with each delivery, up to 30 seconds.
    retry_seconds: float = Field(default=0.5, gt=0)

    # How long a stopping worker waits for the work in hand.
    drain_seconds: float = Field(default=20, ge=0)
    # How long the launcher waits on a worker that answers nothing before it replaces it.
    hung_seconds: float = Field(default=120, gt=0)

    # Where set, the gateway prunes each hour what is older than this. Unset, everything is kept.
    retention_days: float | None = Field(default=None, ge=0, le=36_500)
    # The processor time that one stage of a study, or one query, may take.
    deadline_seconds: float = Field(default=60, gt=0)

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    def url(self, server: Server) -> str:
        secret: SecretStr | None = getattr(self, f"{server}_url")
        if secret is None:
            raise InputError("missing_setting", f"Set GROUNDLINE_{server.upper()}_URL, or start with `groundline up`.")
        return secret.get_secret_value()

    def with_urls(self, urls: Mapping[str, str]) -> "Settings":
        return self.model_copy(update={f"{server}_url": SecretStr(url) for server, url in urls.items()})

    def tls_context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.tls_ca_file)
            if self.tls_cert_file:
                context.load_cert_chain(self.tls_cert_file, self.tls_key_file)
        except ssl.SSLError as error:
            raise InputError("bad_setting", f"The GROUNDLINE_TLS_* files must be in PEM form: {error}") from None
        return context


def load_settings() -> Settings:
    return from_environment(Settings)


def from_environment(kind: type[AnySettings]) -> AnySettings:
    try:
        return kind()
    except ValidationError as error:
        problems = (f"GROUNDLINE_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise InputError("bad_setting", "; ".join(problems) + ".") from None
