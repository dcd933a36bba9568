"""Adventure: one pack of cards, and a journey to make before it runs out."""

from typing import get_args

from facedown.engine.game import Game
from facedown.engine.improv import Improv
from facedown.engine.pack import JourneyPack
from facedown.games.adventure import (
    bot,
    credits,
    evolve,
    ideas,
    odds,
    offers,
    rotation,
    rules,
    state,
    story,
    view,
)
from facedown.games.adventure.events import AdventureEvent
from facedown.games.adventure.moves import AdventureMove

ADVENTURE = Game(
    id="adventure",
    title="Adventure",
    blurb="Get from here to somewhere far away before the pack runs out. Your friends object.",
    roles=(state.MC, state.ADVENTURER, state.FORCE),
    options=state.HouseRules,
    moves=get_args(AdventureMove),
    events=get_args(AdventureEvent),
    start=state.start,
    arrive=rotation.arrive,
    depart=rotation.depart,
    decide=rules.decide,
    evolve=evolve.evolve,
    public=view.public,
    hand=lambda state, seat: (),
    offers=offers.offers,
    tell=story.tell,
    credits=credits.credits,
    improv=Improv(
        pack=JourneyPack,
        stand_in=bot.stand_in,
        idea_kinds=ideas.idea_kinds,
        idea=ideas.idea,
        solo_roles=("adventurer", "mc", "force", "force"),
        solo_options={"legs": 18},
    ),
    odds=odds.odds,
    chances=odds.chances,
)
