"""Where a request goes, what it says, and which key may go with it."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from secrets import randbelow
from typing import Any, Self

import httpx2

from sim import InputError
from sim.recordings.secrets import Secrets

# A key lying in the environment goes to its own provider, and nowhere else.
_KEY_VARIABLES = {
    "api.openai.com": "OPENAI_API_KEY",
    "api.anthropic.com": "ANTHROPIC_API_KEY",
    "openrouter.ai": "OPENROUTER_API_KEY",
}
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_PATHS = {"openai": "/chat/completions", "anthropic": "/messages"}


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _key_for(url: httpx2.URL, variable: str | None) -> str | None:
    if variable is None:
        own = url.scheme == "https" and url.port is None and url.host in _KEY_VARIABLES
        key = os.environ.get(_KEY_VARIABLES[url.host], "").strip() if own else ""
    else:
        key = os.environ.get(variable, "").strip()
        if not key:
            # A key given here by mistake must not be printed.
            named = variable if re.fullmatch(r"[A-Z][A-Z0-9_]{0,40}", variable) else "the one given"
            raise InputError(
                f"--key-env must name an environment variable that is set, and {named} is not."
            )
        if url.scheme != "https" and not _is_loopback(url.host):
            raise InputError(
                f"a key cannot go to {url.host} over plain http."
                " Use https, or a tunnel to this computer."
            )
    if key and not re.fullmatch(r"[!-~]+", key):
        raise InputError("the key has a space or a character that a header cannot carry.")
    return key or None


@dataclass(frozen=True)
class Endpoint:
    url: httpx2.URL
    api: str
    model: str
    key: str | None = field(default=None, repr=False)
    typed_url: str = field(default="", repr=False)
    """As it was given, with any key in its query."""

    @classmethod
    def at(
        cls, base: str, model: str, api: str | None = None, key_variable: str | None = None
    ) -> Self:
        try:
            url = httpx2.URL(base.strip())
        except httpx2.InvalidURL:
            url = httpx2.URL()
        if url.scheme not in ("http", "https") or not url.host or url.userinfo:
            raise InputError(
                "the URL must be an API's base, such as http://127.0.0.1:8080/v1, with no user name"
                " or password in it."
            )
        path = url.path.rstrip("/") or "/v1"
        if api is None:
            is_named = path.endswith((_PATHS["anthropic"], "/anthropic", "/anthropic/v1"))
            api = "anthropic" if is_named or url.host == "api.anthropic.com" else "openai"
        if not path.endswith(_PATHS[api]):
            # Anthropic's SDK adds the version to a base, and OpenAI's expects it to be there.
            path += "/v1" * (api == "anthropic" and not path.endswith("/v1")) + _PATHS[api]
        url = url.copy_with(path=path)
        return cls(url, api, model, _key_for(url, key_variable), base)

    def headers(self) -> dict[str, str]:
        if self.api == "anthropic":
            return {"anthropic-version": "2023-06-01"} | (
                {"x-api-key": self.key} if self.key else {}
            )
        if not self.key:
            return {}
        is_azure = self.url.host.endswith(_AZURE_HOSTS)
        return {"authorization": f"Bearer {self.key}"} | ({"api-key": self.key} if is_azure else {})

    def body(
        self,
        prompt: str,
        max_tokens: int,
        *,
        stream: bool,
        fresh_prefix: bool,
        asks_usage: bool = True,
    ) -> dict[str, Any]:
        # OpenAI's reasoning models refuse max_tokens, and other servers may know nothing else.
        is_openai = f".{self.url.host}".endswith((".api.openai.com", *_AZURE_HOSTS))
        cap = "max_completion_tokens" if is_openai and self.api == "openai" else "max_tokens"
        messages = [{"role": "user", "content": prompt}]
        body = {"model": self.model, "messages": messages, cap: max_tokens, "stream": stream}
        # A cache matches a prompt from its start, so a random start keeps it out of both requests.
        system = f"{10**7 + randbelow(9 * 10**7)}. You are a helpful assistant."
        if fresh_prefix and self.api == "anthropic":
            body["system"] = system
        elif fresh_prefix:
            messages.insert(0, {"role": "system", "content": system})
        if stream and asks_usage and self.api == "openai":
            body["stream_options"] = {"include_usage": True}
        return body

    @property
    def secrets(self) -> Secrets:
        return Secrets([self.typed_url], [self.key or ""])
