"""Draws a story from a pack, for a stand-in storyteller to run or a person to borrow from.

What is drawn is copied into plain notes, since the pack may have changed by the time it is needed.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv import Scene
from facedown.engine.pack import Beat, Opening, StoryPack
from facedown.engine.parts import Move, Offer, Seat
from facedown.engine.prompter import fill
from facedown.engine.text import MAX_POST
from facedown.games.destiny.outcomes import Outcome
from facedown.games.destiny.state import Sheet
from facedown.games.destiny.suits import Suit, suit_of
from facedown.games.destiny.view import DestinyView

DestinyScene = Scene[DestinyView, StoryPack]
Plot = Mapping[str, Any]
"""An `Opening`, as plain JSON."""

ACTS = 3
BEATS_AN_ACT = 7
_NO_PLOT = {"foe": "the enemy", "place": "the hideout"}
_PERSONS_SHARE = 2
_SECOND_LOOKS = 2


def offered(scene: DestinyScene, kind: type[Move], player: Seat | None = None) -> list[Offer]:
    """The offers of one kind of move, and about one player if one is named."""
    offers = [offer for offer in scene.offers if isinstance(offer.move, kind)]
    return [offer for offer in offers if player is None or dict(offer.move)["player"] == player]


def act_after(beats: int) -> int:
    return min(beats // BEATS_AN_ACT + 1, ACTS)


def answered(view: DestinyView) -> int:
    return sum(sheet.answered for sheet in view.players.values())


def draw_opening(scene: DestinyScene) -> Opening:
    """The one that the table has already named, if any."""
    openings = scene.prompter.pack.openings
    named = [opening for opening in openings if opening.title == scene.view.title]
    return scene.prompter.draw(named or openings)


def suits_left(sheet: Sheet) -> list[Suit]:
    """The suits that a player probably still holds, by counting what they have played."""
    gone = Counter(suit_of(card) for card in sheet.played if sheet.cards)
    return [suit for suit, dealt in sheet.full_hand.items() if dealt > gone[suit]]


def draw_beat(scene: DestinyScene, act: int, suits: Sequence[Suit]) -> Beat:
    """A new beat of this act, more likely than not in one of these suits."""
    prompter = scene.prompter
    beats = [beat for beat in prompter.pack.beats if beat.act == act] or prompter.pack.beats
    for _ in range(_SECOND_LOOKS):
        beat = prompter.draw(beats)
        if beat.suit in suits:
            return beat
        prompter.drawn.pop()  # put back, unused
    return prompter.draw(beats)


def draw_twist(scene: DestinyScene, outcome: Outcome) -> str:
    """What follows an "and" or a "but". A plain Yes or No has no twist."""
    if outcome in ("yes", "no"):
        return ""
    twist: str = scene.prompter.draw(getattr(scene.prompter.pack.twists, outcome))
    return twist


def spotlight(scene: DestinyScene, seats: Sequence[Seat]) -> Seat:
    """Whoever has had least of their share, and not the same player twice running."""
    view = scene.view
    rested = [seat for seat in seats if not (view.latest and view.latest.seat == seat)]

    def shares_had(seat: Seat) -> float:
        return (view.players[seat].answered + 1) / (_PERSONS_SHARE if seat in scene.people else 1)

    return min(rested or seats, key=shares_had)


def worded(scene: DestinyScene, text: str, seat: Seat | None, plot: Plot | None = None) -> str:
    """The text with its blanks filled in."""
    plot = plot or scene.notes.get("plot") or _NO_PLOT
    who = "one of you" if seat is None else name_of(scene, seat)
    return fill(text, {"who": who, "foe": plot["foe"], "place": plot["place"]})[:MAX_POST]


def name_of(scene: DestinyScene, seat: Seat) -> str:
    sheet = scene.view.players.get(seat)
    return (sheet and sheet.character.name) or scene.names.get(seat, "someone")
