"""The life of a socket: a greeting, then moves one way and updates the other."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import from_json, to_json
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from facedown.engine.base import Seat
from facedown.engine.errors import Malformed, Refused
from facedown.engine.words import _
from facedown.tables.audience import News
from facedown.tables.table import Receipt, Table
from facedown.web import errors, rates
from facedown.web.api.schemas import RequestId
from facedown.web.site import Site
from facedown.web.sockets.outbox import Outbox

_GREETING_DUE = 10
"""Seconds."""


class Asked(BaseModel):
    type: Literal["move"]
    id: RequestId | None = None
    move: Any


class Socket(ABC):
    """Listens to a table on one viewer's behalf."""

    table: Table
    _deadline: asyncio.Timeout
    _listening = False

    def __init__(self, site: Site, send: Send) -> None:
        self.site = site
        self.outbox = Outbox(send, self._stop_waiting)
        self.tokens: dict[str, Seat] = {}
        self.seat: Seat | None = None
        self.token = ""

    @abstractmethod
    async def greet(self, connection: HTTPConnection, greeting: object) -> None:
        """Find the table and the seat, start listening, and send the first update."""

    @abstractmethod
    async def make(self, move: Any, request: str | None) -> Receipt: ...

    @abstractmethod
    def hear(self, news: News) -> None: ...

    @abstractmethod
    def notice_presence(self, news: News) -> None: ...

    def sentence(self, problem: errors.Problem) -> str:
        return problem.message

    def dismiss(self, reason: Refused) -> None:
        self._close(reason)

    async def run(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        try:
            async with asyncio.timeout(_GREETING_DUE) as self._deadline:
                if (greeting := await self._next(receive)) is not None:
                    self._deadline.reschedule(None)
                    await self.greet(HTTPConnection(scope), _parse(greeting))
                    scope["headers"].clear()  # a phone sends many: a tenth of our memory
                    await self._converse(receive)
        except TimeoutError:  # or else the outbox has closed, and this adds nothing
            self._close(Malformed(_("A socket must start with a greeting.")))
        except errors.EXPECTED as error:
            self._close(error)
        finally:
            if hasattr(self, "table"):
                self.table.audience.release(self)
            await self.outbox.flush()

    async def _converse(self, receive: Receive) -> None:
        while (text := await self._next(receive)) is not None:
            if text == "ping":  # browsers cannot see the protocol's own pings
                self.outbox.put("pong")
            else:
                await self.answer(text)

    async def _next(self, receive: Receive) -> str | bytes | None:
        """The next message, unless either side has closed."""
        if self.outbox.closed:
            return None
        self._listening = True
        try:
            message = await receive()
        finally:
            self._listening = False
        if self.outbox.closed or message["type"] == "websocket.disconnect":
            return None
        return message.get("text") or message.get("bytes") or ""

    def _stop_waiting(self) -> None:
        """A peer that reads nothing never sees a close, and would keep its place for ever."""
        if self._listening and not self._deadline.expired():
            self._deadline.reschedule(0)

    async def answer(self, text: str | bytes) -> None:
        request = None
        try:
            message = _parse(text)
            request = message.get("id") if isinstance(message, dict) else None
            self.site.rates.spend(rates.MOVES, self.seat or self.table.code)
            asked = Asked.model_validate(message)
            if not (await self.make(asked.move, asked.id)).changed:
                self.hear(News(self.seat, asked.id))
        except errors.EXPECTED as error:
            found = errors.problem(error)
            refusal = {"type": "refused", "id": request, "code": found.code}
            self.outbox.put(to_json(refusal | {"message": self.sentence(found)}).decode())

    def _close(self, error: Exception) -> None:
        found = errors.problem(error)
        self.outbox.close(4000 + found.status, found.message.encode("ascii", "ignore").decode())


def _parse(text: str | bytes) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:
        raise Malformed(
            _("That message is not JSON, is nested too deeply, or holds half of a character.")
        ) from None
