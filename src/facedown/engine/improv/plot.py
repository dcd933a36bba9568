"""A story drawn from a story pack, for a stand-in narrator to run or a person to borrow from."""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv.pack import Beat, StoryPack
from facedown.engine.improv.picker import fill
from facedown.engine.improv.scene import Idea, Scene

StoryScene = Scene[Any, StoryPack]
Plot = Mapping[str, Any]
"""An `Opening`, copied into the notes as `plot`, since the pack may change before the end."""

ACTS = 3
INTO_ACT = {2: "Then it is time to set out for {place}.", 3: "And there, at last, is {place}."}
INTO_FINALE = "It all comes down to this."

_NO_PLOT = {"foe": "the enemy", "place": "the hideout"}


def act_after(beats: int, beats_an_act: int) -> int:
    return min(beats // beats_an_act + 1, ACTS)


def progress_after(beats: int, beats_an_act: int) -> dict[str, int]:
    """Where a narrator who takes over joins the story: with an even score, and an act to go."""
    beats = min(beats, (ACTS - 1) * beats_an_act)
    return {"act": act_after(beats, beats_an_act), "beats": beats, "won": beats // 2}


def plot_of(scene: StoryScene) -> Plot:
    """The one in the notes, or else the one that the table has named, or else any."""
    openings = scene.picker.pack.openings
    named = [opening for opening in openings if opening.title == scene.view.title]
    return scene.notes.get("plot") or scene.picker.draw(named or openings).model_dump()


def beats_of(scene: StoryScene, act: int) -> Sequence[Beat]:
    """An act with none of its own borrows from the others."""
    beats = scene.picker.pack.beats
    return [beat for beat in beats if beat.act == act] or beats


def worded(scene: StoryScene, text: str, who: str | None = None, plot: Plot | None = None) -> str:
    """The text with its blanks filled in, from the plot in the notes unless another is given."""
    plot = plot or scene.notes.get("plot") or _NO_PLOT
    return fill(text, {"who": who or "one of you", "foe": plot["foe"], "place": plot["place"]})


def opening_idea(scene: StoryScene, **more: str) -> Idea:
    """Its plot is noted, so that later ideas follow on from it."""
    plot = scene.picker.draw(scene.picker.pack.openings).model_dump()
    parts = {part: worded(scene, plot[part], plot=plot) for part in ("title", "objective", "text")}
    return Idea(kind="opening", parts={**parts, **more}, notes={"plot": plot})


def trial_parts(
    scene: StoryScene, trial: Mapping[str, Any], who: str | None, plot: Plot | None = None
) -> dict[str, str]:
    """A trial's words as the parts of an idea. A finale comes with its plot, for the endings."""
    lines = {"text": trial["situation"], "success": trial["success"], "failure": trial["failure"]}
    if plot:
        lines |= {"triumph": plot["triumph"], "defeat": plot["defeat"]}
    return {part: worded(scene, line, who, plot) for part, line in lines.items()}
