"""A tutorial gives each of its hints once a game."""

from collections.abc import Callable, Iterable
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.improv.scene import Hint, Scene


def next_hint(
    scene: Scene[Any, Any], seat: Seat, kinds: Iterable[str], hint_for: Callable[[str, Any], str]
) -> tuple[Hint, list[str]] | None:
    """The first of these that nobody has yet had, and all that will then have been given.

    `hint_for` gives the id of a kind's hint under the house rules.
    """
    given = scene.notes["hints"]
    for kind in kinds:
        if kind not in given:
            whom = seat if len(scene.people) > 1 else None
            return Hint(id=hint_for(kind, scene.view.options), seat=whom), [*given, kind]
    return None
