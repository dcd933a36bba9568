"""How every move is guarded, in every game.

A guard is a pure function called `against_…`. It reads only what is public, and gives its
objection or nothing. The rules `require` that there is none, and the offers leave out what has one,
so the two cannot disagree.
"""

from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.words import Message


class Objection(Frozen):
    """A refusal that has not been raised: offers meet many, and need no exception for each."""

    code: str
    words: Message


def objection(code: str, words: Message) -> Objection:
    return Objection(code=code, words=words)


def require(found: Objection | None) -> None:
    if found is not None:
        raise Refused(found.code, found.words)
