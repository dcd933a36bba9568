"""What an alert says: why it came, and which table it is. Never a card, a token or the story."""

from collections.abc import Mapping
from typing import Literal

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.words import Language, Message, Who, _, plainly
from facedown.storage.alerts import Reason


class Answer(Frozen):
    """What came of sending one."""

    verdict: Literal["sent", "later", "dead"]
    cause: str = ""
    """For the server's log, so it holds no part of an address."""
    wait: float = 0
    """Seconds that the service asked for."""


class Notice(Frozen):
    title: str
    text: str
    link: str
    table: str


def notice(
    reason: Reason,
    seat: Seat,
    by: Seat,
    names: Mapping[Seat, str],
    language: Language,
    *,
    game: str,
    table: str,
    site: str,
) -> Notice:
    title = _("{game}, table {code}", game=game, code=table)
    return Notice(
        title=plainly(title, None, language),
        text=plainly(_why(reason, Who(seat), Who(by)), names, language),
        link=f"{site}/t/{table}",
        table=table,
    )


def _why(reason: Reason, who: Who, by: Who) -> Message:
    """Each names its reader, since a channel or a phone may be shared."""
    match reason:
        case "trial":
            return _("{who}, alerts are on. This is how you will hear of your move.", who=who)
        case "nudged":
            return _("{who}, you have a nudge from {friend}.", who=who, friend=by)
        case "asked":
            return _("{who}, someone is asking for a seat back, and you can answer.", who=who)
        case "named":
            return _("{who}, {friend} has mentioned you.", who=who, friend=by)
        case "awaited":
            return _("{who}, it is your move.", who=who)
