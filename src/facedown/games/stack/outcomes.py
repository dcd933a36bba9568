"""What a choice will do and cost, so that pages and stand-ins need work out no rule."""

from facedown.engine.frozen import Frozen
from facedown.games.stack.state.contest import Play, Verdict
from facedown.games.stack.state.sheet import Stat


class Placing(Frozen):
    value: int
    if_kept: int
    """What the card would be worth, once, as the confidence card. More only for an ace."""


class Stake(Frozen):
    """Of acting or resisting."""

    stat: Stat
    play: Play
    at_risk: bool
    """Whether the stat turns face down on a loss with no help."""
    last: bool
    """Whether it is the character's last stat."""


class Rescue(Frozen):
    """Of giving help, or of accepting it. The helper's stat always turns face down."""

    stat: Stat
    """The helper's."""
    base: int
    against: int
    value: int | None
    """Unknown, as are the total and the verdict, while it is another's confidence card."""
    total: int | None
    verdict: Verdict | None
    secret: bool
    """Whether the stat is open, so that it takes the helper's confidence card."""
    helper_out: bool
    burns: Stat | None
    """The stat that the one who is helped will lose as well, unless a tiebreak is still to tell."""
    player_out: bool
    at_risk: bool
    """Whether that stat turns face down if they lose in spite of the help."""


class Loss(Frozen):
    """Of settling, for the player behind."""

    burns: Stat | None
    out: bool
