"""A table's page for one viewer: which regions it has, and what goes into each."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from facedown.engine.codec import to_json
from facedown.tables.audience import News
from facedown.tables.story.entries import MAX_PAGE, Entry
from facedown.tables.table import Table
from facedown.tables.view import TableView
from facedown.web.pages.viewer import Viewer
from facedown.web.render.regions import NOTHING, Call, paint, whole
from facedown.web.render.templating import macros
from facedown.web.site import Site

_RETOLD = 60
"""Entries that are sent again when a name changes. Older ones wait for a reload."""


class LivePage:
    def __init__(self, site: Site, table: Table, viewer: Viewer) -> None:
        self._site = site
        self._table = table
        self._viewer = viewer
        self._public = self._own = NOTHING
        self._version = table.version
        self._url = f"{site.root}/t/{table.code}"
        self._links = (self._url, viewer.query)
        self._shell = self._macros("table/shell.html")
        self._menu = self._macros("table/menu.html")

    def regions(self) -> dict[str, Markup]:
        """Each outermost region, whole, for the first load."""
        return whole([*self._public_calls(), *self._own_calls()])

    def entries(self, entries: Iterable[Entry]) -> list[Markup]:
        return [self._entry(entry, self._edit_link(entry)) for entry in entries]

    def update(self, news: News, **more: Any) -> str:
        table, entries = self._table, []
        for entry in self._with_retold(news):
            link = self._edit_link(entry)
            if (key := f"{entry.id} {link}") not in news.derived:
                news.derived[key] = str.strip(self._entry(entry, link))
            entries.append(news.derived[key])
        if request := news.request_of(self._viewer.seat):
            more["id"] = request
        regions = self._paint_public(news.derived)
        self._own = paint(self._own_calls(), self._own, regions)
        self._version = table.version
        if table.room.paused:
            more["paused"] = True
        update = {"version": table.version, "regions": regions, "entries": entries}
        return to_json(update | more).decode()

    def catch_up(self, since: int) -> str:
        """For a page that last saw this version. One that is far behind starts its story afresh."""
        table = self._table
        if 0 <= table.version - since <= MAX_PAGE and since >= 0:
            self._version = since
            return self.update(News(entries=table.news_since(since)))
        latest = table.story()
        return self.update(News(entries=latest.entries), afresh=True, earlier=latest.earlier)

    def _with_retold(self, news: News) -> Iterable[Entry]:
        if not self._table.retold_since(self._version):
            return news.entries
        if "retold" not in news.derived:
            entries = {e.id: e for e in (*self._table.story(limit=_RETOLD).entries, *news.entries)}
            news.derived["retold"] = sorted(entries.values(), key=lambda entry: entry.id)
        retold: list[Entry] = news.derived["retold"]
        return retold

    def _paint_public(self, derived: dict[str, Any]) -> dict[str, str]:
        """Pages that showed the same need the same, so this is worked out once for them all."""
        before, after, changed = derived.get("public", (None, None, None))
        if before is not self._public:
            before, changed = self._public, {}
            painted = paint(self._public_calls(), before, changed)
            # Everyone keeps the first of these equal results, so that a newcomer falls in step.
            after = derived.setdefault("public", (before, painted, changed))[1]
        self._public = after
        return dict(changed)

    def _public_calls(self) -> list[Call]:
        public, shell = self._table.seen_by(None), self._shell
        pieces = self._macros(f"{public.game.id}/table.html")
        return [
            ("heading", shell.heading, (public.view.title, public.game)),
            ("cast", shell.cast, (pieces, public, self._table.audience.present)),
            ("stage", shell.stage, (pieces, public)),
            ("sheets", shell.sheets, (pieces, public)),
        ]

    def _own_calls(self) -> list[Call]:
        table, viewer, shell = self._table, self._viewer, self._shell
        if viewer.screen:
            return []
        own = table.seen_by(viewer.seat)
        game, room, present = own.game, own.room, table.audience.present
        gathering = own.hosts and (
            len(room.seats) == 1 or not (own.under_way or room.stand_ins or room.locked)
        )
        menu = (own.seat, game, own.options, room, own.view.roles, own.shared_offers, own.owned)
        return [
            ("welcome", shell.welcome, (gathering and viewer.invitation, table.code, self._links)),
            ("tools", shell.tools, (own.seat is not None, room.paused, own.undoable)),
            ("folds", self._menu.folds, (self._links, self._site.library, present, *menu)),
            *self._hand(self._macros(f"{game.id}/table.html"), own),
        ]

    def _hand(self, pieces: Any, own: TableView) -> list[Call]:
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
        own = self._table.seen_by(self._viewer.seat)
        if entry.text and own.seat is not None and (own.leads or entry.seat == own.seat):
            return f"{self._url}/lines/{entry.id}{self._viewer.query}"
        return ""

    def _entry(self, entry: Entry, link: str) -> Markup:
        return Markup(self._macros("story.html").entry(entry, self._table.room.names, link))

    def _macros(self, template: str) -> Any:
        return macros(self._site.templates, template)
