"""Judges the host's switch for the language model, and says which moves leave its work good."""

from facedown.engine.base import Event, Seat
from facedown.engine.board import PinChanged, Unpinned
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.record import Record
from facedown.tables.rules.draft import Draft

_CHATTER = (
    e.Said,
    e.OracleAsked,
    e.Nudged,
    e.AlertsSet,
    e.Suggested,
    e.IdeaUsed,
    e.Noted,
    e.Locked,
    e.OddsShown,
    e.SeatAsked,
    e.AskRefused,
    e.Voted,
    e.VotesEnded,
)


def decide(draft: Draft, seat: Seat, move: m.ModelMove) -> None:
    match move:
        case m.UseModel():
            draft.room.require_host(seat, _("Only the host can turn the language model on or off."))
            if move.on != draft.room.model_allowed:
                draft.emit(e.ModelAllowed(on=move.on))
        case m.CreditModel():
            draft.emit(e.Voiced())


def only_goes_on(record: Record[Event]) -> bool:
    """Whether a person has talked or played, and nothing has been taken back or hidden."""
    return not record.stand_in and all(isinstance(event, _CHATTER) for event in record.events)


def is_talk(record: Record[Event]) -> bool:
    """Whether it changes nothing that a bot plans from."""
    return not record.plays and only_goes_on(record)


def takes_back(record: Record[Event]) -> bool:
    """Whether something that a model was told before it may no longer be so, or be told."""
    return any(
        isinstance(event, e.Undone | e.Rewritten | e.ModelAllowed | Unpinned)
        or (isinstance(event, PinChanged) and event.secret)
        for event in record.events
    )
