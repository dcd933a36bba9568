"""The socket behind a table's page. It takes forms, and sends the HTML that has changed."""

import logging
from typing import Any

from pydantic import BaseModel, TypeAdapter
from starlette.requests import HTTPConnection

from facedown.engine.words import plainly
from facedown.tables.audience import News
from facedown.tables.codes import hashed
from facedown.tables.table import Receipt
from facedown.web.errors import Problem
from facedown.web.pages.moves import submit
from facedown.web.pages.viewer import viewer_of
from facedown.web.render.live_page import LivePage
from facedown.web.sockets.socket import Socket

_FIELDS = TypeAdapter(list[tuple[str, str]])
_OUR_FAULT = 1011


class Greeting(BaseModel):
    since: int
    """The version that the page shows."""
    hidden: bool = False


class PageSocket(Socket):
    page: LivePage

    async def greet(self, connection: HTTPConnection, greeting: object) -> None:
        greeted = Greeting.model_validate(greeting)
        self.table = await self.site.find(connection, connection.path_params["table"])
        viewer = viewer_of(self.site, connection, self.table)
        self.seat, self.token = viewer.seat, viewer.token
        self.tokens = {hashed(token): seat for seat, token in viewer.held.items()}
        self.page = LivePage(self.site, self.table, viewer)
        self.table.audience.admit(self, hidden=greeted.hidden and self._gets_alerts())
        self.outbox.put(self.page.catch_up(greeted.since))

    async def answer(self, text: str | bytes) -> None:
        if text in ("hidden", "shown"):
            self.table.audience.hide(self, text == "hidden" and self._gets_alerts())
        else:
            await super().answer(text)

    def _gets_alerts(self) -> bool:
        """Then a tab left open behind others must count as away, or they would never get one."""
        return not self.table.room.alerts.isdisjoint(self.tokens.values())

    async def make(self, move: Any, request: str | None) -> Receipt:
        return await submit(self.table, self.token, _FIELDS.validate_python(move), request)

    def sentence(self, problem: Problem) -> str:
        return plainly(problem.words)

    def hear(self, news: News) -> None:
        try:
            self.outbox.put(self.page.update(news))
        except Exception:
            # The move is made, so a fault in a template must not keep it from the others.
            logging.getLogger("facedown").exception("A page could not be drawn.")
            self.outbox.close(_OUR_FAULT, "The page could not be drawn.")

    def notice_presence(self, news: News) -> None:
        self.hear(news)
