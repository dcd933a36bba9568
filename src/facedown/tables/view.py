"""All that one viewer may know of a table. Pages, the API and sockets are made from this alone."""

from collections.abc import Mapping, Sequence

from facedown.engine import referee
from facedown.engine.base import Offer, Options, Role, Seat, View
from facedown.engine.characters import Characters
from facedown.engine.frozen import Frozen, replace
from facedown.engine.game import AnyGame
from facedown.engine.improv.scene import Idea, Length
from facedown.engine.words import Credit, Words
from facedown.tables.log.album import Portrait
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.log.chapters.choices import Choice
from facedown.tables.log.history import History
from facedown.tables.log.room import Room
from facedown.tables.rules.bots import ending, ways
from facedown.tables.rules.bots.length import against_changing
from facedown.tables.rules.draft import leads
from facedown.tables.rules.people.awaited import awaited
from facedown.tables.rules.story.next_game import against_waiting
from facedown.tables.rules.story.undo import narrated_before, redoable, undoable
from facedown.tables.story.reader import SPECTATOR, Reader, board_view


class TableView(Frozen, eq=False):
    """One viewer's, at one version. The defaults are a spectator's."""

    version: int
    game: AnyGame
    options: Options
    room: Room
    owned: frozenset[Seat]
    view: View
    board: BoardView
    credits: Sequence[Credit]
    characters: Characters
    portraits: Mapping[Seat, Portrait]
    portrayed: tuple[Seat, ...]
    """The seats with a portrait to remove, even one that is left from an earlier story."""
    playing: bool
    """Neither over nor paused."""
    under_way: bool
    awaited: tuple[Seat, ...]
    """The people for whom the table is waiting, narrators included."""
    choice: Choice | None
    """The ways on that a bot narrator has offered, while none has been chosen."""

    seat: Seat | None = None
    hosts: bool = False
    leads: bool = False
    undoable: int | None = None
    redoable: int | None = None
    game_offers: Sequence[Offer] = ()
    shared_offers: Sequence[Offer] = ()
    way_offers: Sequence[Offer] = ()
    may_set_length: bool = False
    idea: Idea | None = None
    idea_used: bool = False

    @property
    def offers(self) -> list[Offer]:
        return [*self.way_offers, *self.game_offers, *self.shared_offers]

    @property
    def length(self) -> Length | None:
        """None if the house rules set it, and they are not those of any length."""
        if not (self.game.improv and (lengths := self.game.improv.lengths)):
            return self.room.length
        rules = vars(self.options).items()
        return next((length for length in lengths if lengths[length].items() <= rules), None)

    @property
    def objective(self) -> Words:
        """The game's own, or else the oldest open thread that everyone knows of."""
        threads = (pin for pin in self.board.pins if pin.kind == "thread")
        names = (pin.name for pin in threads if not (pin.settled or pin.secret))
        return self.view.objective or next(names, "")

    @property
    def awaits_bots(self) -> bool:
        return self.playing and bool(self.room.stand_ins) and not self.awaited

    @property
    def open_roles(self) -> list[Role]:
        return referee.open_roles(self.game, self.view.roles) if self.view.status != "over" else []

    @property
    def has_room(self) -> bool:
        """For one more person: in this game or, if it is over, in the next."""
        over = self.view.status == "over"
        return not against_waiting(self.room) if over else bool(self.open_roles)

    @property
    def vacancies(self) -> list[Role]:
        """The roles that the game is missing, and that nobody seems about to arrive for."""
        held = self.view.roles.values()
        expected = self.game.roles if self.under_way else self.game.roles[:1]
        return [role for role in expected if role.single and role.id not in held]

    @property
    def idea_kinds(self) -> Sequence[str]:
        wanted = self.playing and self.seat in self.view.roles
        return self.game.improv.idea_kinds(self.view) if wanted and self.game.improv else ()

    @property
    def chances(self) -> Mapping[str, float]:
        shown = self.room.odds_shown and self.playing
        return self.game.chances(self.view) if shown and self.game.chances else {}


def spectators(history: History) -> TableView:
    chapter, room = history.chapter, history.room
    view = chapter.game.public(chapter.state)
    choice = ways.open_choice(history, view)
    return TableView(
        version=history.version,
        game=chapter.game,
        options=chapter.options,
        room=room,
        owned=history.tokens.owned,
        view=view,
        board=board_view(chapter, SPECTATOR),
        credits=chapter.credits,
        portraits=history.portraits,
        portrayed=tuple(history.album.portraits),
        characters=history.characters_before(history.version + 1),
        playing=view.status == "playing" and not room.paused,
        awaited=awaited(chapter.game, view, room, choosing=choice is not None),
        choice=choice,
        under_way=chapter.under_way or chapter.first > 0,
    )


def seated(history: History, public: TableView, seat: Seat) -> TableView:
    """A spectator's view, with what is this seat's alone."""
    chapter, game, role = history.chapter, public.game, public.view.roles.get(seat)
    view = public.view.holding(seat, game.hand(chapter.state, seat))
    own: Sequence[Offer] = ()
    shared: Sequence[Offer] = ()
    if role and public.playing:
        own, shared = [*game.offers(view)], referee.shared_offers(game, view.roles, seat)
        if ending.bot_to_ask(game, view.roles, public.room, seat):
            shared = [ending.offer(role), *shared]
    if history.epoch:
        own, shared = _dated(own, history.epoch), _dated(shared, history.epoch)
    choice = public.choice if public.choice and seat in public.awaited else None
    hosts = seat == public.room.host
    leading = leads(game, role, hosts)
    same_people = public.playing or public.view.roles.keys() == set(public.room.seats)
    undoes = leading or narrated_before(history, seat)
    return replace(
        public,
        view=view,
        board=board_view(chapter, Reader(seat=seat)),
        seat=seat,
        hosts=hosts,
        leads=leading,
        undoable=undoable(chapter) if undoes and same_people else None,
        redoable=redoable(chapter, public.room) if leading else None,
        game_offers=own,
        shared_offers=shared,
        way_offers=ways.offers(history, choice) if choice else (),
        may_set_length=leading and bool(public.room.stand_ins) and not against_changing(chapter),
        idea=chapter.ideas.get(seat),
        idea_used=seat in chapter.acted_on,
    )


def _dated(offers: Sequence[Offer], epoch: int) -> Sequence[Offer]:
    # An undo winds back the counters that games make prompts from. Without this, a tap from
    # before it could land on a different question that has come to have the same number.
    return [
        replace(o, move=o.move.model_copy(update={"prompt": f"{o.move.prompt}.{epoch}"}))
        for o in offers
    ]
