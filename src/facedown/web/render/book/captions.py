"""The words round a book's story, which are the same in every format."""

from collections.abc import Iterator
from datetime import date, datetime, tzinfo

from facedown.engine.board import Kind, Pin
from facedown.engine.characters import with_player
from facedown.engine.words import Message, Who, Words, _, listed, pgettext, plainly
from facedown.tables.story.book import Book, Member, Part
from facedown.tables.story.entries import Entry
from facedown.tables.story.passages import Passage

_KINDS: dict[Kind, Message] = {
    "person": pgettext("a kind of pin", "Person"),
    "place": pgettext("a kind of pin", "Place"),
    "thing": pgettext("a kind of pin", "Thing"),
    "thread": pgettext("a kind of pin: something unresolved in the story", "Thread"),
    "clock": pgettext("a kind of pin", "Clock"),
}


class Captions:
    """Days are those of a `zone`. With none they are this machine's, which Windows knows too."""

    def __init__(self, book: Book, zone: tzinfo | None) -> None:
        self._book = book
        self._zone = zone

    def plain(self, words: Words) -> str:
        return plainly(words, self._book.names, self._book.language)

    def occasion(self, part: Part) -> str:
        """Which game it was, and when."""
        return f"{part.game.title} · {self._day(part.began)}" if part.began else part.game.title

    def dated(self, part: Part) -> Iterator[tuple[str, Passage]]:
        """Each passage, with its day if it is the first of a new one."""
        before = self._date(part.began) if part.began else None
        for passage in part.passages:
            day = self._date(passage.at) if passage.at else before
            yield (self._day(passage.at) if day != before else ""), passage
            before = day

    def member(self, member: Member) -> tuple[Words, Words]:
        """A name, and what is said beside it."""
        player = _("{who} (bot)", who=Who(member.seat)) if member.bot else Who(member.seat)
        if member.characters:
            return listed(member.characters), _("played by {who}", who=player)
        return player, member.role

    def writer(self, line: Entry) -> Words:
        who = with_player(line.seat, line.character) if line.seat else ""
        if line.model:
            return _("{who} (model)", who=who)
        return _("{who} (bot)", who=who) if line.stand_in else who

    def whisper(self, line: Entry) -> Words:
        others = [Who(seat) for seat in line.to if seat != line.seat]
        return _("Whisper to {people}", people=listed(others)) if others else _("Note to self")

    def pins(self, part: Part) -> Iterator[tuple[Pin, Words]]:
        """Kind by kind, each with how it stands."""
        for pin in sorted(part.board, key=lambda pin: list(_KINDS).index(pin.kind)):
            facts = [
                _KINDS[pin.kind],
                _("{ticks} of {size}", ticks=pin.ticks, size=pin.size) if pin.size else None,
                _("settled") if pin.settled else None,
                _("secret") if pin.secret else None,
            ]
            yield pin, listed(filter(None, facts), "comma")

    def _date(self, at: int) -> date:
        return datetime.fromtimestamp(at, self._zone).date()

    def _day(self, at: int) -> str:
        return self._book.language.day(self._date(at))
