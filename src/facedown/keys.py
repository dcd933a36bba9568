"""The server's own secrets: files beside the database, so no backup or saved table holds them."""

import hashlib
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from facedown.settings import data_folder

HOST_KEY = "host-key"


class Keys:
    """The folder is made when something is first kept in it, and only its owner may look in."""

    def __init__(self, database: str) -> None:
        if "://" in database:  # PostgreSQL has no "beside", and two databases must not share keys.
            name = hashlib.sha256(database.encode()).hexdigest()[:12]
            self.folder = data_folder() / f"postgresql-{name}-keys"
        else:
            self.folder = Path(f"{database}-keys")

    def read(self, name: str) -> str | None:
        try:
            return (self.folder / name).read_text("utf-8-sig", "replace").strip() or None
        except FileNotFoundError:
            return None

    def keep(self, name: str, make: Callable[[], str]) -> str:
        """What is kept under this name, made now if there is nothing yet."""
        if kept := self.read(name):
            return kept
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        made, draft = make().strip(), self.folder / f"{name}.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(f"{made}\n", "utf-8")
        draft.replace(self.folder / name)
        return made

    def host_key(self) -> str:
        """Whoever has this has seen the server's terminal, or can read its files."""
        return self.keep(HOST_KEY, lambda: secrets.token_urlsafe(18))
