"""What a model may know of a table.

Its reply is for everyone, so it reads as a spectator does, whichever seat it writes for: no hand,
no whisper and no secret pin. The one exception is a pin that this very line reveals.
"""

from collections.abc import Iterator, Sequence

from babel import Locale, UnknownLocaleError

from facedown.engine.base import Seat
from facedown.engine.board import AddPin, ChangePin, Pin, keyed
from facedown.engine.frozen import replace
from facedown.engine.improv.scene import Step
from facedown.engine.words import plainly
from facedown.tables.story.entries import Entry
from facedown.tables.story.reader import SPECTATOR
from facedown.tables.table import Table
from facedown.voice.prompt import Brief

_RECENT = 40
"""Entries: more than a prompt has room for."""


def brief(table: Table, seat: Seat, plain: str, step: Step | None = None) -> Brief | None:
    """For a bot's step, or else for a person's idea. Nothing, for an idea that names a secret."""
    public, names, scene = table.seen_by(None), table.room.names, table.scene(seat)
    revealed = list(_revealed(step, scene.board))
    hidden = _hidden(step, scene.board) - {pin.name for pin in revealed}
    if step is None and any(name in plain for name in hidden):
        return None
    if cue := step.cue if step else None:
        cue = replace(cue, changes=tuple(name for name in cue.changes if name not in hidden))
    view, narrator = public.view, public.game.narrator.id
    entries = [
        entry
        for entry in reversed(table.story(SPECTATOR).page(limit=_RECENT).entries)
        if entry.id >= table.began and not (entry.aside or entry.undone)
    ]
    latest_first = table.board(SPECTATOR)[::-1]
    pins = sorted(latest_first, key=lambda pin: (pin.name not in plain, pin.settled))
    players = [player for player, role in view.roles.items() if role != narrator]
    language = table.room.language
    return Brief(
        speaker=names[seat],
        narrates=view.roles.get(seat) == narrator,
        plain=plain,
        cue=cue,
        is_idea=step is None,
        language=_in_english(language),
        same_language=language == getattr(scene.picker.pack, "language", "en"),
        premise=[line for line in (view.title, *view.aims) if line],
        characters=[_joined(names[player], view.portrayal(player)) for player in players],
        pins=[_pinned(pin) for pin in (*revealed, *pins)],
        story=[line for entry in entries for line in _lines(table, entry)],
        earlier=[entry.text for entry in entries if entry.text],
        cast=[
            *(names[other] for other in view.roles if other != seat),
            *{entry.character for entry in entries if entry.character and entry.seat != seat},
        ],
    )


def _lines(table: Table, entry: Entry) -> Iterator[str]:
    """The latest first. Of the referee's words only results are kept: the rest are of cards."""
    names = table.room.names
    for told in reversed(entry.told):
        if told.tone in ("good", "bad"):
            yield f"({plainly(told.words, names)})"
    if entry.text and entry.seat is not None:
        yield f"{entry.character or names[entry.seat]}: {entry.text}"


def _hidden(step: Step | None, own: tuple[Pin, ...]) -> set[str]:
    new = [move for move in step.board if isinstance(move, AddPin)] if step else []
    return {pin.name for pin in own if pin.secret} | {pin.name for pin in new if pin.secret}


def _revealed(step: Step | None, own: tuple[Pin, ...]) -> Iterator[Pin]:
    for move in step.board if step else ():
        if isinstance(move, ChangePin) and move.secret is False:
            pin = next((pin for pin in own if pin.pin == move.pin), keyed(own, move.pin))
            if pin and pin.secret:
                note = pin.note if move.note is None else move.note
                yield replace(pin, name=move.name or pin.name, note=note)


def _pinned(pin: Pin) -> str:
    state = "settled" if pin.settled else f"{pin.ticks} of {pin.size}" if pin.size else pin.kind
    return _joined(f"{pin.name} ({state})", [pin.note])


def _joined(name: str, details: Sequence[str]) -> str:
    return f"{name}: {', '.join(filter(None, details))}" if any(details) else name


def _in_english(code: str) -> str:
    try:
        return Locale.parse(code.replace("-", "_")).english_name or code
    except (ValueError, UnknownLocaleError):
        return "English"
