"""One game, played in memory: the way into the rules for other programs."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Event, Move, Offer, Seat, View
from facedown.engine.dealer import Dealer, FairDealer
from facedown.engine.errors import Malformed
from facedown.engine.frozen import replace
from facedown.engine.game import AnyGame
from facedown.engine.words import _, listed
from facedown.games import GAMES


class Match:
    """A game of `stack`, `adventure` or `destiny`, from the first `join` to the end."""

    def __init__(
        self, game: str, options: Mapping[str, Any] | None = None, dealer: Dealer | None = None
    ) -> None:
        if not isinstance(game, str) or game not in GAMES:
            typed, ids = repr(game), listed(GAMES, "comma")
            raise Malformed(
                _("There is no game called {typed}. Choose from {ids}.", typed=typed, ids=ids)
            )
        self._game: AnyGame = GAMES[game]
        self._dealer = FairDealer() if dealer is None else dealer
        self._state = self._game.start(self._game.read_options({} if options is None else options))

    def play(self, seat: Seat, move: Move | Mapping[str, Any]) -> list[Event]:
        """Make a move and return its events, which hold secrets: show people views instead.

        Raises `ValueError` for a malformed seat or move, and `Refused` for one against the rules.
        """
        _require_seat(seat)
        typed = self._game.read_move(move)
        if typed.prompt is not None:
            referee.require_prompt(typed, self.offers(seat))
        turn = referee.play(self._game, self._state, seat, typed, self._dealer)
        self._state = turn.state
        return turn.events

    def view(self, seat: Seat | None) -> View:
        """What this seat may know. `None` is a spectator."""
        return deepcopy(self._view(seat))  # so that no caller can reach into the state

    def offers(self, seat: Seat | None) -> list[Offer]:
        """The moves that this seat can make now."""
        offers = referee.offers(self._game, self._view(seat))
        # Games reuse their offers, and `choices` is the one part that a caller could change.
        return [replace(offer, choices=offer.choices and dict(offer.choices)) for offer in offers]

    def _view(self, seat: Seat | None) -> View:
        if seat is not None:
            _require_seat(seat)
        view: View = self._game.view(self._state, seat)
        return view

    def __repr__(self) -> str:
        cast = self._state.cast
        return f"<Match of {self._game.title}: {len(cast.roles)} seated, {cast.status}>"


def _require_seat(seat: object) -> None:
    if not (isinstance(seat, str) and seat):
        raise Malformed(
            _("A seat must be a string that is not empty, not {typed}.", typed=repr(seat))
        )
