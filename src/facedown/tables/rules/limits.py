"""How much one table may hold."""

from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables.events import AlertsSet, Locked, Rewritten
from facedown.tables.rules.draft import Draft

MAX_MOVES = 50_000
MAX_CHARACTERS = 5_000_000


def require_space(draft: Draft) -> None:
    """A full table can still be locked, lose lines and stop alerts, but nothing more."""
    history = draft.history
    if len(history.records) < MAX_MOVES and history.characters < MAX_CHARACTERS:
        return
    match draft.events:
        case [Rewritten(wording="")] | [Locked(on=True)] | [AlertsSet(state="off" | "lost")]:
            return
    raise Refused(
        "story_full",
        _(
            "This story is full, at {moves} moves or {characters} characters. "
            "Download it, and open a new table.",
            moves=f"{MAX_MOVES:,}",
            characters=f"{MAX_CHARACTERS:,}",
        ),
    )
