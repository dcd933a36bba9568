"""A simulation's story as entries, like those of a table."""

from collections.abc import Iterator

from facedown.bots.simulation import Simulation
from facedown.engine.base import Event
from facedown.engine.board import Pin
from facedown.engine.characters import Characters, after, tell_in_character
from facedown.engine.words import _
from facedown.tables.story.book import Book, Member, Part
from facedown.tables.story.entries import Entry
from facedown.tables.story.passages import passages


def entries_of(simulation: Simulation) -> Iterator[Entry]:
    game, roles = simulation.game, simulation.state.cast.roles
    characters: Characters = {}
    for id, (seat, said, plays) in enumerate(simulation.entries, 1):
        entry = Entry(
            id=id,
            at=0,
            seat=seat,
            text=said,
            told=tuple(tell_in_character(game, plays, characters, seat)),
            narration=roles[seat] == game.narrator.id,
            stand_in=True,
            corrected=False,
            undone=False,
            removable=False,
            character=characters.get(seat, ""),
        )
        if not entry.empty:
            yield entry
        for play in plays:
            characters = after(characters, play)


def board_of(simulation: Simulation) -> list[Pin]:
    """As the players see it."""
    return [pin for pin in simulation.board.values() if not pin.secret]


def book_of(simulation: Simulation) -> Book:
    game, state = simulation.game, simulation.state
    events = [event for _seat, event in simulation.story if isinstance(event, Event)]

    def is_news(entry: Entry) -> bool:
        return any(play.without_labels() != play for play in simulation.entries[entry.id - 1].plays)

    part = Part(
        title=game.public(state).heading or _("A game of {game}", game=game.title),
        game=game,
        cast=[Member(seat=s, role=game.role(role).title) for s, role in state.cast.roles.items()],
        passages=passages(entries_of(simulation), is_news),
        board=board_of(simulation),
        credits=game.credits(events),
    )
    return Book(language=simulation.language, names=simulation.names, parts=[part])
