"""How much one table may hold."""

from facedown.engine.base import Event
from facedown.engine.errors import Refused
from facedown.engine.words import _, amount
from facedown.tables.log.record import Record
from facedown.tables.log.size import Size, is_housekeeping

MAX_MOVES = 50_000
MAX_CHARACTERS = 5_000_000
MAX_STORED = 50_000_000
"""Characters of JSON in all, with the cards, the bots' notes and every corrected wording."""
MAX_PICTURES = 1000
MAX_PICTURE_BYTES = 150_000_000


def require_space(size: Size, record: Record[Event]) -> None:
    """A full story takes no more, but safety and housekeeping always work."""
    if size.stored >= MAX_STORED:
        full = _("This table has stored all that it can. Download its story, and open a new one.")
    elif size.moves >= MAX_MOVES or size.characters >= MAX_CHARACTERS:
        full = _(
            "This story is full, at {moves} moves or {characters} characters. "
            "Remove some lines, or download it and open a new table.",
            moves=amount(MAX_MOVES),
            characters=amount(MAX_CHARACTERS),
        )
    else:
        return
    if not is_housekeeping(record):
        raise Refused("story_full", full)
