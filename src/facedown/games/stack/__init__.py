"""STACK: a game for movie genres, in which characters' abilities come to light as they act."""

from facedown.engine.game import Game
from facedown.engine.words import _
from facedown.games.stack import chances, credits, events, moves, odds, offers, state, story, view
from facedown.games.stack.bot import improv
from facedown.games.stack.rules import decide, evolve
from facedown.games.stack.sequel import carry_over
from facedown.games.stack.terms import TERMS

STACK = Game(
    id="stack",
    title="STACK",
    blurb=_("A western, a heist, a horror film. Find out who you are one card at a time."),
    roles=(state.GM, state.PLAYER),
    options=state.StackOptions,
    moves=moves.MOVES,
    events=events.EVENTS,
    start=state.start,
    arrive=decide.arrive,
    depart=decide.depart,
    decide=decide.decide,
    evolve=evolve.evolve,
    public=view.public,
    hand=view.hand,
    offers=offers.offers,
    tell=story.tell,
    tell_by=story.tell_by,
    carry_over=carry_over,
    credits=credits.credits,
    terms=TERMS,
    improv=improv.IMPROV,
    odds=odds.odds,
    chances=chances.chances,
)
