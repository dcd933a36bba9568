"""What a story becomes in Destiny Cards: whose turn it is, which beat suits them, and its twist."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.improv.pack import StoryPack
from facedown.engine.improv.plot import beats_of
from facedown.engine.improv.scene import Scene
from facedown.games.destiny.outcomes import Outcome
from facedown.games.destiny.state import Sheet
from facedown.games.destiny.suits import Suit, suit_of
from facedown.games.destiny.view import DestinyView

DestinyScene = Scene[DestinyView, StoryPack]

BEATS_AN_ACT = 7
_PERSONS_SHARE = 2
"""How many beats a person gets for each of a stand-in's."""
_SECOND_LOOKS = 2


def answered(view: DestinyView) -> int:
    return sum(sheet.answered for sheet in view.players.values())


def suits_left(sheet: Sheet) -> list[Suit]:
    """The suits that a player probably still holds, by counting what they have played."""
    gone = Counter(suit_of(card) for card in sheet.played if sheet.cards)
    return [suit for suit, dealt in sheet.full_hand.items() if dealt > gone[suit]]


def draw_beat(scene: DestinyScene, act: int, suits: Sequence[Suit]) -> Mapping[str, Any]:
    """A new beat of this act, more likely than not in one of these suits."""
    picker, beats = scene.picker, beats_of(scene, act)
    beat = picker.draw(beats)
    for _ in range(_SECOND_LOOKS):
        if beat.suit not in suits:
            picker.put_back()
            beat = picker.draw(beats)
    return beat.model_dump()


def draw_twist(scene: DestinyScene, outcome: Outcome) -> str:
    """What follows an "and" or a "but". A plain Yes or No has no twist."""
    if outcome in ("yes", "no"):
        return ""
    twist: str = scene.picker.draw(getattr(scene.picker.pack.twists, outcome))
    return twist


def spotlight(scene: DestinyScene, seats: Sequence[Seat]) -> Seat:
    """Whoever has had least of their share, and not the same player twice running."""
    view = scene.view
    rested = [seat for seat in seats if not (view.latest and view.latest.seat == seat)]

    def shares_had(seat: Seat) -> float:
        return (view.players[seat].answered + 1) / (_PERSONS_SHARE if seat in scene.people else 1)

    return min(rested or seats, key=shares_had)


def name_of(scene: DestinyScene, seat: Seat) -> str:
    sheet = scene.view.players.get(seat)
    return (sheet and sheet.character.name) or scene.names.get(seat, "someone")
