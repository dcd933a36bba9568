"""Everything that an operator can set. Each field is also a `FACEDOWN_…` variable."""

import re
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_REQUEST = 64 * 1024
"""Bytes in a request's body or a socket's message: room for the longest post, fully escaped."""
_HOST = r"([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?"


def data_folder() -> Path:
    return user_data_path("facedown", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FACEDOWN_", env_ignore_empty=True, hide_input_in_errors=True
    )

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    lan: bool = False
    share: bool = False
    relay: str | None = None
    """The only relay that `share` may use: a known name, or `[user@]host[:port]`."""
    database: str = Field(default_factory=lambda: str(data_folder() / "facedown.sqlite"))
    packs: Path = Field(default_factory=lambda: data_folder() / "packs")
    public_url: str | None = None
    lan_url: str | None = None
    """What invitations carry while the host browses localhost. `--lan` works it out."""
    trusted_proxies: str = "127.0.0.1,::1"
    rate_limits: bool = True
    bot_pace: float = Field(default=1, ge=0, le=100)
    """Multiplies every pause that a stand-in makes."""
    alert_hosts: str = ""
    """Further `host[:port]`s that alerts may go to, between commas."""
    alert_delay: float = Field(default=60, ge=0, le=7 * 24 * 60 * 60)
    """Seconds for which someone must be away before they are sent an alert."""
    ntfy_url: str = "https://ntfy.sh"
    """The ntfy server on which the page makes topics."""
    narrator_url: str | None = None
    """An OpenAI-compatible base address. Without it, no language model is used."""
    narrator_model: str = ""
    narrator_key: SecretStr | None = None
    narrator_wait: float = Field(default=20, gt=0, le=600)
    """Seconds that the model has for a line."""
    narrator_tokens: int = Field(default=300, ge=1, le=32_000)
    narrator_table_calls: int = Field(default=300, ge=0)
    """For each table, each day."""
    narrator_calls: int = Field(default=2000, ge=0)
    """For all tables together, each day."""

    @field_validator("narrator_url")
    @classmethod
    def _model_service(cls, url: str | None) -> str | None:
        """Its complaint quotes none of it, since people put keys in addresses."""
        if url is None or not url.strip():
            return None
        found = re.fullmatch(
            rf"(?P<origin>https?://{_HOST})(?P<path>/[^\s?#]*)?", url.strip(), re.I
        )
        if not found:
            raise ValueError(
                "must be a whole address with no user, key or query, "
                "such as http://127.0.0.1:11434/v1"
            )
        path = (found["path"] or "").rstrip("/").removesuffix("/chat/completions")
        return found["origin"].lower() + (path or "/v1")

    @field_validator("narrator_model")
    @classmethod
    def _trimmed(cls, name: str) -> str:
        return name.strip()

    @field_validator("narrator_key")
    @classmethod
    def _key(cls, key: SecretStr | None) -> SecretStr | None:
        bare = key.get_secret_value().strip().removeprefix("Bearer ") if key else ""
        if not re.fullmatch("[!-~]*", bare):
            raise ValueError("holds a space or a character that no key has")
        return SecretStr(bare) if bare else None

    @field_validator("alert_hosts")
    @classmethod
    def _hosts(cls, listed: str) -> str:
        entries = [entry.strip().lower() for entry in listed.split(",") if entry.strip()]
        for entry in entries:
            if not re.fullmatch(_HOST, entry):
                raise ValueError(
                    f"holds “{entry}”, but must be hosts between commas, each with a port if it "
                    "is not the usual one, such as ntfy.example.org,192.168.1.20:8080"
                )
        return ",".join(entries)

    @field_validator("ntfy_url")
    @classmethod
    def _ntfy_server(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not re.fullmatch(_HOST, parts.netloc.lower()):
            raise ValueError("must be a whole address with no user, such as https://ntfy.sh")
        host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
        return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses(cls, listed: str) -> str:
        """uvicorn would take anything else for a name, which no proxy ever matches."""
        entries = [entry.strip() for entry in listed.split(",") if entry.strip()]
        if entries != ["*"]:
            for entry in entries:
                try:
                    ip_network(entry)
                except ValueError:
                    raise ValueError(
                        f"holds “{entry}”, but must be * alone, or addresses and networks "
                        "between commas, such as 10.0.0.7,172.16.0.0/12"
                    ) from None
        return ",".join(entries)

    @field_validator("public_url", "lan_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("must be a whole address, such as https://example.org/facedown")
        return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"
