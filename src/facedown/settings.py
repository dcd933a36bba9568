"""Everything that an operator can set. Each field is also a `FACEDOWN_…` variable."""

from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_REQUEST = 64 * 1024
"""Bytes in a request's body or a socket's message: room for the longest post, fully escaped."""


def data_folder() -> Path:
    return user_data_path("facedown", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FACEDOWN_", env_ignore_empty=True)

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
