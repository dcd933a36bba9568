"""The plan of a story, for any game: its opening, what lies between scenes, and each scene.

A game's narrator asks for these in turn, and supplies only its own moves and their outcomes.
"""

from collections.abc import Mapping, Sequence

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.improv.cue import Cue
from facedown.engine.improv.packs.fields import THEIRS
from facedown.engine.improv.packs.parts import Opening
from facedown.engine.improv.packs.storylet import Storylet
from facedown.engine.improv.planning import choosing, company, consequences
from facedown.engine.improv.planning.consequences import CLOCK
from facedown.engine.improv.planning.memory import Plot, Trial
from facedown.engine.improv.planning.tale import OWN, Tale, joined, paragraphs
from facedown.engine.improv.scene import Length, Step
from facedown.engine.text import MAX_POST

_CAST = {"short": 2, "usual": 2, "long": 3}


class Call(Frozen):
    """A scene, ready for the game to make a contest of."""

    scene: Storylet
    text: str
    cue: Cue


def pick_opening(tale: Tale) -> Opening:
    """The one in the notes, or that the table has named, or else one whose foe is new."""
    openings, titles = tale.pack.openings, (tale.memory.plot.title, tale.scene.view.title)
    for title in titles:
        if named := [opening for opening in openings if opening.title == title]:
            return draw_opening(tale, named)
    met = {pin.name.casefold() for pin in tale.scene.board}
    return draw_opening(tale, [o for o in openings if o.foe.casefold() not in met] or openings)


def draw_opening(tale: Tale, openings: Sequence[Opening]) -> Opening:
    by_text = {opening.text: opening for opening in openings}
    return by_text[tale.picker.draw(list(by_text))]


def adopt(tale: Tale, opening: Opening) -> None:
    tale.follow(opening)
    tale.memory.plot = Plot(
        title=opening.title,
        foe=opening.foe,
        place=opening.place,
        triumph=opening.triumph,
        defeat=opening.defeat,
        finale=choosing.finale(tale).model_dump(exclude_defaults=True),
        planned=True,
    )


def join_at(tale: Tale, played: int) -> None:
    """Where a narrator who takes over finds the story: with an even score, and an act to go."""
    memory, an_act = tale.memory, tale.scenes_an_act
    if tale.pack.in_order:
        memory.script = memory.beats = min(played, len(tale.script))
        memory.act = max((n for s in tale.script[:played] for n in s.act), default=1)
    else:
        memory.beats = min(played, (tale.acts - 1) * an_act)
        memory.act = memory.beats // an_act + 1
        memory.since = (memory.act - 1) * an_act
    memory.won = memory.beats // 2


def open_story(tale: Tale, opening: Opening, played: int = 0) -> str:
    adopt(tale, opening)
    join_at(tale, played)
    text = tale.word(opening.text)
    consequences.put_away_clocks(tale)
    if not tale.pack.beats:
        if tale.masked:
            consequences.pin(tale, "mask", "person", opening.mask)
            consequences.hide_foe(tale, opening.foe)
        else:
            consequences.pin(tale, "foe", "person", opening.foe)
        if opening.place:
            consequences.pin(tale, "place", "place", opening.place)
        consequences.apply(tale, opening.then)
        consequences.meet_the_named(tale, text)
    return text


def interlude(tale: Tale) -> Step | None:
    """Whatever must be told before the next scene: a way taken, an entrance, a turn, a new act."""
    if tale.memory.offered:
        return _take_way(tale)
    if not choosing.act_is_over(tale):
        return _bring_in(tale)
    while tale.memory.act < tale.acts and choosing.act_is_over(tale):
        if step := _betray(tale) or _next_act(tale):
            return step
    return None


def at_finale(tale: Tale) -> bool:
    return tale.memory.act >= tale.acts and choosing.act_is_over(tale)


def call(
    tale: Tale,
    seat: Seat,
    number: int,
    *,
    final: bool,
    details: Mapping[str, str],
    fits: choosing.Fits = lambda scene: True,
) -> Call:
    """Set the next scene. `details` are the character's `trade` and `look`, if they have any."""
    memory, who = tale.memory, tale.name(seat)
    details = {blank: text.rstrip(". ") for blank, text in details.items() if 0 < len(text) <= 80}
    if final:
        script, scene = 0, choosing.finale(tale)
        lead_in = tale.word(tale.shape.into_finale) if tale.shape else ""
        lead_in = lead_in or tale.line("into_finale")
    else:
        script, scene = choosing.choose(tale, details.keys(), fits)
        lead_in = ""
    cast = cast_for(tale, scene, details)
    if not (final or script or cast):
        lead_in = _recall(tale, who)
    memory.trial = Trial(
        seat=seat,
        number=number,
        success=scene.success,
        failure=scene.failure,
        suit=scene.as_suit,
        if_won=scene.if_won,
        if_lost=scene.if_lost,
        cast=cast,
        perilous=scene.contest == "resistance",
        final=final,
        script=script,
    )
    text = joined(lead_in, tale.word(scene.situation, who=who, **cast))[:MAX_POST]
    if tale.pack.in_order:
        consequences.meet_the_named(tale, text)
    return Call(scene=scene, text=text, cue=tale.cue("situation", who))


def call_own(tale: Tale, seat: Seat, number: int, attempt: str, suit: str, *, named: bool) -> None:
    """Set a player's own attempt. `named` is whether they chose its suit or stat themselves."""
    success, failure = (
        tale.picker.fresh(tale.lines(f"{suit}_{result}") if named else ())
        or tale.picker.draw(tale.lines(f"own_{result}"))
        for result in ("success", "failure")
    )
    tale.memory.trial = Trial(
        seat=seat,
        number=number,
        success=success,
        failure=failure,
        suit=suit,
        own=True,
        attempt=attempt,
    )


def take_as_answer(tale: Tale, attempt: str) -> Step:
    """A scene that must be faced stands, and the proposal becomes how the player faces it."""
    trial = tale.memory.trial
    assert trial is not None
    trial.attempt, who = attempt, tale.name(trial.seat)
    return tale.tell(tale.line("meets", who=who), tale.cue("situation", who, attempt))


def cast_for(tale: Tale, scene: Storylet, details: Mapping[str, str]) -> dict[str, str]:
    memory, cast = tale.memory, {}
    for need in sorted(scene.requires):
        if need in details:
            cast[need] = details[need]
        elif need == "ally" and (allies := choosing.allies(tale)):
            cast[need] = min(allies, key=memory.featured.count)
            memory.spent.append(cast[need])
        elif need == "traitor":
            cast[need] = memory.traitor
        elif need in THEIRS and (pins := [p for p in tale.theirs if f"their_{p.kind}" == need]):
            pin = min(pins, key=lambda pin: memory.spent.count(pin.pin))
            cast[need] = pin.key.removeprefix(OWN) or pin.name
            memory.spent.append(pin.pin)
        if need in ("traitor", memory.way) or need in tale.index.stakes:
            memory.spent.append(need)
    return cast


def _recall(tale: Tale, who: str) -> str:
    """So that a player's pin comes back even if the pack has no scene for it."""
    for pin in tale.theirs:
        if pin.pin not in tale.memory.spent:
            tale.memory.spent.append(pin.pin)
            name = pin.key.removeprefix(OWN) or pin.name
            return tale.fresh(tale.lines("recalled"), who=who, pin=name)
    return ""


def is_entrance_due(met: int, beats: int, an_act: int, length: Length) -> bool:
    """Two of the cast enter in the first act, and in a long story a third in the second."""
    return met < _CAST[length] and beats >= (1, max(an_act - 2, 2), an_act + 1)[met]


def _bring_in(tale: Tale) -> Step | None:
    memory, met, an_act = tale.memory, len(tale.memory.bonds), tale.scenes_an_act
    if not is_entrance_due(met, memory.beats, an_act, tale.scene.length):
        return None
    if memory.act > max(tale.acts - 1, 1) or "entrance" in memory.spent:
        return None
    wanted = tale.opening.cast if tale.opening else ()
    unmet = [p for p in tale.pack.cast if p.enters and p.id not in memory.bonds]
    if not (unmet := [p for p in unmet if p.id in wanted or not wanted]):
        return None
    person = tale.picker.chance.choice(unmet)
    consequences.meet(tale, person)
    memory.spent.append("entrance")
    return tale.tell(tale.word(person.enters, ally=person.id))


def _betray(tale: Tale) -> Step | None:
    """Before the last act, the least valued ally turns, unless their scenes have gone well."""
    memory = tale.memory
    if memory.traitor or memory.act != tale.acts - 1 or tale.pack.in_order:
        return None
    able = [p for id in choosing.allies(tale) if (p := tale.person(id)) and p.turns]
    able = [person for person in able if memory.bonds[person.id] <= 0]
    if not able:
        return None
    tale.picker.chance.shuffle(able)
    person = min(able, key=lambda person: memory.bonds[person.id])
    text = paragraphs(consequences.turn(tale, person), consequences.tick(tale, CLOCK))
    company.react(tale, "betrayal", pin=person.name)
    return tale.tell(text)


def _next_act(tale: Tale) -> Step | None:
    memory, opening, shape, was_masked = tale.memory, tale.opening, tale.shape, tale.masked
    memory.act, memory.since, memory.spent = memory.act + 1, memory.beats, []
    unmasking = ""
    if opening and was_masked and not tale.masked:
        unmasking = tale.word(opening.unmasked)
        consequences.settle(tale, "mask")
        consequences.unmask_foe(tale, opening.foe)
    if shape and memory.act <= len(shape.acts):
        act = shape.acts[memory.act - 1]
        text = paragraphs(tale.fresh(tale.pack.rests) if act.rest else "", tale.word(act.text))
    elif tale.pack.in_order:
        text = tale.fresh(tale.pack.rests)
    else:
        rest = tale.word(tale.picker.draw(tale.pack.rests or tale.lines("rest")))
        text = joined(rest, tale.line("into_last" if memory.act == tale.acts else "into_middle"))
    ways = choosing.ways_on(tale)
    memory.offered = [way.id for way in ways]
    text = paragraphs(unmasking, joined(text, tale.line("which_way") if ways else ""))
    return tale.tell(text, ways=tuple(way.label for way in ways)) if text else None


def _take_way(tale: Tale) -> Step | None:
    memory = tale.memory
    memory.way, memory.offered = (
        memory.offered[min(tale.scene.chosen or 0, len(memory.offered) - 1)],
        [],
    )
    for way in tale.pack.ways:
        if way.id == memory.way:
            text = tale.word(tale.picker.take(way.text))
            return tale.tell(paragraphs(text, consequences.apply(tale, way.then)))
    return interlude(tale)
