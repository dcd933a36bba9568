"""Making a character, hurting and mending them, and taking them out of the story."""

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.turn import Turn
from facedown.games.destiny import events, moves
from facedown.games.destiny.events import Character
from facedown.games.destiny.rules import guards
from facedown.games.destiny.rules.hands import refill_if_empty
from facedown.games.destiny.state import PLAYER, DestinyState
from facedown.games.destiny.suits import deck, decks_for


def create(turn: Turn[DestinyState], seat: Seat, move: moves.Create) -> None:
    state = turn.state
    state.cast.require(seat, PLAYER, "create a character")
    if seat in state.sheets:
        raise Refused("already_created", "You already have a character.")
    if move.strong == move.weak:
        raise Refused("same_suit", "Your strong suit and your weak suit must be different.")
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
    sheet = guards.own_sheet(turn.state, seat, "describe a character")
    turn.emit(events.Described(seat=seat, character=_filled_in(sheet.character, move)))


def damage(turn: Turn[DestinyState], seat: Seat, move: moves.Damage) -> None:
    sheet = guards.sheet_for_storyteller(turn.state, seat, move.player, "deal damage")
    turn.emit(events.Damaged(seat=move.player, suit=move.suit, points=sheet.damage[move.suit] + 1))


def recover(turn: Turn[DestinyState], seat: Seat, move: moves.Recover) -> None:
    sheet = guards.sheet_for_storyteller(turn.state, seat, move.player, "mend damage")
    points = sheet.damage[move.suit]
    if not points:
        raise Refused("no_damage", f"That character has no {move.suit} damage to mend.")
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
