"""The socket of the JSON API."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import HTTPConnection

from facedown.tables.audience import News
from facedown.tables.codes import hashed
from facedown.tables.errors import WrongToken
from facedown.web.api import schemas
from facedown.web.api.standing import Standings
from facedown.web.sockets.socket import Socket


class Greeting(BaseModel):
    token: str | None = None


class ApiSocket(Socket):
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
        self.hear(News(entries=table.story().entries))

    async def make(self, move: Any, request: str | None) -> bool:
        if not self.token:
            raise WrongToken("A watcher cannot move. Connect again, and greet with a seat's token.")
        return await self.table.move(self.token, move, request)

    def hear(self, news: News) -> None:
        if "standings" not in news.derived:
            log = schemas.log_entries(news.entries, self.table.room.names)
            news.derived["standings"] = Standings(self.table, type="update", log=log)
        update = news.derived["standings"].of(self.seat, news.request_of(self.seat))
        self.outbox.put(update.decode())

    def notice_presence(self, news: News) -> None:
        """Programs get one update a move, and ask who is present if they care."""
