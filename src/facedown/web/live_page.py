"""A table's page for one viewer: which regions it has, and what goes into each."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from facedown.tables.audience import News
from facedown.tables.outlook import Outlook
from facedown.tables.story import MAX_PAGE, Entry
from facedown.tables.table import Table
from facedown.web.regions import Call, Painter, whole
from facedown.web.site import Site
from facedown.web.templating import macros
from facedown.web.viewer import Viewer


class LivePage:
    def __init__(self, site: Site, table: Table, viewer: Viewer) -> None:
        self._site = site
        self._table = table
        self._viewer = viewer
        self._painter = Painter()
        self._url = f"{site.root}/t/{table.code}"
        self._links = (self._url, viewer.query)
        self._shell = self._macros("table/shell.html")
        self._menu = self._macros("table/menu.html")

    def regions(self) -> dict[str, Markup]:
        """Each outermost region, whole, for the first load."""
        calls = self._calls()
        painted = self._painter.paint(calls, {})
        return {id: whole(id, painted) for id, _, _ in calls}

    def entries(self, entries: Iterable[Entry]) -> list[Markup]:
        return [self._entry(entry, self._edit_link(entry)) for entry in entries]

    def update(self, news: News, **more: Any) -> str:
        entries = []
        for entry in news.entries:
            link = self._edit_link(entry)
            if (key := f"{entry.id} {link}") not in news.derived:
                news.derived[key] = str.strip(self._entry(entry, link))
            entries.append(news.derived[key])
        if news.request is not None and news.seat == self._viewer.seat:
            more["id"] = news.request
        regions = self._painter.paint(self._calls(), news.derived.setdefault("regions", {}))
        update = {"version": self._table.version, "regions": regions, "entries": entries}
        return to_json(update | more).decode()

    def catch_up(self, since: int) -> str:
        """For a page that last saw this version. One that is far behind starts its story afresh."""
        table = self._table
        if 0 <= table.version - since <= MAX_PAGE and since >= 0:
            return self.update(News(entries=table.news_since(since)))
        latest = table.story()
        return self.update(News(entries=latest.entries), afresh=True, earlier=latest.earlier)

    def _calls(self) -> list[Call]:
        table, viewer, shell = self._table, self._viewer, self._shell
        public, own = table.outlook(None), table.outlook(viewer.seat)
        game, room, present = public.game, public.room, table.audience.present
        pieces = self._macros(f"{game.id}/table.html")
        calls: list[Call] = [
            ("heading", shell.heading, (public.view.title, game)),
            ("cast", shell.cast, (pieces, public, present)),
            ("stage", shell.stage, (pieces, public)),
            ("sheets", shell.sheets, (pieces, public)),
        ]
        if viewer.screen:
            return calls
        gathering = own.hosts and (
            len(room.seats) == 1 or not (public.under_way or room.stand_ins or room.locked)
        )
        menu = (own.seat, game, own.options, room, own.view.roles, own.shared_offers, own.owned)
        return [
            *calls,
            ("welcome", shell.welcome, (gathering and viewer.invitation, table.code, self._links)),
            ("tools", shell.tools, (own.seat is not None, room.paused, own.undoable)),
            ("folds", self._menu.folds, (self._links, self._site.shelf, present, *menu)),
            *self._hand(pieces, own),
        ]

    def _hand(self, pieces: Any, own: Outlook) -> list[Call]:
        """The panel under the thumb: the game's own moves, with the table's above and below."""
        viewer, shell, room, view = self._viewer, self._shell, own.room, own.view
        seat, moving = own.seat, own.playing and own.seat not in room.stand_ins
        mine: Call
        if seat is None and viewer.held:
            mine = "mine", shell.pass_round, (tuple(viewer.held), view.waiting_on, room, self._url)
        elif seat is None:
            mine = "mine", shell.watching, (self._url, bool(own.open_roles))
        elif moving:
            mine = "mine", pieces.mine, (view, own.game_offers, room.names, own.chances)
        else:
            mine = "mine", shell.resting, (seat, room, self._url, own.leads)
        extras = own if seat is not None and moving and (own.idea or own.vacancies) else None
        holder = room.names[seat] if seat is not None and len(viewer.held) > 1 else None
        ideas = (own.idea_kinds, own.idea is not None) if moving else ((), False)
        return [
            ("above", shell.above, (pieces, moving and seat in view.waiting_on, extras)),
            mine,
            ("below", shell.below, (*ideas, holder, self._url)),
        ]

    def _edit_link(self, entry: Entry) -> str:
        own = self._table.outlook(self._viewer.seat)
        if entry.text and own.seat is not None and (own.leads or entry.seat == own.seat):
            return f"{self._url}/lines/{entry.id}{self._viewer.query}"
        return ""

    def _entry(self, entry: Entry, link: str) -> Markup:
        return Markup(self._macros("story.html").entry(entry, self._table.room.names, link))

    def _macros(self, template: str) -> Any:
        return macros(self._site.templates, template)
