"""What a result does to the board: pins gained and lost, clocks ticked, and people turning."""

import math
from collections.abc import Iterable
from functools import cache

from facedown.engine.board import MAX_CLOCK, ChangePin, Kind, Pin, PinAs, Unpin, keyed
from facedown.engine.improv.packs.parts import Person
from facedown.engine.improv.planning.tale import Tale, joined

CLOCK, PROGRESS = "clock", "progress"
_FILLED_BY = {CLOCK: 0.46, PROGRESS: 0.8}
"""The share of a story's scenes that must be lost, or won."""


def apply(tale: Tale, changes: Iterable[str]) -> str:
    """Make these changes, and return whatever must be told of them."""
    told = []
    for change in changes:
        verb, _, id = change.partition(" ")
        if verb in ("tick", "untick"):
            told.append(tick(tale, CLOCK, 1 if verb == "tick" else -1))
        elif verb == "lose":
            settle(tale, id)
        elif id == "traitor":
            _forgive(tale)
        elif person := tale.person(id):
            told.append(turn(tale, person) if verb == "turn" else meet(tale, person))
        elif stake := tale.index.stakes.get(id):
            pin(tale, id, stake.kind, stake.name, tale.word(stake.note))
    return joined(*told)


def pin(tale: Tale, key: str, kind: Kind, name: str, note: str = "") -> None:
    """One that is there from before, or from an earlier chapter, is opened again."""
    old, name = keyed(tale.scene.board, key), _capitalised(name)
    if key not in tale.memory.gained:
        tale.memory.gained.append(key)
    if name in tale.changed:
        return
    if old is None or old.name != name:
        if older := _namesake(tale, key, name):  # Its key has since passed to another.
            tale.board.append(Unpin(pin=older.pin))
        tale.board.append(PinAs(key=key, kind=kind, name=name, note=note))
    elif old.settled:
        tale.board.append(ChangePin(pin=key, settled=False, note=note))
    else:
        return
    tale.held.add(key)
    tale.changed.append(name)


def hide_foe(tale: Tale, name: str) -> None:
    """One who is on the board from an earlier chapter stays as they are until unmasked."""
    if not _namesake(tale, "foe", name):
        tale.board.append(PinAs(key="foe", kind="person", name=_capitalised(name), secret=True))


def unmask_foe(tale: Tale, name: str) -> None:
    """By name, since an earlier chapter may have left a foe who is still a secret."""
    if foe := _namesake(tale, "foe", name):
        tale.board.append(ChangePin(pin=foe.pin, secret=False, settled=False))
        tale.changed.append(name)


def put_away_clocks(tale: Tale) -> None:
    """An earlier story's would stand beside this one's, under the same keys and even names."""
    tale.board += [Unpin(pin=pin.pin) for pin in tale.scene.board if pin.key in _FILLED_BY]


def _namesake(tale: Tale, key: str, name: str) -> Pin | None:
    wanted = key, _capitalised(name)
    return next((pin for pin in tale.scene.board if (pin.key, pin.name) == wanted), None)


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def settle(tale: Tale, key: str) -> None:
    if key in tale.held and (old := keyed(tale.scene.board, key)):
        tale.board.append(ChangePin(pin=key, settled=True))
        tale.held.discard(key)
        tale.changed.append(old.name)


def tick(tale: Tale, which: str, by: int = 1) -> str:
    """A clock is pinned at its first tick, and stays full once it is."""
    memory, clock, shape = tale.memory, tale.opening and tale.opening.clock, tale.shape
    if which == CLOCK:
        name, half, full = (clock.name, clock.warning, clock.strikes) if clock else ("", "", "")
    else:
        name, half, full = (shape.progress, "", shape.ready) if shape else ("", "", "")
    if not name or memory.is_full(which) or (by < 0 and which not in memory.clocks):
        return ""
    if which not in memory.clocks:
        scenes = len(tale.script) if tale.pack.in_order else tale.acts * tale.scenes_an_act
        share = _FILLED_BY[which] + (-tale.edge if which == CLOCK else tale.edge / 2)
        size = min(max(math.ceil(scenes * share), 2), MAX_CLOCK)
        memory.clocks[which] = 0, size
        tale.board.append(PinAs(key=which, kind="clock", name=name, size=size))
    ticks, size = memory.clocks[which]
    ticks = max(ticks + by, 0)
    memory.clocks[which] = ticks, size
    tale.board.append(_ticked(which, ticks))
    if ticks == size:
        tale.changed.append(name)
        return tale.word(full)
    if half and ticks * 2 >= size and "warning" not in memory.gained:
        memory.gained.append("warning")
        return tale.word(half)
    return ""


@cache  # there are few, and checking each anew is a twentieth of a simulated move
def _ticked(clock: str, ticks: int) -> ChangePin:
    return ChangePin(pin=clock, ticks=ticks)


def meet(tale: Tale, person: Person) -> str:
    """Whoever brings them in has said who they are, so there is nothing more to tell."""
    tale.memory.bonds.setdefault(person.id, 0)
    pin(tale, person.id, "person", person.name, tale.word(person.wants))
    return ""


def meet_the_named(tale: Tale, text: str) -> None:
    """Pin any of the cast whom a text is the first to name."""
    for person in tale.pack.cast:
        if person.id not in tale.memory.bonds and person.name.casefold() in text.casefold():
            meet(tale, person)


def turn(tale: Tale, person: Person) -> str:
    told = tale.word(person.turns, ally=person.id)
    meet(tale, person)
    tale.memory.traitor, tale.memory.forgiven = person.id, False
    tale.board.append(ChangePin(pin=person.id, note=told or None, settled=True))
    tale.held.discard(person.id)
    tale.changed.append(person.name)
    return told


def _forgive(tale: Tale) -> None:
    if person := tale.person(tale.memory.traitor):
        tale.memory.forgiven = True
        meet(tale, person)
