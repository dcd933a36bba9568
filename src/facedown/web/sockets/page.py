"""The socket behind a table's page. It takes forms, and sends the HTML that has changed."""

import logging
from typing import Any

from pydantic import BaseModel, TypeAdapter
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from facedown.engine.base import Seat
from facedown.engine.words import ENGLISH, plainly
from facedown.tables.audience import News
from facedown.tables.codes import hashed
from facedown.tables.table import Receipt
from facedown.web.errors import Problem
from facedown.web.languages import language_of
from facedown.web.pages.moves import submit
from facedown.web.pages.viewer import live_viewer_of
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
    _readers: tuple[Seat, ...] = ()
    _in_view = False
    _language = ENGLISH

    async def run(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().run(scope, receive, send)
        finally:
            self._show(in_view=False)

    async def greet(self, connection: HTTPConnection, greeting: object) -> None:
        self._language = language_of(connection)
        greeted = Greeting.model_validate(greeting)
        self.table = await self.site.find_to_draw(connection, connection.path_params["table"])
        viewer = live_viewer_of(self.site, connection, self.table)
        self.seat, self.token = viewer.seat, viewer.token
        self.tokens = {hashed(token): seat for seat, token in viewer.held.items()}
        self.page = LivePage(self.site, self.table, viewer)
        self._readers = viewer.present
        self.table.audience.admit(self, hidden=self._is_away(hidden=greeted.hidden))
        self.outbox.put(self.page.catch_up(greeted.since))
        self._show(in_view=not greeted.hidden)

    async def answer(self, text: str | bytes) -> None:
        if text in ("hidden", "shown"):
            self.table.audience.hide(self, self._is_away(hidden=text == "hidden"))
            self._show(in_view=text == "shown")
        else:
            await super().answer(text)

    def _show(self, *, in_view: bool) -> None:
        if in_view != self._in_view:
            self._in_view, bookmarks = in_view, self.site.bookmarks
            (bookmarks.open if in_view else bookmarks.close)(self.table, self._readers)

    def _is_away(self, *, hidden: bool) -> bool:
        """A shared screen always is. So is a hidden tab, or its people would never get an alert."""
        gets_alerts = not self.table.room.alerts.isdisjoint(self._readers)
        return not self._readers or (hidden and gets_alerts)

    async def make(self, move: Any, request: str | None) -> Receipt:
        return await submit(self.table, self.token, _FIELDS.validate_python(move), request)

    def sentence(self, problem: Problem) -> str:
        return plainly(problem.words, None, self._language)

    def hear(self, news: News) -> None:
        try:
            self.outbox.put(self.page.update(news))
        except Exception:
            # The move is made, so a fault in a template must not keep it from the others.
            logging.getLogger("facedown").exception("A page could not be drawn.")
            self.outbox.close(_OUR_FAULT, "The page could not be drawn.")

    def notice_presence(self, news: News) -> None:
        self.hear(news)
