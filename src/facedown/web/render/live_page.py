"""A table's page for one viewer: which regions it has, and what goes into each."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from facedown.engine.base import Seat
from facedown.engine.codec import to_json
from facedown.engine.frozen import Frozen
from facedown.engine.words import Language, Words, _
from facedown.tables.audience import News
from facedown.tables.log.chapters.board_view import BoardView, lowered
from facedown.tables.rules.people.ballot import ballot_for
from facedown.tables.rules.people.carry_on import way_on
from facedown.tables.story.entries import MAX_PAGE, Entry, Story
from facedown.tables.table import Table
from facedown.tables.view import TableView
from facedown.web.pages.viewer import Viewer
from facedown.web.render import portraits
from facedown.web.render.asks import put_to
from facedown.web.render.mentions import mentions
from facedown.web.render.regions import NOTHING, Call, Shown, paint, whole
from facedown.web.render.templating import edition, macros
from facedown.web.render.when import sittings
from facedown.web.site import Site

_RETOLD = 60
"""Entries that are sent again when a name changes. Older ones wait for a reload."""


class _Painted(Frozen):
    before: Shown
    after: Shown
    changed: dict[str, str]


class _Drawn:
    """What the pages of one language have drawn of one piece of news, so that it is drawn once."""

    def __init__(self, language: Language) -> None:
        self.entries: dict[tuple[Entry, str, BoardView | None, str], str] = {}
        self.public: _Painted | None = None


class LivePage:
    def __init__(self, site: Site, table: Table, viewer: Viewer) -> None:
        self._site = site
        self._table = table
        self._viewer = viewer
        self._reader = viewer.reader
        self._public = self._own = NOTHING
        self._version = table.version
        self._url = f"{site.root}/t/{table.code}"
        self._links = (self._url, viewer.query)
        self._shell = self._macros("table/shell.html")
        self._menu = self._macros("table/menu.html")
        self._board = self._macros("board/pieces.html")
        self._portraits = self._macros("table/portraits.html")
        self._asks = self._macros("table/asks.html")
        self._alerts = self._macros("table/alerts.html")
        self._model = self._macros("table/model.html")
        self._whispers = self._macros("table/whispers.html")
        self._way_on = self._macros("table/way_on.html")
        self._choices = self._macros("table/choices.html")

    def regions(self) -> dict[str, Markup]:
        """Each outermost region, whole, for the first load."""
        return whole([*self._public_calls(), *self._own_calls()])

    def entries(self, entries: Iterable[Entry]) -> list[Markup]:
        return [self._entry(entry, self._edit_link(entry)) for entry in entries]

    def story(self, entries: Sequence[Entry]) -> Markup:
        """A run of entries, for the first load."""
        return Markup(self._macros("story.html").run(self.entries(entries), sittings(entries)))

    def update(self, news: News) -> str:
        return self._update(news, self._story().since(self._version))

    def catch_up(self, since: int) -> str:
        """For a page that last saw this version. One that is far behind starts its story afresh."""
        if 0 <= self._table.version - since <= MAX_PAGE and since >= 0:
            self._version = since
            return self._update(
                News(), self._story().since(since), edition=edition(self._reader.language)
            )
        latest = self._story().page()
        more = {
            "afresh": True,
            "earlier": latest.earlier,
            "edition": edition(self._reader.language),
        }
        return self._update(News(), latest.entries, **more)

    def _update(self, news: News, entries: list[Entry], **more: Any) -> str:
        table, drawn = self._table, news.once(_Drawn, self._reader.language)
        lines, pins = [], self._pins
        for entry in self._with_retold(entries, pins):
            link = self._edit_link(entry)
            key = entry, link, pins if entry.text else None, self._viewer.query
            if key not in drawn.entries:
                drawn.entries[key] = str.strip(self._entry(entry, link))
            lines.append(drawn.entries[key])
        if request := news.request_of(self._viewer.seat):
            more["id"] = request
        regions = self._paint_public(drawn)
        self._own = paint(self._own_calls(), self._own, regions)
        self._version = table.version
        if table.room.paused:
            more["paused"] = True
        update = {"version": table.version, "regions": regions, "entries": lines}
        return to_json(update | more).decode()

    def _story(self) -> Story:
        return self._table.story(self._reader)

    def _with_retold(self, entries: list[Entry], board: BoardView | None) -> list[Entry]:
        story = self._story()
        if story.retold_since(self._version):
            retold = story.page(limit=_RETOLD).entries
        elif board and (names := board.names_since(self._version)):
            latest = story.page(limit=_RETOLD).entries
            retold = [old for old in latest if any(name in lowered(old.text) for name in names)]
        else:
            return entries
        by_id = {entry.id: entry for entry in (*retold, *entries)}
        return [by_id[id] for id in sorted(by_id)]

    def _paint_public(self, drawn: _Drawn) -> dict[str, str]:
        """Pages that showed the same need the same, so this is worked out once for them all."""
        painted = drawn.public
        if painted is None or painted.before is not self._public:
            changed: dict[str, str] = {}
            after = paint(self._public_calls(), self._public, changed)
            painted = _Painted(before=self._public, after=after, changed=changed)
        # Everyone keeps the first of these equal results, so that a newcomer falls in step.
        drawn.public = drawn.public or painted
        self._public = drawn.public.after
        return dict(painted.changed)

    def _public_calls(self) -> list[Call]:
        public, shell = self._table.seen_by(None), self._shell
        pieces = self._macros(f"{public.game.id}/table.html")
        return [
            ("heading", shell.heading, (public.view.heading, public.game)),
            ("cast", shell.cast, (public.room.seats,)),
            *[self._chip(pieces, public, seat) for seat in public.room.seats],
            ("stage", shell.stage, (pieces, public)),
            ("model", self._model.status, self._model_status(public)),
            ("portraits", self._portraits.gallery, (self._url, portraits.gallery(public))),
            ("sheets", pieces.sheets, (public.view.on_sheets, public.room.names)),
        ]

    def _model_status(self, public: TableView) -> tuple[bool, str | None]:
        """Whether the story goes to a model, and the bot for which it is writing."""
        room = public.room
        if not self._site.sends_to_model(self._table):
            return False, None
        return True, next((room.names[bot] for bot in self._table.writing & room.stand_ins), None)

    def _chip(self, pieces: Any, public: TableView, seat: Seat) -> Call:
        room, narrator, role = public.room, public.game.narrator, public.view.roles.get(seat)
        status: Words
        if role is None:
            status = _("next game")
        elif role == narrator.id:
            status = narrator.title
        else:
            status = public.view.badge(seat) or pieces.badge(public.view, seat)
        marks = seat in public.awaited, seat in room.stand_ins, seat in self._table.audience.present
        portrait = public.portraits.get(seat)
        face = f"{self._url}/pictures/{portrait.picture}" if portrait else ""
        return f"chip-{seat}", self._shell.chip, (room.names[seat], status, *marks, face)

    def _own_calls(self) -> list[Call]:
        table, viewer, shell = self._table, self._viewer, self._shell
        invitation = self._site.invitation(viewer.nearby, table)
        invite: Call = "invite", shell.invite, (invitation, table.code)
        if viewer.screen:
            return [
                self._afoot(table.seen_by(None)),
                invite,
                ("wall", self._board.wall, (table.seen_by(None).board,)),
                ("easel", self._macros("pictures.html").easel, (self._url, table.on_show())),
            ]
        own = table.seen_by(viewer.seat)
        game, room, present = own.game, own.room, table.audience.present
        gathering = own.hosts and (
            len(room.seats) == 1 or not (own.under_way or room.stand_ins or room.locked)
        )
        welcome = (gathering and invitation, table.code, self._links, bool(own.view.objective))
        tools = (own.seat is not None, room.paused, own.undoable, own.redoable)
        menu = (own.seat, game, own.options, room, own.view.roles, own.shared_offers, own.owned)
        has_room = own.hosts and own.has_room
        absent = table.absence(own.seat)
        ballot = ballot_for(room, absent, present, own.seat)
        way = way_on(game, own.view, room, absent, own.seat) if own.seat else None
        folds = (self._links, table.library, present, *menu, has_room, ballot)
        behind = own.seat is not None and table.has_missed_much(own.seat)
        settings = self._site.settings
        model = (settings.narrator_model if settings.narrator_url else None, room.model_allowed)
        return [
            invite,
            ("strip", self._board.strip, (own.board, own.seat, self._links)),
            ("pinning", self._board.quick, (own.board, own.seat, self._links)),
            ("model_fold", self._model.fold, (*model, own.hosts)),
            ("previously", shell.previously, (behind and self._links,)),
            ("welcome", shell.welcome, welcome),
            ("tools", shell.cover_tools, (room.paused, self._url))
            if viewer.covered
            else ("tools", shell.tools, tools),
            ("portrait", self._portraits.own, (self._links, own.seat, portraits.removable(own))),
            ("folds", self._menu.folds, folds),
            ("asks", self._asks.to_answer, (self._links, put_to(table, viewer.held))),
            ("lost", self._alerts.lost, (self._links, own.seat in room.alerts_lost)),
            self._afoot(own),
            ("ways", self._choices.ways, (own.way_offers,)),
            (
                "length",
                self._choices.length_fold,
                (own.may_set_length and own.playing, own.length),
            ),
            ("hearers", self._whispers.hearers, (own.seat, room, own.owned)),
            ("way_on", self._way_on.offer, (way, own.seat, room.names)),
            *self._hand(self._macros(f"{game.id}/table.html"), own),
        ]

    def _afoot(self, own: TableView) -> Call:
        ways = own.choice.ways if own.choice and not own.way_offers else ()
        skips = own.seat is not None and own.awaits_bots
        return "afoot", self._choices.afoot, (ways, own.version if skips else None)

    def _hand(self, pieces: Any, own: TableView) -> list[Call]:
        """The panel under the thumb: the game's own moves, with the table's above and below."""
        viewer, shell, room, view = self._viewer, self._shell, own.room, own.view
        seat, moving = own.seat, own.playing and own.seat not in room.stand_ins
        writing = seat in self._table.writing
        mine: Call
        if viewer.covered:
            mine = "mine", shell.pass_round, (tuple(viewer.held), own.awaited, room, self._url)
        elif seat is None:
            mine = "mine", shell.watching, (self._url, own.has_room)
        elif moving:
            idea = (None if writing else own.idea,) if "idea" in pieces.mine.arguments else ()
            mine = "mine", pieces.mine, (view, own.game_offers, room.names, own.chances, *idea)
        else:
            mine = "mine", shell.resting, (seat, room, self._url, own.game, seat in view.roles)
        extras = own if seat is not None and moving and (own.idea or own.vacancies) else None
        holder = room.names[seat] if seat is not None and viewer.passed else None
        ideas = (tuple(own.idea_kinds), own.idea is not None) if moving else ((), False)
        return [
            ("above", shell.above, (pieces, seat in own.awaited, extras, writing, self._links)),
            mine,
            ("below", shell.below, (own.game, *ideas, holder, self._url if holder else "")),
        ]

    def _edit_link(self, entry: Entry) -> str:
        seat = self._viewer.seat
        if entry.removable and seat and (entry.seat == seat or self._table.seen_by(seat).leads):
            return f"{self._url}/lines/{entry.id}{self._viewer.query}"
        return ""

    @property
    def _pins(self) -> BoardView | None:
        """Those whose names are links, if any. Nobody taps a shared screen."""
        board = self._table.seen_by(self._viewer.seat).board
        return board if board.names and not self._viewer.screen else None

    def _entry(self, entry: Entry, link: str) -> Markup:
        board = self._pins if entry.text else None
        pins = mentions(entry.text, board, *self._links) if board else ()
        names = self._table.room.names
        html: Markup = self._macros("story.html").entry(entry, names, link, pins, self._url)
        return html

    def _macros(self, template: str) -> Any:
        return macros(self._site.templates(self._reader.language), template)
