"""A table's page for one viewer: which regions it has, and what goes into each."""

from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from facedown.tables.audience import News
from facedown.tables.outlook import Outlook
from facedown.tables.story import MAX_PAGE, Entry
from facedown.tables.table import Table
from facedown.web.regions import Call, Painter
from facedown.web.site import Site
from facedown.web.viewer import Viewer


class LivePage:
    def __init__(self, site: Site, table: Table, viewer: Viewer) -> None:
        self._site = site
        self._table = table
        self._viewer = viewer
        self._painter = Painter(table.derived.setdefault("regions", {}))
        self._url = f"{site.root}/t/{table.code}"
        self._shell = self._macros("table/shell.html")
        self._menu = self._macros("table/menu.html")

    def regions(self) -> dict[str, Markup]:
        """Each outermost region, whole, for the first load."""
        calls = list(self._calls())
        self._painter.paint(calls)
        return {id: self._painter.whole(id) for id, _, _ in calls}

    def entries(self, entries: Iterable[Entry]) -> list[Markup]:
        return [self._entry(entry, self._edit_link(entry)) for entry in entries]

    def update(self, news: News, **more: Any) -> str:
        entries = []
        for entry in news.entries:
            link = self._edit_link(entry)
            if (key := f"{entry.id} {link}") not in news.derived:
                news.derived[key] = str(self._entry(entry, link))
            entries.append(news.derived[key])
        if news.request is not None and news.seat == self._viewer.seat:
            more["id"] = news.request
        regions = self._painter.paint(self._calls())
        update = {"version": self._table.version, "regions": regions, "entries": entries}
        return to_json(update | more).decode()

    def catch_up(self, since: int) -> str:
        """For a page that last saw this version. One that is far behind starts its story afresh."""
        table = self._table
        if 0 <= table.version - since <= MAX_PAGE and since >= 0:
            return self.update(News(entries=table.news_since(since)))
        latest = table.story()
        return self.update(News(entries=latest.entries), afresh=True, earlier=latest.earlier)

    def _calls(self) -> Iterator[Call]:
        table, viewer, shell = self._table, self._viewer, self._shell
        public, own = table.outlook(None), table.outlook(viewer.seat)
        game, room, view, present = public.game, public.room, public.view, table.audience.present
        pieces = self._macros(f"{game.id}/table.html")

        yield "heading", shell.heading, (getattr(view, "title", ""), game)
        yield "cast", shell.cast, (pieces, game, view, room, present)
        yield "stage", shell.stage, (pieces, game, view, room, public.chances, public.credits)
        yield "sheets", pieces.sheets, (view, room.names)
        if viewer.screen:
            return
        gathering = own.hosts and (
            len(room.seats) == 1 or not (public.under_way or room.stand_ins or room.locked)
        )
        yield "welcome", shell.welcome, (gathering and viewer.invitation, table.code)
        yield "tools", shell.tools, (viewer.seat is not None, room.paused, own.undoable)
        yield self._mine(pieces, own)
        yield from self._menus(own)

    def _mine(self, pieces: Any, own: Outlook) -> Call:
        viewer, shell, room = self._viewer, self._shell, own.room
        if viewer.seat is None and viewer.held:
            return "mine", shell.pass_round, (tuple(viewer.held), own.view.waiting_on, room.names)
        if viewer.seat is None:
            return "mine", shell.watching, (self._url, bool(own.open_roles))
        return "mine", shell.mine, (pieces, own, self._url, len(viewer.held) > 1)

    def _menus(self, own: Outlook) -> Iterator[Call]:
        viewer, menu, room, game = self._viewer, self._menu, own.room, own.game
        roles, present = own.view.roles, self._table.audience.present
        shared = own.shared_offers
        playing = own.view.status == "playing"
        links = (self._url, viewer.query)
        yield "menu-read", menu.reading, (links, game, own.options)
        yield "menu-me", menu.me, (links, game, viewer.seat, room, shared)
        yield (
            "menu-people",
            menu.people,
            (links, game, viewer.seat, room, roles, present, own.owned),
        )
        vacant = own.open_roles if own.hosts else ()
        yield "menu-host", menu.host, (links, game, own.hosts and room, vacant)
        packs = self._site.shelf.packs_for(game) if own.leads and playing else {}
        yield "menu-pack", menu.pack, (packs, room.pack)

    def _edit_link(self, entry: Entry) -> str:
        own = self._table.outlook(self._viewer.seat)
        if entry.text and own.seat is not None and (own.leads or entry.seat == own.seat):
            return f"{self._url}/lines/{entry.id}{self._viewer.query}"
        return ""

    def _entry(self, entry: Entry, link: str) -> Markup:
        return Markup(self._macros("story.html").entry(entry, self._table.room.names, link))

    def _macros(self, template: str) -> Any:
        return self._site.templates.get_template(template).module
