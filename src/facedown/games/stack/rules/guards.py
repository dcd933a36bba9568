"""Who may do what. Each guard gives its objection, if it has one.

They read only what is public, so the rules ask them of the state, and the offers of a view.
"""

from collections.abc import Mapping
from typing import Protocol

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.games.stack.state.contest import Contest, contest_of
from facedown.games.stack.state.sheet import Sheet, Stat

Objection = tuple[str, str] | None
"""A code and a sentence. Offers meet many, and need no exception made for each."""


class Table(Protocol):
    @property
    def players(self) -> Mapping[Seat, Sheet]: ...
    @property
    def contests(self) -> tuple[Contest, ...]: ...


def require(objection: Objection) -> None:
    if objection:
        raise Refused(*objection)


def to_playing(table: Table, seat: Seat, stat: Stat | None = None) -> Objection:
    """To this seat's character doing anything at all, or anything with this stat."""
    sheet = table.players.get(seat)
    if sheet is None:
        return ("wrong_seat", "That takes a player with a character in this game.")
    if not sheet.placed:
        return ("not_placed", "A player takes no part until they have placed a card.")
    if sheet.out:
        return ("out", "That character is out, until the GM deals the player in again.")
    if stat and (slot := sheet.stats[stat]) and slot.face_down:
        return ("face_down", f"{stat.title()} is face down, and can never be used again.")
    return None


def to_entering(table: Table, seat: Seat, stat: Stat | None = None) -> Objection:
    """To this seat taking a part in a contest, as a side or as a helper."""
    if contest_of(table.contests, seat):
        return ("busy", "A player has a part in only one contest at a time.")
    return to_playing(table, seat, stat)


def free_seats(table: Table) -> tuple[Seat, ...]:
    """The players who could take a part in a contest now."""
    return tuple([seat for seat in table.players if not to_entering(table, seat)])


def to_answering(contest: Contest, seat: Seat, *, acts: bool) -> Objection:
    side = contest.side(seat)
    if contest.shown or side.answered:
        return ("answered", "You have nothing more to answer in this contest.")
    if side.acts and not acts:
        return ("wrong_answer", "This is your action, so act with the stat that was named.")
    if acts and not side.acts:
        return ("wrong_answer", "This is happening to you, so choose a stat to resist with.")
    return None


def to_withdrawing(contest: Contest, seat: Seat, *, gm: bool) -> Objection:
    first = contest.sides[0]
    if not gm and not (first.acts and first.seat == seat):
        return ("wrong_role", "Only the GM or the one acting can withdraw a contest.")
    if contest.shown:
        return ("shown", "The cards have been shown, so it is too late to withdraw.")
    return None


def to_speaking_for(player: Seat, seat: Seat, *, gm: bool) -> Objection:
    """To this seat taking a player's loss, or setting their proposal aside."""
    if gm or seat == player:
        return None
    return ("wrong_role", "Only that player or the GM can decide that.")
