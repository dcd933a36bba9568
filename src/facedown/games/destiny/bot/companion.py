"""A stand-in player, who wins as cheaply as it can and spends bad cards on small things."""

from facedown.engine.base import Move
from facedown.engine.cards import Card
from facedown.engine.improv.planning.plot import details_of
from facedown.engine.improv.scene import Step
from facedown.games.destiny import moves
from facedown.games.destiny.bot.plot import DestinyScene
from facedown.games.destiny.offers import forecasts
from facedown.games.destiny.outcomes import EASIER, LOWEST_YES, YESES, Forecast
from facedown.games.destiny.state import Challenge, Sheet
from facedown.games.destiny.suits import SUITS, suit_of

Plays = dict[Card, Forecast]


def play(scene: DestinyScene, sheet: Sheet | None) -> Step | None:
    if sheet is None:
        return Step(move=_create(scene))
    return Step(move=_answer(scene, sheet, sheet.challenge)) if sheet.challenge else None


def draw_competencies(scene: DestinyScene) -> tuple[str, ...]:
    """A career, then two skills."""
    kinds = ("occupations", "competencies", "competencies")
    drawn = [scene.picker.draw(details_of(scene, kind)) for kind in kinds]
    return tuple(dict.fromkeys(drawn))


def _create(scene: DestinyScene) -> Move:
    """Strong where the company is not yet."""
    chance = scene.picker.chance
    covered = [sheet.strong for sheet in scene.view.players.values()]
    strong = min(chance.sample(SUITS, len(SUITS)), key=covered.count)
    return moves.Create(
        strong=strong,
        weak=chance.choice([suit for suit in SUITS if suit != strong]),
        history=scene.picker.draw(details_of(scene, "appearances")),
        competencies=draw_competencies(scene),
    )


def _answer(scene: DestinyScene, sheet: Sheet, challenge: Challenge) -> Move:
    if sheet.can_refresh:
        return moves.Refresh()
    plays = forecasts(scene.view, challenge)
    # Lowest first: luck, which costs nothing, and then the cards that are least worth keeping.
    cards = sorted(plays, key=lambda card: card.number)
    if cards and plays[cards[0]].now == "bennie":
        return moves.Play(card=cards[0])
    for card in cards:
        if plays[card].now in YESES:
            hopeless = plays[cards[0]].reason == "low"
            too_good = challenge.difficulty == "easy" and card.number >= LOWEST_YES["hard"]
            return moves.Play(card=cards[0] if hopeless and too_good else card)
    if way_out := _way_out(scene, sheet, challenge, plays):
        return way_out
    return moves.Play(card=cards[0]) if cards else moves.Concede()


def _way_out(scene: DestinyScene, sheet: Sheet, challenge: Challenge, plays: Plays) -> Move | None:
    """With no card that wins: a competency, a bennie, or a new card of the suit."""
    # It cannot judge what fits, so it takes its career to fit its strong suit and nothing else.
    fits = sheet.character.competencies and challenge.suit == sheet.strong
    helps = any(forecast.easier in YESES for forecast in plays.values())
    kinds = [kind for kind, can in ((moves.Invoke, fits), (moves.Ease, sheet.bennies)) if can]
    for kind in kinds if helps or EASIER[challenge.difficulty] is None else ():
        for offer in scene.offers:
            if isinstance(offer.move, kind):
                return offer.move
    duds = [c for c in plays if suit_of(c) == challenge.suit and plays[c].reason == "low"]
    if duds and sheet.bennies > 1:  # the last is kept for easing
        return moves.Swap(card=duds[0])
    return None
