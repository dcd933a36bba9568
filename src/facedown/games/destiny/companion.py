"""A stand-in player, who wins as cheaply as it can and spends bad cards on small things."""

from facedown.engine.cards import Card
from facedown.engine.improv import Step
from facedown.engine.parts import Move
from facedown.games.destiny import moves
from facedown.games.destiny.offers import Forecast
from facedown.games.destiny.outcomes import LOWEST_YES, YESES
from facedown.games.destiny.plot import DestinyScene, offered
from facedown.games.destiny.state import Challenge, Sheet
from facedown.games.destiny.suits import SUITS, suit_of

Plays = dict[Card, tuple[Move, Forecast]]


def play(scene: DestinyScene, sheet: Sheet | None) -> Step | None:
    if sheet is None:
        return Step(move=_create(scene))
    return Step(move=_answer(scene, sheet, sheet.challenge)) if sheet.challenge else None


def draw_competencies(scene: DestinyScene) -> tuple[str, ...]:
    """A career, then two skills."""
    prompter, pack = scene.prompter, scene.prompter.pack
    drawn = map(prompter.draw, (pack.occupations, pack.competencies, pack.competencies))
    return tuple(dict.fromkeys(drawn))


def _create(scene: DestinyScene) -> Move:
    """Strong where the company is not yet."""
    chance = scene.prompter.chance
    covered = [sheet.strong for sheet in scene.view.players.values()]
    strong = min(chance.sample(SUITS, len(SUITS)), key=covered.count)
    details = {
        "strong": strong,
        "weak": chance.choice([suit for suit in SUITS if suit != strong]),
        "history": scene.prompter.draw(scene.prompter.pack.appearances),
        "competencies": draw_competencies(scene),
    }
    return offered(scene, moves.Create)[0].move.model_copy(update=details)


def _answer(scene: DestinyScene, sheet: Sheet, challenge: Challenge) -> Move:
    for offer in offered(scene, moves.Refresh):
        return offer.move
    plays: Plays = {
        offer.move.card: (offer.move, offer.outcome)
        for offer in scene.offers
        if isinstance(offer.move, moves.Play)
    }
    # Lowest first: luck, which costs nothing, and then the cards that are least worth keeping.
    cards = sorted(plays, key=lambda card: card.number)
    if cards and plays[cards[0]][1].now == "bennie":
        return plays[cards[0]][0]
    for card in cards:
        if plays[card][1].now in YESES:
            hopeless = plays[cards[0]][1].reason == "low"
            too_good = challenge.difficulty == "easy" and card.number >= LOWEST_YES["hard"]
            return plays[cards[0] if hopeless and too_good else card][0]
    if way_out := _way_out(scene, sheet, challenge, plays):
        return way_out
    return plays[cards[0]][0] if cards else offered(scene, moves.Concede)[0].move


def _way_out(scene: DestinyScene, sheet: Sheet, challenge: Challenge, plays: Plays) -> Move | None:
    """With no card that wins: a competency, a bennie, or a new card of the suit."""
    # It cannot judge what fits, so it takes its career to fit its strong suit and nothing else.
    fits = sheet.character.competencies and challenge.suit == sheet.strong
    for offer in (offered(scene, moves.Invoke) if fits else []) + offered(scene, moves.Ease):
        needs_no_card = offer.outcome.difficulty is None
        if needs_no_card or any(forecast.easier in YESES for _, forecast in plays.values()):
            return offer.move
    duds = [c for c in plays if suit_of(c) == challenge.suit and plays[c][1].reason == "low"]
    if duds and sheet.bennies > 1:  # the last is kept for easing
        return offered(scene, moves.Swap)[0].move.model_copy(update={"card": duds[0]})
    return None
