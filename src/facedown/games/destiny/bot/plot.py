"""What a story becomes in Destiny Cards: whose turn it is, and what they may still hold."""

from collections.abc import Sequence

from facedown.engine.base import Seat
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.planning.tale import Tale, lines_of
from facedown.engine.improv.scene import Scene
from facedown.games.destiny.state import Sheet
from facedown.games.destiny.suits import Suit, suit_of
from facedown.games.destiny.view import DestinyView

DestinyScene = Scene[DestinyView, StoryPack]

BEATS_AN_ACT = 7
"""With a pack of format 1."""
_PERSONS_SHARE = 2
"""How many beats a person gets for each of a stand-in's."""


def answered(view: DestinyView) -> int:
    return sum(sheet.answered for sheet in view.players.values())


def suits_left(sheet: Sheet) -> list[Suit]:
    """The suits that a player probably still holds, by counting what they have played."""
    gone = [suit_of(card) for card in sheet.played if sheet.cards]
    return [suit for suit, dealt in sheet.full_hand.items() if dealt > gone.count(suit)]


def tale_of(scene: DestinyScene) -> Tale:
    return Tale(scene, name_of, BEATS_AN_ACT)


def spotlight(scene: DestinyScene, seats: Sequence[Seat]) -> Seat:
    """Whoever has had least of their share, and not the same player twice running."""
    view = scene.view
    rested = [seat for seat in seats if not (view.latest and view.latest.seat == seat)]

    def shares_had(seat: Seat) -> float:
        return (view.players[seat].answered + 1) / (_PERSONS_SHARE if seat in scene.people else 1)

    return min(rested or seats, key=shares_had)


def name_of(scene: DestinyScene, seat: Seat) -> str:
    sheet = scene.view.players.get(seat)
    return (
        (sheet and sheet.character.name) or scene.names.get(seat) or lines_of(scene, "someone")[0]
    )
