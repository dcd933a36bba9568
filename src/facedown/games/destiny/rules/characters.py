"""Making a character, hurting and mending them, and taking them out of the story."""

from facedown.engine.base import Seat
from facedown.engine.frozen import replace
from facedown.engine.guards import require
from facedown.engine.turn import Turn
from facedown.games.destiny import events, moves
from facedown.games.destiny.events import Character
from facedown.games.destiny.rules import guards
from facedown.games.destiny.rules.hands import refill_if_empty
from facedown.games.destiny.state import DestinyState
from facedown.games.destiny.suits import deck, decks_for
from facedown.games.destiny.view import seen_by


def create(turn: Turn[DestinyState], seat: Seat, move: moves.Create) -> None:
    state = turn.state
    require(guards.against_creating(seen_by(state, seat), move.strong, move.weak))
    turn.emit(
        events.Created(
            seat=seat,
            strong=move.strong,
            weak=move.weak,
            bennies=state.options.starting_bennies,
            character=_filled_in(Character(), move),
        )
    )
    if state.decks < decks_for(len(turn.state.sheets)):
        turn.emit(events.DeckAdded(cards=deck(state.decks + 1, jokers=state.options.jokers)))
    refill_if_empty(turn, seat)


def describe(turn: Turn[DestinyState], seat: Seat, move: moves.Describe) -> None:
    require(guards.against_describing(seen_by(turn.state, seat)))
    emptied = {detail: getattr(Character(), detail) for detail in move.clear}
    character = _filled_in(replace(turn.state.sheets[seat].character, **emptied), move)
    turn.emit(events.Described(seat=seat, character=character))


def damage(turn: Turn[DestinyState], seat: Seat, move: moves.Damage) -> None:
    require(guards.against_damage(seen_by(turn.state, seat), move.player))
    points = turn.state.sheets[move.player].damage[move.suit]
    turn.emit(events.Damaged(seat=move.player, suit=move.suit, points=points + 1))


def recover(turn: Turn[DestinyState], seat: Seat, move: moves.Recover) -> None:
    require(guards.against_recovery(seen_by(turn.state, seat), move.player, move.suit))
    points = turn.state.sheets[move.player].damage[move.suit]
    turn.emit(events.Recovered(seat=move.player, suit=move.suit, points=points - 1))


def retire(turn: Turn[DestinyState], seat: Seat) -> None:
    if seat in turn.state.sheets:
        turn.emit(events.Retired(seat=seat))


def _filled_in(character: Character, details: moves.Details) -> Character:
    return Character(
        name=details.name or character.name,
        age=details.age or character.age,
        history=details.history or character.history,
        competencies=details.competencies or character.competencies,
    )
