"""Pieces of a pack's stories, as ideas for a person who narrates. They leave the board alone."""

from collections.abc import Sequence
from typing import Any

from facedown.engine.improv.cue import Outcome
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.packs.storylet import Storylet
from facedown.engine.improv.planning import choosing, planner
from facedown.engine.improv.planning.tale import Tale, lines_of
from facedown.engine.improv.scene import Idea, Scene


def details_of(scene: Scene[Any, StoryPack], kind: str) -> Sequence[str]:
    """The pack's `occupations`, `appearances` or `competencies`."""
    return getattr(scene.picker.pack, kind) or lines_of(scene, kind)


def opening_idea(tale: Tale, **more: str) -> Idea:
    """Its plot is noted, so that later ideas follow on from it."""
    opening = planner.draw_opening(tale, tale.pack.openings)
    planner.adopt(tale, opening)
    parts = {part: tale.word(getattr(opening, part)) for part in ("title", "objective", "text")}
    return Idea(kind="opening", parts={**parts, **more}, notes={"plot": tale.notes()["plot"]})


def twist_idea(tale: Tale, played: int, outcome: Outcome, who: str) -> Idea:
    planner.join_at(tale, played)
    twist = tale.picker.draw(getattr(tale.pack.twists, outcome) or tale.lines(outcome))
    return Idea(kind="twist", parts={"text": tale.word(twist, who=who)})


def trial_idea(
    tale: Tale, played: int, who: str, fits: choosing.Fits, *, final: bool
) -> tuple[Storylet, dict[str, str]]:
    """A scene, and its words as the parts of an idea. A finale comes with its endings."""
    plot = tale.memory.plot
    if (final or tale.pack.in_order) and not plot.finale:
        planner.adopt(tale, planner.pick_opening(tale))
    planner.join_at(tale, played)
    scene = None if final else _next(tale, fits)
    lines = {}
    if scene is None:
        if not tale.memory.plot.finale:
            planner.adopt(tale, planner.pick_opening(tale))
        tale.memory.act = tale.acts
        scene, plot = choosing.finale(tale), tale.memory.plot
        lines = {"triumph": plot.triumph, "defeat": plot.defeat}
    lines |= {"text": scene.situation, "success": scene.success, "failure": scene.failure}
    return scene, {part: tale.word(line, who=who, **_casting(tale)) for part, line in lines.items()}


def _casting(tale: Tale) -> dict[str, str]:
    """The narrator's own pins fill what blanks they can."""
    first = tale.pack.cast[0].id if tale.pack.cast else ""
    theirs = {f"their_{pin.kind}": pin.name for pin in tale.theirs}
    return {"ally": first, "traitor": first, **theirs}


def _next(tale: Tale, fits: choosing.Fits) -> Storylet | None:
    """An adventure's next, or one of this act. When those are used up, any that needs nothing."""
    pack, picker = tale.pack, tale.picker
    if pack.beats:
        return choosing.draw_beat(tale, fits)
    if pack.in_order:
        unseen = [scene for scene in tale.script if not picker.has_seen(scene.situation)][:1]
    else:
        true = choosing.facts(tale) - {"ally"}
        own = [scene for _, scene in choosing.scripted(tale, true)]
        unseen = [*own, *(one.scene for one in choosing.pool(tale, true))]
        unseen = [scene for scene in unseen if not picker.has_seen(scene.situation)]
        unseen = list(filter(fits, unseen)) or unseen or [s for s in pack.scenes if not s.requires]
    scene = picker.chance.choice(unseen) if unseen else None
    if scene:
        picker.take(scene.situation)
    return scene
