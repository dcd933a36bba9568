"""Companions: which of the pack's each bot player is, and what they have to say."""

from collections.abc import Sequence

from facedown.engine.base import Seat
from facedown.engine.improv.cue import Cue
from facedown.engine.improv.packs.parts import Companion
from facedown.engine.improv.planning.memory import Remark
from facedown.engine.improv.planning.tale import Tale
from facedown.engine.improv.scene import Notes, Step

_MOST = 2
"""Any more would drown the story."""


def mates(tale: Tale) -> dict[Seat, Companion]:
    """Those who are still here, and still bots."""
    scene, companions = tale.scene, tale.pack.companions
    return {
        seat: companions[number]
        for seat, number in tale.memory.mates.items()
        if number < len(companions) and seat in scene.view.roles and seat not in scene.people
    }


def introduce(tale: Tale, players: Sequence[Seat]) -> bool:
    """Have one more of these say what they want, if one has yet to."""
    cast, people = tale.memory.mates, tale.scene.people
    if len(cast) >= _MOST:
        return False
    unused = [n for n in range(len(tale.pack.companions)) if n not in cast.values()]
    bots = [seat for seat in players if seat not in people and seat not in cast]
    if not (unused and bots):
        return False
    cast[bots[-1]] = number = tale.picker.chance.choice(unused)
    companion = tale.pack.companions[number]
    return _prompt(tale, bots[-1], companion, companion.joins, who=tale.name(bots[-1]))


def react(tale: Tale, occasion: str, *, besides: Seat = "", **blanks: str) -> None:
    """Have one answer what has just happened, if any has a line for it that is not used up."""
    others = [(seat, mate) for seat, mate in mates(tale).items() if seat != besides]
    for seat, mate in tale.picker.chance.sample(others, len(others)):
        if _prompt(tale, seat, mate, getattr(mate, occasion), **blanks):
            return


def _prompt(tale: Tale, seat: Seat, mate: Companion, lines: Sequence[str], **blanks: str) -> bool:
    if text := tale.fresh(lines, **blanks):
        manner = f"{mate.manner}; {mate.wants}"
        tale.memory.remark = Remark(seat=seat, text=text, who=tale.name(seat), manner=manner)
    return bool(text)


def prompted(narrators: Notes) -> Seat | None:
    """Whom the narrator has just handed a line. A companion learns nothing else of its notes."""
    remark = narrators.get("remark")
    return remark["seat"] if remark else None


def remark(narrators: Notes, own: Notes) -> Step | None:
    line = narrators["remark"]
    if own.get("said") == line["text"]:
        return None
    cue = Cue(moment="remark", who=line["who"], manner=line["manner"])
    return Step(say=line["text"], notes={**own, "said": line["text"]}, cue=cue)
