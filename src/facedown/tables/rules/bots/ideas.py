"""Judges asking for ideas."""

from typing import Any

from facedown import languages
from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.improv.scene import Scene
from facedown.engine.words import _, listed, sentences
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.rules.draft import Draft
from facedown.tables.story.reader import Reader, read_board


def decide(draft: Draft, seat: Seat, move: m.IdeaMove) -> None:
    holding = seat in draft.history.chapter.ideas
    match move:
        case m.AskIdea():
            _suggest(draft, seat, move.kind)
        case m.UseIdea() if holding:
            draft.emit(e.IdeaUsed(seat=seat))
        case m.DropIdea() if holding:
            draft.emit(e.Suggested(seat=seat, idea=None))


def scene(draft: Draft, seat: Seat) -> Scene[Any, Any]:
    view = draft.game.view(draft.state, seat)
    picker, notebook = draft.picker(), draft.history.chapter.notebook
    readable = view.roles if draft.require_improv().open_notes else ()
    return Scene(
        view=view,
        offers=() if draft.over else list(draft.game.offers(view)),
        names=draft.room.names,
        people=frozenset(draft.room.people),
        notes=notebook.of(seat),
        all_notes={other: notebook.of(other) for other in readable},
        picker=picker,
        language=languages.find(picker.pack.language),
        length=draft.room.length,
        chosen=draft.history.chapter.choices.chosen_for(seat),
        speakers=frozenset(draft.history.chapter.speakers),
        board=read_board(draft.history.chapter, Reader(seat=seat)),
    )


def _suggest(draft: Draft, seat: Seat, kind: str) -> None:
    improv, now = draft.require_improv(), scene(draft, seat)
    kinds = () if draft.over else improv.idea_kinds(now.view)
    if kind not in kinds:
        none = _("There is no idea of that kind for you just now.")
        others = _("Choose from {choices}.", choices=listed(kinds, "comma")) if kinds else None
        raise Refused("no_such_idea", sentences(none, others))
    idea = improv.idea(now, kind)
    draft.emit(e.Suggested(seat=seat, idea=idea))
    draft.emit(e.Noted(seat=seat, drawn=tuple(now.picker.drawn), notes=idea.notes))
