"""A whole table as one JSON file, to go on with on another server. docs/data.md has the format."""

import hashlib
import json
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from facedown.engine.base import Event, Seat
from facedown.engine.errors import Malformed
from facedown.engine.game import AnyGame
from facedown.engine.words import _
from facedown.storage import Row
from facedown.storage.pictures import Picture
from facedown.tables import events as e
from facedown.tables.codes import hashed, new_code, new_token
from facedown.tables.log import saved_pictures
from facedown.tables.log.history import History
from facedown.tables.log.record import Record, to_row
from facedown.tables.story.reader import KEEPER, read

FORMAT = "facedown-table"
VERSION = 2
MAX_BYTES = 460_000_000
"""More than the fullest table, with its pictures, whatever alphabet it is written in."""
_TOO_DEEP = _("It is nested too deeply: the limit is 200 levels.")


class _Move(BaseModel):
    """The other fields are those of a `Record`, which reads them as it does from the log."""

    model_config = ConfigDict(strict=True, extra="allow")

    at: int = Field(ge=0, lt=2**33)
    game: str


class _File(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    format: str
    version: Literal[1, 2]
    owned: list[Seat]
    """The seats that belong to people."""
    moves: list[_Move] = Field(min_length=1, fail_fast=True)
    pictures: list[saved_pictures.SavedPicture] = Field(default=[], fail_fast=True)


class Loaded(NamedTuple):
    code: str
    rows: list[Row]
    tokens: dict[Seat, str]
    names: Mapping[Seat, str]
    pictures: list[Picture]


def save(history: History, pictures: Iterable[Picture] = ()) -> bytes:
    rows = (to_row("", record) for record in _shareable(history))
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "owned": [seat for seat in history.room.seats if seat in history.tokens.owned],
        "moves": [{"at": row.at, "game": row.game, **json.loads(row.body)} for row in rows],
    }
    if written := list(saved_pictures.written(pictures)):
        content["pictures"] = written
    content["checksum"] = _checksum(content)
    # One move a line: small, and still easy to read and to compare.
    moves = ",\n".join(json.dumps(move, ensure_ascii=False) for move in content.pop("moves"))
    file = f'{json.dumps(content)[:-1]}, "moves": [\n{moves}\n]}}\n'.encode()
    if len(file) > MAX_BYTES:  # Format 1 did not count all that a table stores.
        raise Malformed(
            _(
                "It would be over {size} MB, which is more than `load` opens. "
                "Move the whole database with `facedown backup`.",
                size=MAX_BYTES // 1_000_000,
            )
        )
    return file


def load(file: bytes, games: Mapping[str, AnyGame]) -> Loaded:
    """The rows of a new table, where each person's seat has a new token. Refuses whole."""
    content, code, history = _read(file), new_code(), History(games)
    history.read(
        Row(code, seq, move.at, move.game, None, json.dumps(move.model_extra))
        for seq, move in enumerate(content.moves)
    )
    if not set(content.owned) <= set(history.room.seats):
        raise Malformed(_("It gives someone a seat that is not at the table."))
    tokens = {seat: new_token() for seat in content.owned}
    claim: Record[Event] = Record(
        events=tuple(e.TokenIssued(seat=seat, hash=hashed(tokens[seat])) for seat in tokens),
        seq=len(history.records),
        at=int(time.time()),
        game=history.chapter.game.id,
    )
    rows = [to_row(code, record) for record in (*_shareable(history), claim)]
    pictures = saved_pictures.read(content.pictures, code, history)
    return Loaded(code, rows, tokens, history.room.names, pictures)


def _shareable(history: History) -> Iterator[Record[Event]]:
    return (read(history, KEEPER, version) for version in range(len(history.records)))


def _read(file: bytes) -> _File:
    if file.startswith(b"SQLite format 3\0"):
        raise Malformed(
            _(
                "It is a whole SQLite database, not one saved table. Serve it with --database, "
                "or take a table out of it with `facedown save`."
            )
        )
    if len(file) > MAX_BYTES:
        raise Malformed(_("It is too large: the limit is {n} MB.", n=MAX_BYTES // 1_000_000))
    try:
        return _checked(json.loads(file))
    except json.JSONDecodeError as error:
        words = _(
            "It is cut short, or is not JSON: reading stopped at line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise Malformed(words) from None
    except UnicodeDecodeError:
        raise Malformed(_("It is cut short, or is not UTF-8 text.")) from None
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except ValidationError as error:
        too_deep = "recursion limit" in error.errors()[0]["msg"]
        raise Malformed(_TOO_DEEP) if too_deep else Malformed.because(error) from None
    except Malformed:
        raise
    except ValueError:
        raise Malformed(_("It holds a number far longer than any in a saved table.")) from None


def _checked(content: object) -> _File:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Malformed(_("It is not a table saved by `facedown save`."))
    # Before the checksum, which a newer release may work out in another way.
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise Malformed(_("It was saved by a newer release. Upgrade Facedown to load it."))
    if content.pop("checksum", None) != _checksum(content):
        raise Malformed(
            _("It has been edited or damaged since it was saved: its checksum is wrong.")
        )
    # By way of text, since pydantic's parser is what holds a file to its limit of nesting.
    return _File.model_validate_json(json.dumps(content))


def _checksum(content: object) -> str:
    """Of the content and not of its spelling, so that line ends and indentation may change."""
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return f"sha256:{hashlib.sha256(canonical.encode()).hexdigest()}"
