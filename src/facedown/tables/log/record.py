"""One accepted move, and its form as a row of the log."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.json import Decoder

from facedown.engine import common
from facedown.engine.base import Event, Seat
from facedown.engine.codec import reader, to_json
from facedown.engine.frozen import Frozen, replace
from facedown.engine.game import AnyGame, one_of
from facedown.engine.words import _
from facedown.storage import Row
from facedown.tables.errors import Damaged
from facedown.tables.events import EVENTS

E = TypeVar("E", bound=Event, covariant=True)

if TYPE_CHECKING:
    AnyTableEvent = Event
else:
    AnyTableEvent = one_of(EVENTS)


class Signature(Frozen):
    """Who is recorded as having moved, and the id of their request."""

    seat: Seat | None
    request: str | None = None


UNSIGNED = Signature(seat=None)


class _Body(Frozen, Generic[E], gc=False):
    seat: Seat | None = None
    """Who moved. Nobody, for the X-card."""
    role: str | None = None
    stand_in: bool = False
    events: tuple[AnyTableEvent, ...] = ()
    """What happened to the table."""
    plays: tuple[E, ...] = ()
    """What happened in the game."""


class Record(_Body[E]):
    """A row's body, and what has columns of its own."""

    seq: int = 0
    at: int = 0
    game: str = ""
    request: str | None = None

    @property
    def text(self) -> str:
        """The line of story that came with the move, if any."""
        for event in self.events + self.plays:
            if text := getattr(event, "text", ""):
                return str(text)
        return ""

    @property
    def removable(self) -> bool:
        """Whether it holds anything that somebody typed."""
        events: tuple[Event, ...] = (*self.events, *self.plays)
        return bool(self.text) or any(event.without_labels() != event for event in events)

    def reworded(self, text: str, *, labels: bool) -> "Record[E]":
        def reword(event: Any) -> Any:
            event = event.without_labels() if labels else event
            return replace(event, text=text) if getattr(event, "text", "") else event

        return replace(
            self, events=tuple(map(reword, self.events)), plays=tuple(map(reword, self.plays))
        )


def to_row(code: str, record: Record[Event], snapshot: str | None = None) -> Row:
    body = _Body(
        seat=record.seat,
        role=record.role,
        stand_in=record.stand_in,
        events=record.events,
        plays=record.plays,
    )
    columns = (code, record.seq, record.at, record.game, record.request)
    return Row(*columns, to_json(body).decode(), snapshot)


def from_row(row: Row, games: Mapping[str, AnyGame]) -> Record[Event]:
    if row.game not in games:
        raise Damaged(
            _("This table cannot be opened: it holds a game that this server does not have.")
        )
    try:
        record = _reader(games[row.game]).decode(row.body)
    except ValueError:
        raise Damaged(
            _(
                "This table cannot be opened: the record of move {move} is damaged, "
                "or from a newer release.",
                move=row.seq,
            )
        ) from None
    return replace(record, seq=row.seq, at=row.at, game=row.game, request=row.request)


@cache  # building one takes longer than reading a move with it
def _reader(game: AnyGame) -> Decoder[Record[Event]]:
    plays = one_of((*common.EVENTS, *game.events))
    return reader(Record[plays])  # type: ignore[valid-type]
