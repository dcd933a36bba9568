"""Judges how long a bot narrator's story is to be."""

from facedown.engine.base import Event, Seat
from facedown.engine.common import Joined, Left
from facedown.engine.errors import Refused
from facedown.engine.guards import Objection, objection, require
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.chapters.chapter import Chapter
from facedown.tables.rules.draft import Draft


def against_changing(chapter: Chapter) -> Objection | None:
    """A length that is a house rule, such as the size of a pack, cannot change during play."""
    improv = chapter.game.improv
    if improv and improv.lengths and any(not _is_seating(move.plays) for move in chapter.moves):
        return objection("too_late", _("This game's length was settled when play began."))
    return None


def _is_seating(plays: tuple[Event, ...]) -> bool:
    return any(isinstance(play, Joined | Left) for play in plays)


def decide(draft: Draft, seat: Seat, move: m.ChooseLength) -> None:
    improv, chapter = draft.require_improv(), draft.history.chapter
    narrator = draft.game.narrator.with_article
    draft.require_lead(
        seat, _("Only {narrator} or the host can choose the length.", narrator=narrator)
    )
    if draft.over:
        raise Refused("over", _("This story is over. Choose a length in the next."))
    require(against_changing(chapter))
    rules = chapter.options.model_dump(mode="json")
    wanted = {**rules, **improv.rules_for(move.length)}
    if move.length != draft.room.length or wanted != rules:
        draft.game.read_options(wanted)
        draft.emit(e.LengthChosen(length=move.length, options=None if wanted == rules else wanted))
