"""Which language model to use, if any, from `GROUNDLINE_LLM_*`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from groundline_contracts.errors import GroundlineError

_PREFIX = "GROUNDLINE_LLM_"
_HOSTED = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
# A model that thinks before it replies needs most of this.
DEFAULT_SECONDS = 45.0


class ModelError(GroundlineError):
    """The model's reply cannot be used. The message is ours, and never repeats the provider's text."""

    def __init__(self, message: str) -> None:
        super().__init__("model_failed", message)


@dataclass(frozen=True)
class ModelSettings:
    provider: str
    base_url: str
    model: str
    api_key: str = field(repr=False)
    # For all the requests of one turn together.
    seconds: float = DEFAULT_SECONDS
    # "anthropic", or OpenAI's "responses" or "chat_completions". Each has a module here.
    api: str = "chat_completions"
    # A small model does better with no tools, since a local server can then hold it to the reply's schema.
    has_tools: bool = True


def _given(environment: Mapping[str, str]) -> dict[str, str]:
    named = {name.removeprefix(_PREFIX): text.strip() for name, text in environment.items() if name.startswith(_PREFIX)}
    return {name: text for name, text in named.items() if text}


def mentions_a_model(environment: Mapping[str, str] = os.environ) -> bool:
    return not _given(environment).keys().isdisjoint({"BASE_URL", "PROVIDER", "MODEL"})


def model_settings(environment: Mapping[str, str] = os.environ) -> ModelSettings | None:
    """None unless a provider or its address is named. A key alone, ours or a provider's own, calls nobody."""
    given = _given(environment)
    provider = given.get("PROVIDER", "openai").lower()
    if provider == "none" or not mentions_a_model(environment):
        return None
    if provider not in _HOSTED:
        raise ModelError(f"{_PREFIX}PROVIDER must be openai, anthropic or none.")
    url = given.get("BASE_URL") or (_HOSTED[provider] if "PROVIDER" in given else "")
    if not url.startswith(("http://", "https://")):
        raise ModelError(f"Set {_PREFIX}BASE_URL to the provider's address, such as http://127.0.0.1:8080/v1.")
    if "MODEL" not in given and "BASE_URL" not in given:
        raise ModelError(f"Set {_PREFIX}MODEL to the name of a model.")
    try:
        seconds = float(given.get("TIMEOUT", DEFAULT_SECONDS))
    except ValueError:
        seconds = 0
    if not 0 < seconds <= 3600:
        raise ModelError(f"{_PREFIX}TIMEOUT must be a number of seconds, up to 3600.")
    # A local server often serves one model under any name, and wants no key. An empty key would make the SDK look for its own.
    url = url.rstrip("/").removesuffix("/chat/completions")
    if given.get("TOOLS", "yes").lower() not in ("yes", "no"):
        raise ModelError(f"{_PREFIX}TOOLS must be yes or no.")
    model, key = given.get("MODEL", "default"), given.get("API_KEY", "none")
    has_tools = given.get("TOOLS", "yes").lower() == "yes"
    return ModelSettings(provider, url, model, key, seconds, _api(provider, url, given.get("API")), has_tools)


def _api(provider: str, url: str, named: str | None) -> str:
    """Hosted OpenAI is spoken to in its Responses API, and any other address in chat completions."""
    if provider == "anthropic":
        return provider
    if named and named.lower() not in ("responses", "chat_completions"):
        raise ModelError(f"{_PREFIX}API must be responses or chat_completions.")
    if named:
        return named.lower()
    return "responses" if url == _HOSTED["openai"] else "chat_completions"
