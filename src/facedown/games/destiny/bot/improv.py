"""How Destiny Cards is played with no preparation."""

from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.scene import Improv, Step
from facedown.games.destiny.bot import companion, hints, ideas, narrator
from facedown.games.destiny.bot.plot import DestinyScene
from facedown.games.destiny.state import PLAYER, STORYTELLER


def stand_in(scene: DestinyScene) -> Step | None:
    view = scene.view
    if view.status == "over" or view.seat is None or (role := view.role) is None:
        return None
    if role == STORYTELLER.id:
        return narrator.narrate(scene)
    return companion.play(scene, view.players.get(view.seat))


IMPROV = Improv(
    pack=StoryPack,
    stand_in=stand_in,
    idea_kinds=ideas.idea_kinds,
    idea=ideas.idea,
    hints=hints.HINTS,
    solo_roles=(PLAYER.id, STORYTELLER.id, PLAYER.id, PLAYER.id),
    solo_options={"starting_bennies": 1},
)
