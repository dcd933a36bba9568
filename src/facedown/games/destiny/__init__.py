"""Destiny Cards: your hand holds your triumphs and your disasters, and you pick their moments."""

from facedown.engine.game import Game
from facedown.engine.words import _
from facedown.games.destiny import credits, events, moves, odds, offers, story, terms, view
from facedown.games.destiny.bot import improv
from facedown.games.destiny.rules import characters, decide, evolve
from facedown.games.destiny.sequel import carry_over
from facedown.games.destiny.state import PLAYER, STORYTELLER, DestinyState, HouseRules, start

DESTINY: Game[DestinyState, view.DestinyView] = Game(
    id="destiny",
    title="Destiny Cards",
    blurb=_("Your hand holds your triumphs and your disasters. You pick their moments."),
    roles=(STORYTELLER, PLAYER),
    options=HouseRules,
    moves=moves.MOVES,
    events=events.EVENTS,
    start=start,
    arrive=decide.arrive,
    depart=characters.retire,
    decide=decide.decide,
    evolve=evolve.evolve,
    public=view.public,
    hand=view.hand,
    offers=offers.offers,
    tell=story.tell,
    tell_by=story.tell_by,
    carry_over=carry_over,
    credits=credits.credits,
    terms=terms.TERMS,
    improv=improv.IMPROV,
    odds=odds.odds,
)
