"""Judges which pack a table plays with, and which packs of its own it keeps."""

import re

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.engine.improv.packs.pack import Pack
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.library import OWN
from facedown.tables.rules.draft import Draft

MAX_PACKS = 5
_LONGEST_ID = 60


def require_chooser(draft: Draft, seat: Seat) -> None:
    narrator = draft.game.narrator.with_article
    draft.require_lead(
        seat, _("Only {narrator} or the host can choose the pack.", narrator=narrator)
    )


def decide(draft: Draft, seat: Seat, move: m.PackMove) -> None:
    require_chooser(draft, seat)
    match move:
        case m.ChoosePack():
            if move.pack not in draft.library.packs_for(draft.game):
                raise Refused("no_such_pack", _("This server has no such pack for this game."))
            draft.emit(e.PackChosen(pack=move.pack))
        case m.RemovePack():
            if move.pack not in draft.history.added_packs.sources:
                raise Refused("no_such_pack", _("That pack is not one of this table's own."))
            draft.emit(e.PackRemoved(pack=move.pack))
            if draft.room.pack == move.pack:
                draft.emit(
                    e.PackChosen(pack=draft.library.any_pack(draft.game, draft.room.language))
                )


def add(draft: Draft, seat: Seat, source: str, pack: Pack) -> str:
    """Keep it, in place of any with the same title, and play with it. Returns its id."""
    require_chooser(draft, seat)
    id = OWN + "-".join(re.findall(r"\w+", pack.title.casefold()))[:_LONGEST_ID]
    if not replace(draft.library, packs={id: pack}).packs_for(draft.game):
        raise Refused("wrong_game", _("That pack is not one for {game}.", game=draft.game.title))
    kept = draft.history.added_packs.sources
    if id not in kept and len(kept) >= MAX_PACKS:
        raise Refused(
            "too_many_packs",
            _("A table keeps {limit} packs of its own at most. Remove one first.", limit=MAX_PACKS),
        )
    if kept.get(id) != source:
        draft.emit(e.PackAdded(pack=id, source=source))
    if draft.room.pack != id:
        draft.emit(e.PackChosen(pack=id))
    return id
