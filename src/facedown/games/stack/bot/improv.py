"""How STACK is played with no preparation."""

from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.scene import Improv, Step
from facedown.games.stack.bot import companion, hints, ideas, narrator
from facedown.games.stack.bot.plot import StackScene
from facedown.games.stack.state import GM, PLAYER


def stand_in(scene: StackScene) -> Step | None:
    view = scene.view
    if view.status == "over" or view.role is None:
        return None
    return companion.play(scene, sheet) if (sheet := view.sheet) else narrator.narrate(scene)


IMPROV = Improv(
    pack=StoryPack,
    stand_in=stand_in,
    idea_kinds=ideas.idea_kinds,
    idea=ideas.idea,
    hints=hints.HINTS,
    solo_roles=(PLAYER.id, GM.id, PLAYER.id, PLAYER.id),
    solo_options={},
)
