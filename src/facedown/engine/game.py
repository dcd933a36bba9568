"""What a game must provide. The referee adds the moves that all games share."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, reduce
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from facedown.engine import common
from facedown.engine.base import Event, Move, Offer, Options, Role, Seat, State, View
from facedown.engine.cards import Pile
from facedown.engine.errors import Malformed
from facedown.engine.frozen import Frozen
from facedown.engine.improv.scene import Improv
from facedown.engine.odds import Odds
from facedown.engine.turn import Turn
from facedown.engine.words import Credit, Message, Told, Words, _, listed

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


def one_of(kinds: Iterable[type]) -> Any:
    return reduce(operator.or_, kinds)


class Game(Frozen, Generic[S, V], eq=False):
    id: str
    title: str
    blurb: Words
    roles: tuple[Role, ...]
    """The narrator's first, then in the order in which newcomers fill them."""
    options: type[Options]
    moves: tuple[type[Move], ...]
    events: tuple[type[Event], ...]

    start: Callable[[Any], S]
    """The state before anyone has joined, under these options."""
    arrive: Callable[[Turn[S], Seat], None]
    """What follows a `Joined`, such as a deal."""
    depart: Callable[[Turn[S], Seat], None]
    """What comes before a `Left`: cards go back, and nothing is left waiting on the seat."""
    decide: Callable[[Turn[S], Seat, Any], None]
    """All judging and all chance, for a seated player. It refuses before it draws."""
    evolve: Callable[[S, Any], S]
    """The state after one of this game's own events. It never judges and never draws."""

    public: Callable[[S], V]
    """What everyone may see."""
    hand: Callable[[S, Seat], Pile]
    """The cards that only this seat may see, if any."""
    offers: Callable[[V], Iterable[Offer]]
    """This game's own moves for a seated player, while the game is being played."""
    tell: Callable[[Any], Told | None]
    credits: Callable[[Sequence[Event]], Sequence[Credit]]

    terms: Mapping[str, Message] = {}
    """What its stats, suits and the like are called, by their ids. Pages show these."""
    tell_by: Callable[[Any, Seat], Told | None] | None = None
    """In place of `tell`, for an event that does not say whose move it was, where that is known."""
    carry_over: Callable[[V, Seat], Move | None] | None = None
    """From the public view of a game's end, the move that brings a seat's character to the next."""
    improv: Improv[V, Any] | None = None
    odds: Callable[[Any], Odds] | None = None
    """The game's odds under these options."""
    chances: Callable[[V], Mapping[str, float]] | None = None
    """The chances that a table may choose to show, worked out from a view alone."""

    @property
    def narrator(self) -> Role:
        return self.roles[0]

    def view(self, state: S, seat: Seat | None) -> V:
        view = self.public(state)
        return view if seat is None else view.holding(seat, self.hand(state, seat))

    def role(self, name: str) -> Role:
        for role in self.roles:
            if role.id == name:
                return role
        ids = listed((role.id for role in self.roles), "comma")
        raise Malformed(_("{game} has no such role. Choose from {ids}.", game=self.title, ids=ids))

    def read_options(self, options: object, *, strict: bool | None = None) -> Options:
        try:
            return self.options.model_validate(options, strict=strict)
        except ValidationError as error:
            raise Malformed.because(error, self.options) from None

    def read_move(
        self, move: object, others: tuple[type[Move], ...] = (), *, strict: bool | None = None
    ) -> Move:
        """One of this game's moves, or of those that all games have, or of these others."""
        try:
            return _move_reader(self, others).validate_python(move, strict=strict)
        except ValidationError as error:
            raise Malformed.because(error) from None


AnyGame = Game[Any, Any]


@cache  # building one takes several times as long as a whole move
def _move_reader(game: AnyGame, others: tuple[type[Move], ...]) -> TypeAdapter[Move]:
    kinds = one_of((*game.moves, *common.MOVES, *others))
    tagged: Any = Annotated[kinds, Field(discriminator="type")]
    return TypeAdapter(tagged)
