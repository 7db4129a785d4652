"""The gateway's own settings, read from `GROUNDLINE_*` environment variables."""

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from groundline_runtime.settings import from_environment


class GatewaySettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GROUNDLINE_", env_ignore_empty=True)

    # An admin key that is not in the database. There is no default.
    api_token: SecretStr | None = None
    # Requests a second for each key, at each gateway process.
    rate_limit: float = Field(default=500, gt=0)
    max_in_flight: int = Field(default=512, ge=1)
    max_upload_bytes: int = Field(default=1 << 30, ge=1)
    # Raster tiles to draw under the parcels, such as `https://host/{z}/{x}/{y}.png`.
    basemap_url: str | None = Field(default=None, pattern=r"^https?://[A-Za-z0-9.:-]+/\S*$")
    basemap_credit: str = ""


def load_gateway_settings() -> GatewaySettings:
    return from_environment(GatewaySettings)
