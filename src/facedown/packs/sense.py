"""Whether a well-formed pack makes sense: its ids are known, and every scene can come up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from facedown.engine.improv.packs.fields import BLANK, PERSONAL, THEIRS
from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.packs.pack import Plotted, StoryPack
from facedown.engine.improv.packs.parts import Opening, Way
from facedown.engine.improv.packs.stock import STOCK
from facedown.engine.improv.packs.storylet import Storylet, named_by
from facedown.packs.places import Place
from facedown.packs.problems import Flaw, quoted
from facedown.packs.reach import unreachable

_FACTS = {"ally", "traitor", "struck", "sympathetic", *THEIRS, *PERSONAL}
_RESERVED = _FACTS | {"foe", "mask", "place", "clock", "progress", "warning", "entrance"}


def flaws(pack: Plotted) -> list[Flaw]:
    """Scenes that cannot come up are looked for last, since a slip in an id would explain them."""
    found = [*_wholeness(pack), *_ids(pack), *_references(pack), *_lines(pack), *_forms(pack)]
    return found or list(unreachable(pack))


def _wholeness(pack: Plotted) -> Iterator[Flaw]:
    if isinstance(pack, JourneyPack):
        yield from _whole_journey(pack)
    if not isinstance(pack, StoryPack):
        return
    if pack.beats and pack.scenes:
        yield ("beats",), "A pack has “scenes” or, in format 1, “beats”, but not both."
    if not (pack.beats or pack.scenes or all(opening.scenes for opening in pack.openings)):
        yield ("scenes",), "“scenes” (in format 1, “beats”) is missing or empty."
    elif pack.in_order and not pack.scenes:
        yield ("in_order",), "“in_order” is for “scenes”, and there are none."
    finales = {shape.id: shape.finale for shape in pack.shapes}
    for number, opening in enumerate(pack.openings):
        of_shape = finales.get(opening.shape) or (
            pack.shapes and not opening.shape and pack.shapes[0].finale
        )
        if not (opening.finale or of_shape or pack.in_order):
            yield ("openings", number, "finale"), "“finale” is missing or empty."
        if opening.mask and not opening.unmasked:
            yield ("openings", number, "unmasked"), "“unmasked” must say who is behind the mask."
    is_last = pack.in_order and not all(opening.finale for opening in pack.openings)
    for place, part in _walk(pack):
        if isinstance(part, Storylet) and not (part.stat or part.suit):
            yield (*place, "stat"), "It needs a “stat” for STACK, or a “suit” for Destiny Cards."
        ends_it = place[-1:] == ("finale",) or (
            is_last and place == ("scenes", len(pack.scenes) - 1)
        )
        if isinstance(part, Storylet) and ends_it and part.requires:
            need = quoted(min(part.requires))
            yield (*place, "needs"), f"A finale is always played, so it cannot need {need}."


def _whole_journey(pack: JourneyPack) -> Iterator[Flaw]:
    for field in ("openings",) if pack.scenes else ("legs", "obstacles"):
        if not getattr(pack, field):
            yield (field,), f"{quoted(field)} is missing or empty."
    for field in ("legs", "obstacles", "beats", "in_order") if pack.scenes else ():
        if getattr(pack, field):
            yield (field,), f"A journey that has “scenes” cannot have {quoted(field)}."
    for contest, what in (("action", "an attempt"), ("resistance", "an obstacle")):
        if pack.scenes and not pack.spare(contest):
            yield ("scenes",), f"“scenes” must have {what} ({contest}) that needs nothing."
    for number, opening in enumerate(pack.openings):
        if opening.mask:
            yield ("openings", number, "mask"), "A journey's foe cannot have a “mask”."
    regions = {region.id for region in pack.regions}
    for number, destination in enumerate(pack.destinations):
        for id in sorted(set(destination.regions) - regions):
            cause = f"“regions” names {quoted(id)}, which is no region."
            yield ("destinations", number, "regions"), cause


def _ids(pack: Plotted) -> Iterator[Flaw]:
    seen: Counter[tuple[bool, str]] = Counter()
    for field in ("pins", "cast", "ways", "shapes"):
        for number, part in enumerate(getattr(pack, field)):
            seen[key := (field == "shapes", part.id)] += 1
            if seen[key] > 1 or part.id in _RESERVED:
                yield (field, number, "id"), f"The id {quoted(part.id)} is taken. Choose another."


def _references(pack: Plotted) -> Iterator[Flaw]:
    cast, shapes = {person.id for person in pack.cast}, {shape.id for shape in pack.shapes}
    pins = cast | {stake.id for stake in pack.pins}
    facts = pins | _FACTS | {way.id for way in pack.ways}
    settings = {setting for shape in pack.shapes for act in shape.acts for setting in act.setting}
    settings.update(pack.own_settings)
    known = {
        "needs": (facts, "pin, person or way"),
        "unless": (facts.difference(PERSONAL), "pin, person or way"),
        "shape": (shapes, "shape"),
        "setting": (settings, "setting of any shape's acts"),
        "cast": (cast, "person"),
        "gain": (pins | {"traitor"}, "pin or person"),
        "lose": (pins, "pin or person"),
        "turn": (cast, "person"),
    }
    for place, part in _walk(pack):
        if isinstance(part, Storylet | Way | Opening):
            for field, kind, ids in _named(part):
                for id in ids:
                    if id not in known[kind][0]:
                        cause = f"{quoted(field)} names {quoted(id)}, which is no {known[kind][1]}."
                        yield (*place, field), cause


def _named(part: BaseModel) -> Iterator[tuple[str, str, Sequence[str]]]:
    for field in ("needs", "unless", "shape", "setting", "cast"):
        if ids := getattr(part, field, ()):
            yield field, field, [ids] if isinstance(ids, str) else ids
    for field in ("if_won", "if_lost", "then"):
        for verb in ("gain", "lose", "turn"):
            yield field, verb, named_by(getattr(part, field, ()), verb)


def _lines(pack: Plotted) -> Iterator[Flaw]:
    for name, lines in pack.lines.items():
        if name not in STOCK:
            yield ("lines", name), f"{quoted(name)} is not a line that the narrator has."
            continue
        filled = {"who", "foe", "place", *(b for b, _ in BLANK.findall("".join(STOCK[name])))}
        filled.update(pack.own_blanks)
        for blank in sorted({b for b, _ in BLANK.findall("".join(lines))} - filled):
            yield (
                ("lines", name),
                f"{quoted(name)} cannot have the blank {{{blank}}}.",
            )


def _forms(pack: Plotted) -> Iterator[Flaw]:
    """A form that one text uses must be given by all who could fill its blank."""
    used = {
        pair for _, part in _walk(pack) if isinstance(part, str) for pair in BLANK.findall(part)
    }
    wanted: dict[str, set[str]] = {"foe": set(), "place": set(), "ally": set()}
    for blank, form in used:
        if form:
            wanted["ally" if blank == "traitor" else blank].add(form[1:])
    holders = [(("cast", n, "forms"), "ally", p.forms) for n, p in enumerate(pack.cast)]
    for n, opening in enumerate(pack.openings):
        holders.append((("openings", n, "foe_forms"), "foe", opening.foe_forms))
        holders.append((("openings", n, "place_forms"), "place", opening.place_forms))
        if opening.mask:
            holders.append((("openings", n, "mask_forms"), "foe", opening.mask_forms))
    for place, blank, forms in holders:
        if form := min(wanted[blank].difference(forms), default=""):
            yield place, f"{quoted(place[-1])} needs {quoted(form)}, for {{{blank}.{form}}}."


def _walk(part: object, place: Place = ()) -> Iterator[tuple[Place, object]]:
    yield place, part
    if isinstance(part, BaseModel):
        for field in type(part).model_fields:
            if field in part.model_fields_set and field != "beats":
                yield from _walk(getattr(part, field), (*place, field))
    elif isinstance(part, tuple | dict):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _walk(inner, (*place, key))
