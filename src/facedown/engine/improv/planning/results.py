"""Telling how a scene came out, and how the story ends."""

from collections.abc import Iterator, Sequence

from facedown.engine.base import Seat
from facedown.engine.board import ChangePin, Pin
from facedown.engine.improv.cue import Outcome
from facedown.engine.improv.packs.storylet import named_by
from facedown.engine.improv.planning import attempts, company, consequences
from facedown.engine.improv.planning.consequences import CLOCK, PROGRESS
from facedown.engine.improv.planning.memory import Trial
from facedown.engine.improv.planning.tale import OWN, Tale, joined, paragraphs
from facedown.engine.improv.scene import Step

_MOST_THINGS, _MOST_THEIRS = 3, 3


def tell_result(tale: Tale, outcome: Outcome, players: Sequence[Seat], more: str = "") -> Step:
    """Tell the latest scene's outcome, and then `more`, which is the game's own to say."""
    memory, trial = tale.memory, tale.memory.trial
    assert trial is not None
    trial.told, who, attempt = outcome, tale.name(trial.seat), trial.attempt or ""
    won, had_struck = trial.won, memory.is_full(CLOCK)
    memory.beats, memory.won = memory.beats + 1, memory.won + won
    memory.script = trial.script or memory.script
    memory.spent = [spent for spent in memory.spent if spent != "entrance"]
    if (ally := trial.cast.get("ally")) in memory.bonds:
        memory.bonds[ally] += 1 if won else -1
        memory.featured.append(ally)

    result = tale.word(trial.success if won else trial.failure, who=who, **trial.cast)
    if tale.pack.in_order:
        consequences.meet_the_named(tale, result)
    named = attempts.pin_what_is_named(tale, attempt, who, won=won) if attempt else ""
    twist = "" if named or _says_enough(tale, trial) else twist_for(tale, outcome, who)
    text = joined(attempts.echo(tale, attempt), result, named, twist, more)
    news = consequences.apply(tale, trial.if_won if won else trial.if_lost)
    if not trial.final:
        news = joined(news, consequences.tick(tale, PROGRESS if won else CLOCK))
        if not company.introduce(tale, players):
            _react(tale, trial, who, struck=memory.is_full(CLOCK) and not had_struck)
    return tale.tell(paragraphs(text, news), tale.cue("result", who, attempt, outcome))


def twist_for(tale: Tale, outcome: Outcome, who: str) -> str:
    """What follows an "and" or a "but". Only format 1 says one twice."""
    if outcome in ("yes", "no"):
        return ""
    twists = getattr(tale.pack.twists, outcome) or tale.lines(outcome)
    draw = tale.picker.draw if tale.pack.beats else tale.picker.fresh
    return tale.word(draw(twists), who=who)


def is_ahead(tale: Tale, share: float) -> bool:
    """Whether the players' clock is full and the foe's is not. With none, by the share won."""
    memory = tale.memory
    if tale.shape and tale.shape.progress and memory.plot.planned:
        return memory.is_full(PROGRESS) and not memory.is_full(CLOCK)
    return memory.won >= memory.beats * share and not memory.is_full(CLOCK)


def tell_ending(tale: Tale, *, achieved: bool) -> Step:
    """The opening's own, and then what became of everyone and everything on the board."""
    memory, trial, saved = tale.memory, tale.memory.trial, ""
    if achieved and trial and not trial.won:
        saved = (tale.word(tale.shape.saved) if tale.shape else "") or tale.line("saved")
    ending = joined(saved, tale.word(memory.plot.triumph if achieved else memory.plot.defeat))
    people = joined(*_cast(tale), *_theirs(tale, achieved=achieved))
    mates = (
        tale.word(mate.triumph if achieved else mate.defeat, who=tale.name(seat))
        for seat, mate in company.mates(tale).items()
    )
    text = paragraphs(ending, people, joined(*_stakes(tale)), joined(*mates))
    for pin in tale.scene.board:
        if not pin.settled and _ends_here(pin, beaten=memory.plot.foe if achieved else ""):
            tale.board.append(ChangePin(pin=pin.pin, settled=True))
    memory.ending = True
    return tale.tell(text, tale.cue("ending", outcome="yes" if achieved else "no"))


def _says_enough(tale: Tale, trial: Trial) -> bool:
    """A turning point, or a pin won or lost, is its own "and". A success's price is still told."""
    if trial.final:
        return True
    turning_point = trial.script and not tale.pack.in_order
    changes = trial.if_won if trial.won else trial.if_lost
    return bool(turning_point or changes) and trial.told != "yes_but"


def _react(tale: Tale, trial: Trial, who: str, *, struck: bool) -> None:
    for id in named_by(trial.if_won if trial.won else trial.if_lost, "gain"):
        stake = tale.index.stakes.get(id)
        if stake and stake.name.casefold() in map(str.casefold, tale.changed):
            occasion = "trouble" if stake.kind == "thread" else "gain"
            company.react(tale, occasion, besides=trial.seat, who=who, pin=stake.name)
    if struck:
        company.react(tale, "clock", who=who)
    if (
        tale.memory.mates
        and not tale.memory.remark
        and tale.picker.chance.random() < tale.small_talk
    ):
        company.react(tale, "success" if trial.won else "failure", besides=trial.seat, who=who)


def _cast(tale: Tale) -> Iterator[str]:
    for id in tale.memory.bonds:
        if person := tale.person(id):
            tale.changed.append(person.name)
            yield tale.word(person.ending if id in tale.held else person.ending_lost, ally=id)


def _stakes(tale: Tale) -> Iterator[str]:
    """Every open thread, and the first few of the things that were kept or lost."""
    things = 0
    for id in tale.memory.gained:
        if stake := tale.index.stakes.get(id):
            is_open, is_thread = id in tale.held, stake.kind == "thread"
            text = tale.word(stake.ending if is_open else stake.ending_lost)
            if is_open and not text:
                text = tale.line("closed" if is_thread else "kept", pin=stake.name)
            if text and ((is_thread and is_open) or (things := things + 1) <= _MOST_THINGS):
                tale.changed.append(stake.name)
                yield text


def _theirs(tale: Tale, *, achieved: bool) -> Iterator[str]:
    for place, pin in enumerate(tale.theirs):
        if pin.kind == "thread" or place < _MOST_THEIRS:
            line = "theirs_triumph" if achieved else "theirs_defeat"
            line = {"thing": "kept", "thread": "closed"}.get(pin.kind, line)
            tale.changed.append(pin.name)
            yield tale.line(line, pin=pin.key.removeprefix(OWN) or pin.name)


def _ends_here(pin: Pin, *, beaten: str) -> bool:
    """People and things stay open for a next chapter, and so does a foe who has won."""
    if pin.secret:
        return False
    if pin.key == "foe":
        return pin.name.casefold() == beaten.casefold()
    return pin.kind == "thread" or pin.key in (CLOCK, PROGRESS, "place")
