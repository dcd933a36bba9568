"""Who may do what: a guard for each move, and then the guards that those are made of.

The rules ask them of the state, and the offers of a view. A stat that is left out means any stat.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

from facedown.engine.base import Seat
from facedown.engine.cards import Card, Pile
from facedown.engine.guards import Objection, objection
from facedown.engine.words import Message, _
from facedown.games.stack.state.contest import Contest, contest_of
from facedown.games.stack.state.sheet import Sheet, Stat
from facedown.games.stack.terms import TERMS


class Table(Protocol):
    """Of those who are seated, only the GM has no sheet."""

    @property
    def players(self) -> Mapping[Seat, Sheet]: ...
    @property
    def contests(self) -> tuple[Contest, ...]: ...


def against_describing(table: Table, seat: Seat) -> Objection | None:
    if seat not in table.players:
        return objection("wrong_role", _("Only a player can describe a character."))
    return None


def against_placing(table: Table, seat: Seat, card: Card, own_hand: Pile) -> Objection | None:
    if seat not in table.players:
        return objection("wrong_role", _("Only a player can place a card."))
    if table.players[seat].placed:
        return objection("placed", _("You have placed your card. The other is your secret card."))
    if card not in own_hand:
        return objection("not_in_hand", _("That card is not in your hand."))
    return None


def against_proposing(table: Table, seat: Seat, stat: Stat | None = None) -> Objection | None:
    if seat not in table.players:
        return objection("wrong_role", _("Only a player can say what they try."))
    return against_playing(table, seat, stat)


def against_dismissing(table: Table, seat: Seat, player: Seat) -> Objection | None:
    if found := against_speaking_for(table, seat, player):
        return found
    sheet = table.players.get(player)
    if not (sheet and sheet.proposal):
        return objection("no_proposal", _("That player is not waiting to try anything."))
    return None


def against_calling_action(
    table: Table, seat: Seat, player: Seat, stat: Stat | None = None, rival: Seat | None = None
) -> Objection | None:
    if found := against_calling(table, seat) or against_entering(table, player, stat):
        return found
    if rival == player:
        return objection("wrong_seat", _("A player cannot act against themselves."))
    return None if rival is None else against_entering(table, rival)


def against_calling_resist(table: Table, seat: Seat, players: Sequence[Seat]) -> Objection | None:
    if found := against_calling(table, seat):
        return found
    if len(set(players)) < len(players):
        return objection("wrong_seat", _("Name each player only once."))
    return next(filter(None, (against_entering(table, player) for player in players)), None)


def against_acting(table: Table, seat: Seat) -> Objection | None:
    contest = contest_of(table.contests, seat)
    if contest is None:
        return objection("no_contest", _("The GM has not called an action for you."))
    return against_answering(contest, seat, acts=True)


def against_resisting(table: Table, seat: Seat, stat: Stat | None = None) -> Objection | None:
    contest = contest_of(table.contests, seat)
    if contest is None:
        return objection("no_contest", _("There is nothing for you to resist."))
    return against_answering(contest, seat, acts=False) or against_playing(table, seat, stat)


def against_withdrawing(table: Table, seat: Seat, player: Seat) -> Objection | None:
    contest = contest_of(table.contests, player)
    if contest is None:
        return objection("no_contest", _("That player has no contest to withdraw."))
    first = contest.sides[0]
    if seat in table.players and not (first.acts and first.seat == seat):
        return objection("wrong_role", _("Only the GM or the one acting can withdraw a contest."))
    if contest.shown:
        return objection("shown", _("The cards have been shown, so it is too late to withdraw."))
    return None


def against_helping(
    table: Table, seat: Seat, player: Seat, stat: Stat | None = None
) -> Objection | None:
    if seat not in table.players:
        return objection("wrong_role", _("Only a player can help."))
    only_then = _("Help is only for a player who is about to lose.")
    return against_being_behind(table, player, only_then) or against_entering(table, seat, stat)


def against_retracting(table: Table, seat: Seat, player: Seat) -> Objection | None:
    contest = contest_of(table.contests, player)
    if not (contest and contest.behind == player and contest.pledge(seat)):
        return objection("no_offer", _("You have no offer of help to take back from that player."))
    return None


def against_accepting(table: Table, seat: Seat, helper: Seat) -> Objection | None:
    only_then = _("You can accept help only when you are about to lose.")
    if found := against_being_behind(table, seat, only_then):
        return found
    contest = contest_of(table.contests, seat)
    assert contest is not None
    pledge = contest.pledge(helper)
    if helper in contest.lapsed:
        return objection("lapsed", _("That offer has lapsed. Its helper may make it again."))
    if pledge is None:
        return objection("no_offer", _("That player has not offered to help you."))
    # A stored game may hold an offer from before offers lapsed by themselves.
    if found := against_entering(table, helper, pledge.stat):
        return objection("lapsed", _("That help cannot be given now. {why}", why=found.words))
    return None


def against_settling(table: Table, seat: Seat, player: Seat) -> Objection | None:
    return against_speaking_for(table, seat, player) or against_being_behind(
        table, player, _("Only a player who is about to lose has a loss to take.")
    )


def against_initiative(table: Table, seat: Seat, sides: Sequence[str]) -> Objection | None:
    if seat in table.players:
        return objection("wrong_role", _("Only the GM can draw for initiative."))
    if len({side.casefold() for side in sides}) < len(sides):
        return objection("same_side", _("Give each side a name of its own."))
    return None


def against_dealing_in(table: Table, seat: Seat, player: Seat) -> Objection | None:
    if seat in table.players:
        return objection("wrong_role", _("Only the GM can deal a player in again."))
    sheet = table.players.get(player)
    if not (sheet and sheet.out):
        return objection("not_out", _("Only a player who is out can be dealt in again."))
    return None


def against_calling(table: Table, seat: Seat) -> Objection | None:
    if seat in table.players:
        return objection("wrong_role", _("Only the GM can call a contest."))
    return None


def against_playing(table: Table, seat: Seat, stat: Stat | None = None) -> Objection | None:
    """This seat's character doing anything at all, or anything with this stat."""
    sheet = table.players.get(seat)
    if sheet is None:
        return objection("wrong_seat", _("That takes a player with a character in this game."))
    if not sheet.placed:
        return objection("not_placed", _("A player takes no part until they have placed a card."))
    if sheet.out:
        return objection("out", _("That character is out, until the GM deals the player in again."))
    if stat and stat not in sheet.usable:
        spent = _("{stat} is face down, and can never be used again.", stat=TERMS[stat])
        return objection("face_down", spent)
    return None


def against_entering(table: Table, seat: Seat, stat: Stat | None = None) -> Objection | None:
    """This seat taking a part in a contest, as a side or as a helper."""
    if contest_of(table.contests, seat):
        return objection("busy", _("A player has a part in only one contest at a time."))
    return against_playing(table, seat, stat)


def against_answering(contest: Contest, seat: Seat, *, acts: bool) -> Objection | None:
    side = contest.side(seat)
    if contest.shown or side.answered:
        return objection("answered", _("You have nothing more to answer in this contest."))
    if side.acts == acts:
        return None
    return objection(
        "wrong_answer",
        _("This is your action, so act with the stat that was named.")
        if side.acts
        else _("This is happening to you, so choose a stat to resist with."),
    )


def against_speaking_for(table: Table, seat: Seat, player: Seat) -> Objection | None:
    """This seat taking a player's loss, or setting their proposal aside."""
    if seat != player and seat in table.players:
        return objection("wrong_role", _("Only that player or the GM can decide that."))
    return None


def against_being_behind(table: Table, player: Seat, only_then: Message) -> Objection | None:
    """Treating this player as about to lose."""
    contest = contest_of(table.contests, player)
    if contest is None:
        return objection("no_contest", only_then)
    return None if contest.behind == player else objection("not_behind", only_then)


def free_seats(table: Table) -> tuple[Seat, ...]:
    """The players who could take a part in a contest now."""
    return tuple([seat for seat in table.players if not against_entering(table, seat)])
