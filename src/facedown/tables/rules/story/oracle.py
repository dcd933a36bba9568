"""Judges a question to the oracle. It is the table's, so no game's deck knows of it."""

from facedown.engine.base import Seat
from facedown.engine.cards import DECK
from facedown.engine.oracle import answer
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.rules import pause
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, _seat: Seat, move: m.AskOracle) -> None:
    pause.require_going_on(draft)
    card = draft.dealer.pick(DECK)
    draft.emit(
        e.OracleAsked(text=move.text, odds=move.odds, card=card, answer=answer(move.odds, card))
    )
