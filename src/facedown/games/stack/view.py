"""What one seat may know."""

from collections.abc import Mapping

from facedown.engine.base import Seat, View
from facedown.engine.cards import Pile
from facedown.engine.words import Message, _, ngettext, pgettext
from facedown.games.stack.state import Premise, StackOptions, StackState
from facedown.games.stack.state.contest import Contest, contest_of
from facedown.games.stack.state.deck import Tally
from facedown.games.stack.state.sheet import Sheet


class StackView(View):
    options: StackOptions
    premise: Premise
    deck: int
    unseen: Tally
    """By rank, the cards that could come next as far as a spectator knows."""
    players: Mapping[Seat, Sheet]
    contests: tuple[Contest, ...]
    latest: Contest | None
    initiative: tuple[str, ...] | None
    initiative_tied: bool
    """Whether some sides had to draw again for it."""
    first_round: bool
    """Whether initiative is still news: since it was drawn, at most one contest for each player."""
    calls: int
    initiatives: int

    @property
    def sheet(self) -> Sheet | None:
        """The viewer's own."""
        return None if self.seat is None else self.players.get(self.seat)

    @property
    def losing(self) -> list[tuple[Contest, int]]:
        """The contests that are waiting for help, and how many stats the one behind has left."""
        return [(c, len(self.players[c.behind].usable)) for c in self.contests if c.behind]

    @property
    def awaits_narrator(self) -> bool:
        sheets = self.players.values()
        between_contests = not self.contests and any(sheet.placed for sheet in sheets)
        return between_contests or any(sheet.proposal for sheet in sheets)

    @property
    def objective(self) -> str:
        return self.premise.objective

    @property
    def aims(self) -> tuple[str, ...]:
        return self.premise.genre, self.premise.objective

    def badge(self, seat: Seat) -> Message:
        sheet, playing = self.players[seat], self.status == "playing"
        if playing and (contest := self.contest(seat)):
            if contest.behind == seat:
                return _("about to lose")
            if (side := contest.side(seat)).seat != seat:
                return _("helping")
            return _("acting") if side.acts else _("resisting")
        if sheet.out:
            return pgettext("a character with no stat left", "out")
        if playing and not sheet.placed:
            return _("picking a card")
        if playing and sheet.proposal:
            return _("has an idea")
        return ngettext("{n} stat left", "{n} stats left", len(sheet.usable))

    @property
    def on_sheets(self) -> object:
        return [(seat, s.character, s.stats, s.out) for seat, s in self.players.items()]

    def portrayal(self, seat: Seat) -> tuple[str, ...]:
        who = self.players[seat].character if seat in self.players else None
        return (who.name, who.occupation, who.appearance) if who else ()

    def contest(self, seat: Seat) -> Contest | None:
        return contest_of(self.contests, seat)


def hand(state: StackState, seat: Seat) -> Pile:
    return state.hands.get(seat, ())


def public(state: StackState) -> StackView:
    cast, deck = state.cast, state.deck
    coming = deck if deck.cards else deck.restocked(new_deck=not deck.has_discards)
    since_initiative = state.calls - state.calls_at_initiative
    return StackView(
        roles=cast.roles,
        status=cast.status,
        achieved=cast.achieved,
        title=state.premise.title or state.premise.genre,
        waiting_on=_waiting_on(state) if cast.status == "playing" else (),
        options=state.options,
        premise=state.premise,
        deck=len(deck.cards),
        unseen=coming.unseen,
        players=state.players,
        contests=state.contests,
        latest=state.latest,
        initiative=state.initiative,
        initiative_tied=state.initiative_tied,
        first_round=state.initiative is not None and since_initiative <= len(state.players),
        calls=state.calls,
        initiatives=state.initiatives,
    )


def _waiting_on(state: StackState) -> tuple[Seat, ...]:
    seats = [seat for seat, sheet in state.players.items() if not sheet.placed]
    for contest in state.contests:
        seats += contest.awaited
    return tuple(seats)
