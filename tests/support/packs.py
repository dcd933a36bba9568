"""Packs for tests that must not depend on how the built-in ones are written."""

from itertools import product
from pathlib import Path
from typing import get_args

from facedown.engine.improv.packs.storylet import SUIT_OF, Beat, Contest
from facedown.packs.reader import read_text

_SAMPLE = Path(__file__).parents[1] / "samples" / "v1" / "story-pack.toml"
_BEATS = tuple(
    Beat(
        act=act,
        situation=f"In act {act}, {{who}} meets {contest} {number} of {stat} at {{place}}.",
        stat=stat,
        contest=contest,
        suit=SUIT_OF[stat],
        difficulty="typical",
        success=f"{{who}} wins {contest} {number} of {stat} in act {act}.",
        failure=f"{{foe}} wins {contest} {number} of {stat} in act {act}.",
    )
    for act, stat, contest, number in product((1, 2, 3), SUIT_OF, get_args(Contest), (1, 2))
)
FORMAT_1 = read_text(_SAMPLE.read_text("utf-8")).model_copy(update={"beats": _BEATS})
"""With enough beats for a whole game."""
