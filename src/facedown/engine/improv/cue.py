"""What a bot's line must tell, for a voice that puts it in other words."""

from typing import Literal

from facedown.engine.frozen import Frozen

Moment = Literal["opening", "situation", "result", "interlude", "remark", "ending"]
"""A `remark` is a companion's own. The rest are the narrator's."""
Outcome = Literal["yes_and", "yes", "yes_but", "no_but", "no", "no_and"]


class Cue(Frozen):
    """It holds nothing secret but what the line itself is about to make known."""

    moment: Moment
    who: str = ""
    """The character whom it is about, or who speaks."""
    attempt: str = ""
    """What their player proposed, in the player's own words."""
    outcome: Outcome | None = None
    changes: tuple[str, ...] = ()
    """The names of the pins that it adds, reveals or settles, which the line should mention."""
    manner: str = ""
    """How a companion talks, and what they want."""
