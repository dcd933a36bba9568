"""The socket of the JSON API."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import HTTPConnection

from facedown.engine.codec import to_json
from facedown.engine.words import ENGLISH, _
from facedown.tables.audience import News
from facedown.tables.codes import hashed
from facedown.tables.errors import WrongToken
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.story.entries import Entry
from facedown.tables.story.reader import Reader
from facedown.tables.table import Receipt, Table
from facedown.web.api import schemas
from facedown.web.api.standing import standing
from facedown.web.sockets.socket import Socket


class Greeting(BaseModel):
    token: str | None = None


class ApiSocket(Socket):
    _board: BoardView | None = None

    async def greet(self, connection: HTTPConnection, greeting: object) -> None:
        token = Greeting.model_validate(greeting).token
        table = await self.site.find(connection, connection.path_params["table"], token or "")
        if token is None:
            table.require_open()
        else:
            self.token, self.seat = token, table.require_seat(token)
            self.tokens = {hashed(token): self.seat}
        self.table = table
        table.audience.admit(self)
        self._story_at = table.version
        self._send(table.story(Reader(seat=self.seat)).page().entries, News())

    async def make(self, move: Any, request: str | None) -> Receipt:
        if not self.token:
            raise WrongToken(
                _("A watcher cannot move. Connect again, and greet with a seat's token.")
            )
        return await self.table.move(self.token, move, request=request)

    def hear(self, news: News) -> None:
        since, self._story_at = self._story_at, self.table.version
        self._send(self.table.story(Reader(seat=self.seat)).since(since), news)

    def _send(self, entries: list[Entry], news: News) -> None:
        seen = self.table.seen_by(self.seat)
        update, self._board = standing(seen, self._board), seen.board
        update["type"] = "update"
        update["log"] = [news.once(_log_entry, self.table, entry) for entry in entries]
        if request := news.request_of(self.seat):
            update["id"] = request
        self.outbox.put(to_json(update).decode())

    def notice_presence(self, news: News) -> None:
        """Programs get one update a move, and ask who is present if they care."""


def _log_entry(table: Table, entry: Entry) -> schemas.LogEntry:
    return schemas.log_entry(entry, table.room.names, ENGLISH)
