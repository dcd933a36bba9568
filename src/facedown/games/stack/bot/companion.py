"""A stand-in player: resists with its best, helps when that saves someone, and never dawdles."""

from facedown.engine.base import Offer
from facedown.engine.improv.planning.plot import details_of
from facedown.engine.improv.scene import Step
from facedown.games.stack import moves
from facedown.games.stack.bot.plot import StackScene
from facedown.games.stack.rules import guards
from facedown.games.stack.state.contest import Contest
from facedown.games.stack.state.sheet import STATS, Sheet

_PLENTY = 4
"""With this many stats left, one can be spent on a mere action."""


def play(scene: StackScene, sheet: Sheet) -> Step | None:
    view = scene.view
    friends = [c.behind for c in view.contests if c.behind and _would_help(scene, sheet, c)]
    if not (friends or view.seat in view.waiting_on):
        return None
    offers: dict[str, list[Offer]] = {}
    for offer in scene.offers:
        offers.setdefault(offer.move.type, []).append(offer)
    if "place" in offers:
        return _begin(scene, sheet, offers["place"])
    if answers := offers.get("act") or offers.get("resist"):
        best = max(offer.outcome.play.value for offer in answers)
        equals = [offer.move for offer in answers if offer.outcome.play.value == best]
        return Step(move=scene.picker.chance.choice(equals))
    for offer in offers.get("accept", ()):
        if offer.outcome.verdict in ("wins", None) and len(sheet.usable) >= _PLENTY:
            return Step(move=offer.move)
    if "settle" in offers:
        return Step(move=offers["settle"][0].move, patient=True)
    saving = [
        offer
        for offer in offers.get("help", ())
        if isinstance(offer.move, moves.Help)
        and offer.move.player in friends
        and offer.outcome.verdict == "wins"
    ]
    return Step(move=min(saving, key=lambda offer: offer.outcome.value).move) if saving else None


def _begin(scene: StackScene, sheet: Sheet, placings: list[Offer]) -> Step:
    picker, pack = scene.picker, scene.picker.pack
    # People go first, so that the opening is not pushed off their screens as they read it.
    players = scene.view.players
    patient = any(seat in scene.people and not players[seat].placed for seat in players)
    if not sheet.character.edits:
        details = {
            "occupation": picker.draw(details_of(scene, "occupations")),
            "appearance": picker.draw(details_of(scene, "appearances")),
        }
        # Its first character goes by the seat's own name.
        if scene.notes.get("sheet", sheet.number) != sheet.number:
            unused = [name for name in pack.names if name not in scene.names.values()]
            details["name"] = picker.draw(unused or pack.names)
        move = moves.Describe.model_validate(details)
        return Step(move=move, notes={"sheet": sheet.number}, patient=patient)
    best = max(placings, key=lambda offer: offer.outcome.value)
    stat = picker.chance.choice(STATS)
    return Step(move=best.move.model_copy(update={"stat": stat}), patient=patient)


def _would_help(scene: StackScene, sheet: Sheet, contest: Contest) -> bool:
    """Whether it would spend a stat on whoever is behind, if that won it for them."""
    view, seat = scene.view, contest.behind
    assert seat is not None
    assert view.seat is not None
    if seat == view.seat or sheet.on_last_stat or contest.pledge(view.seat):
        return False
    theirs, acts = view.players[seat], contest.side(seat).acts
    if seat in scene.people or (theirs.on_last_stat and not acts):
        return True
    if any(not guards.against_entering(view, person) for person in scene.people):
        return False  # A person could help, and that choice is the best of the game.
    if acts:
        return min(len(sheet.usable), len(theirs.usable)) >= _PLENTY
    return len(sheet.usable) >= len(theirs.usable)
