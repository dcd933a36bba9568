"""Where the running server is, noted beside its database for the commands that print links."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Whereabouts(NamedTuple):
    for_host: str
    for_friends: str


class Signpost:
    """Only a convenience, so trouble with its file is no error. PostgreSQL has no "beside"."""

    def __init__(self, database: str) -> None:
        self._file = None if "://" in database else Path(f"{database}.address")

    def put_up(self, here: str, lan: str | None, public: str | None) -> None:
        if self._file:
            with suppress(OSError):
                self._file.write_text(f"{public or here}\n{public or lan or here}\n", "utf-8")

    def read(self) -> Whereabouts | None:
        if self._file:
            with suppress(OSError, ValueError):
                for_host, for_friends = self._file.read_text("utf-8").splitlines()
                return Whereabouts(for_host, for_friends)
        return None

    def take_down(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.unlink()
