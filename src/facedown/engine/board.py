"""The board: what a story remembers. It has no effect on any game's rules."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt

from facedown.engine.base import Event, Move, Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen, replace
from facedown.engine.text import Line, OptionalLine, OptionalPost
from facedown.engine.words import _

Kind = Literal["person", "place", "thing", "thread", "clock"]

MAX_PINS = 300
"""Of public pins, and again of secret ones, so that a full board gives no secret away."""
MAX_CLOCK = 24
USUAL_CLOCK = 4
GONE = _("That pin is not on the board, or no longer is.")
"""Said of a secret one too."""


class Pin(Frozen):
    pin: str
    """Its id, which says nothing of it or of any other."""
    kind: Kind
    name: str
    note: str = ""
    size: int = 0
    """Only a clock has any."""
    ticks: int = 0
    settled: bool = False
    secret: bool = False
    picture: str = ""
    description: str = ""
    """Of the picture."""
    by: Seat
    key: str = ""
    """What a bot calls it. People are never shown this."""


Board = Mapping[str, Pin]
"""By id, in the order in which they were pinned or revealed."""


class BoardMove(Move):
    pass


class AddPin(BoardMove):
    type: Literal["pin"] = "pin"
    kind: Kind
    name: Line
    note: OptionalPost = ""
    size: Annotated[StrictInt, Field(ge=1, le=MAX_CLOCK)] | None = None
    secret: StrictBool = False
    picture: OptionalLine = ""
    description: OptionalLine = ""


class PinAs(AddPin):
    """A bot's way to pin. Its later moves, even in the same step, may give the key for the id."""

    key: str


class ChangePin(BoardMove):
    """What is left out stays as it is."""

    type: Literal["change_pin"] = "change_pin"
    pin: Line
    name: Line | None = None
    note: OptionalPost | None = None
    ticks: Annotated[StrictInt, Field(ge=0)] | None = None
    settled: StrictBool | None = None
    secret: StrictBool | None = None
    picture: OptionalLine | None = None
    """An empty one takes it away."""
    description: OptionalLine | None = None


class Unpin(BoardMove):
    type: Literal["unpin"] = "unpin"
    pin: Line


class BoardEvent(Event):
    pin: str

    def erased(self) -> Self:
        """As it is stored once a person has unpinned its pin."""
        return self


class Pinned(BoardEvent, tag="pinned"):
    by: Seat
    kind: Kind
    name: str
    note: str = ""
    size: int = 0
    secret: bool = False
    key: str = ""
    picture: str = ""
    description: str = ""

    def erased(self) -> Self:
        return replace(self, name="", note="", key="", picture="", description="")


class PinChanged(BoardEvent, tag="pin_changed", omit_defaults=True):
    name: str | None = None
    note: str | None = None
    ticks: int | None = None
    settled: bool | None = None
    secret: bool | None = None
    picture: str | None = None
    description: str | None = None

    def erased(self) -> Self:
        return replace(self, name=None, note=None, picture=None, description=None)


class Unpinned(BoardEvent, tag="unpinned"):
    pass


MOVES: tuple[type[Move], ...] = (AddPin, ChangePin, Unpin)
EVENTS: tuple[type[Event], ...] = (Pinned, PinChanged, Unpinned)
_OF_A_PICTURE = ("picture", "description")
_CHANGEABLE = ("name", "note", "ticks", "settled", "secret", *_OF_A_PICTURE)


class Pinner(Frozen):
    """Whoever is at the board."""

    seat: Seat | None
    narrates: bool = False
    hosts: bool = False
    bot: bool = False

    def sees(self, pin: Pin) -> bool:
        return self.narrates or not pin.secret

    def may_change(self, pin: Pin) -> bool:
        return self.narrates or pin.by == self.seat

    def may_unpin(self, pin: Pin) -> bool:
        """The host too, who can take down what should not be there, as with a line."""
        return self.hosts or self.may_change(pin)


def seen_by(board: Board, who: Pinner) -> tuple[Pin, ...]:
    return tuple([pin for pin in board.values() if who.sees(pin)])


def shown(pin: Pin) -> dict[str, object]:
    """What programs are given of it."""
    fields = ("pin", "kind", "size", *_CHANGEABLE)
    return {f: getattr(pin, f) for f in fields if pin.picture or f not in _OF_A_PICTURE}


def keyed(pins: tuple[Pin, ...], key: str) -> Pin | None:
    """The latest that a bot pinned under this key."""
    for pin in reversed(pins):
        if pin.key == key:
            return pin
    return None


def decide(
    board: Board, who: Pinner, move: BoardMove, new_id: Callable[[], str]
) -> BoardEvent | None:
    """Nothing, if the board is already so."""
    if isinstance(move, AddPin):
        return _add(board, who, move, new_id())
    assert isinstance(move, ChangePin | Unpin)
    pin = _find(board, who, move.pin)
    if not (who.may_unpin(pin) if isinstance(move, Unpin) else who.may_change(pin)):
        raise Refused("not_yours", _("Only the narrator can change someone else's pin."))
    return Unpinned(pin=pin.pin) if isinstance(move, Unpin) else _change(board, who, pin, move)


def evolve(board: Board, event: BoardEvent) -> Board:
    """A pin that has been erased, or wound back by an undo, is passed over."""
    match event:
        case Pinned() if event.name:
            fields = {field: getattr(event, field) for field in event.__struct_fields__}
            return {**board, event.pin: Pin(**fields)}
        case PinChanged() if event.pin in board:
            new = {f: value for f in _CHANGEABLE if (value := getattr(event, f)) is not None}
            changed = {event.pin: replace(board[event.pin], **new)}
            if event.secret is False:  # it is news to the table, however long ago it was prepared
                return {**_without(board, event.pin), **changed}
            return {**board, **changed}
        case Unpinned():
            return _without(board, event.pin)
        case _:
            return board


def _without(board: Board, id: str) -> Board:
    return {other: pin for other, pin in board.items() if other != id}


def _find(board: Board, who: Pinner, id: str) -> Pin:
    pin = board.get(id)
    if pin is None and who.bot:
        under_key = [each for each in board.values() if each.key == id and who.sees(each)]
        pin = under_key[-1] if under_key else None
    if pin is None or not who.sees(pin):
        raise Refused("no_such_pin", GONE)
    return pin


def _add(board: Board, who: Pinner, move: AddPin, id: str) -> Pinned:
    assert who.seat is not None
    _require_room(board, who, secret=move.secret)
    return Pinned(
        pin=id,
        by=who.seat,
        kind=move.kind,
        name=move.name,
        note=move.note,
        size=(move.size or USUAL_CLOCK) if move.kind == "clock" else 0,
        secret=move.secret,
        picture=move.picture,
        description=move.description if move.picture else "",
        key=move.key if isinstance(move, PinAs) else "",
    )


def _change(board: Board, who: Pinner, pin: Pin, move: ChangePin) -> PinChanged | None:
    new = {
        f: value for f in _CHANGEABLE if (value := getattr(move, f)) not in (None, getattr(pin, f))
    }
    if "picture" in new:
        new["description"] = (move.picture and move.description) or ""
    elif not pin.picture:
        new.pop("description", None)
    if "ticks" in new and pin.kind != "clock":
        raise Refused("not_a_clock", _("Only a clock can be ticked."))
    if new.get("ticks", 0) > pin.size:
        raise Refused("clock_full", _("That clock is full at {n}.", n=pin.size))
    if "secret" in new:
        _require_room(board, who, secret=new["secret"])
    return PinChanged(pin=pin.pin, **new) if new else None


def _require_room(board: Board, who: Pinner, *, secret: bool) -> None:
    if secret and not who.narrates:
        raise Refused("not_narrator", _("Only the narrator can keep a pin secret."))
    if sum(pin.secret == secret for pin in board.values()) >= MAX_PINS:
        raise Refused(
            "board_full", _("The board is full, at {n} pins. Unpin something first.", n=MAX_PINS)
        )
