"""Adventure: one pack of cards, and a journey to make before it runs out."""

from typing import get_args

from facedown.engine.game import Game
from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.scene import Improv
from facedown.engine.words import _
from facedown.games.adventure import credits, odds, offers, state, story, terms, view
from facedown.games.adventure.bot import companion, hints, ideas
from facedown.games.adventure.events import AdventureEvent
from facedown.games.adventure.moves import AdventureMove
from facedown.games.adventure.rules import decide, evolve, rotation

ADVENTURE = Game(
    id="adventure",
    title="Adventure",
    blurb=_("Get from here to somewhere far away before the pack runs out. Your friends object."),
    roles=(state.MC, state.ADVENTURER, state.FORCE),
    options=state.HouseRules,
    moves=get_args(AdventureMove),
    events=get_args(AdventureEvent),
    start=state.start,
    arrive=rotation.arrive,
    depart=rotation.depart,
    decide=decide.decide,
    evolve=evolve.evolve,
    public=view.public,
    hand=lambda state, seat: (),
    offers=offers.offers,
    tell=story.tell,
    credits=credits.credits,
    terms=terms.TERMS,
    improv=Improv(
        pack=JourneyPack,
        stand_in=companion.stand_in,
        idea_kinds=ideas.idea_kinds,
        idea=ideas.idea,
        hints=hints.HINTS,
        solo_roles=("adventurer", "mc", "force", "force"),
        solo_options={"legs": 18},
        open_notes=True,
        lengths={
            "short": {"pack": 16, "legs": 6},
            "usual": {"pack": 28, "legs": 10},
            "long": {"pack": 52, "legs": 18},
        },
    ),
    odds=odds.odds,
    chances=odds.chances,
)
