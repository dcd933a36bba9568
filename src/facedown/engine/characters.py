"""What the referee calls people: by their character's name, with their own beside it."""

from collections.abc import Iterable, Iterator, Mapping

from facedown.engine import referee
from facedown.engine.base import Event, Seat
from facedown.engine.frozen import replace
from facedown.engine.game import AnyGame
from facedown.engine.words import Message, Series, Told, Who, Words, pgettext

Characters = Mapping[Seat, str]
"""The name of each seat's character, where it has one."""

_LONGEST = 40
"""A sheet takes a far longer name than every sentence can bear."""


def with_player(seat: Seat, character: str) -> Words:
    if not character:
        return Who(seat)
    return pgettext(
        "a character, and who plays them",
        "{character} ({player})",
        character=character,
        player=Who(seat),
    )


def after(characters: Characters, event: Event) -> Characters:
    if (named := event.naming()) is None:
        return characters
    seat, name = named
    others = {other: known for other, known in characters.items() if other != seat}
    if len(name) > _LONGEST:
        name = f"{name[: _LONGEST - 1].rstrip()}…"
    return {**others, seat: name} if name else others


def tell_in_character(
    game: AnyGame, plays: Iterable[Event], characters: Characters, by: Seat | None = None
) -> Iterator[Told]:
    """What is told of one move, which was made `by` that seat when these were the characters."""
    introduced: set[Seat] = set()
    for play in plays:
        if by is not None and game.tell_by and (said := game.tell_by(play, by)):
            yield said
            continue
        said = referee.tell(game, play)
        if play.naming() is not None:  # it is about who plays whom, so it names the player
            characters = after(characters, play)
        elif said and characters:
            said = replace(said, words=_in_character(said.words, characters, introduced))
        if said:
            yield said


def _in_character(words: Words, characters: Characters, introduced: set[Seat]) -> Words:
    """The player's name is given once a move. After that the character's is enough."""
    match words:
        case Who() if words in introduced:
            return characters.get(words, words)
        case Who() if words in characters:
            introduced.add(words)
            return with_player(words, characters[words])
        case Message() if words.values:
            values = {
                blank: _in_character(value, characters, introduced)
                for blank, value in words.values.items()
            }
            return replace(words, values=values)
        case Series():
            items = tuple([_in_character(item, characters, introduced) for item in words.items])
            return replace(words, items=items)
        case _:
            return words
