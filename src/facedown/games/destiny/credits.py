"""The closing credits, from what everyone saw."""

from collections import Counter
from collections.abc import Iterator, Sequence

from facedown.engine.base import Event, Seat
from facedown.engine.common import Left
from facedown.engine.words import Credit, Who, Words, _, ngettext
from facedown.games.destiny import events, terms
from facedown.games.destiny.events import Character
from facedown.games.destiny.outcomes import DIFFICULTIES, YESES
from facedown.games.destiny.story import as_character
from facedown.games.destiny.terms import a_challenge


def credits(history: Sequence[Event]) -> list[Credit]:
    answers = [event for event in history if isinstance(event, events.Answered)]
    sections = {
        _("Starring"): _cast(history, answers),
        _("Finest hours"): _finest_hours(answers),
        _("Glorious disasters"): _disasters(answers),
        _("Tricks of the trade"): _tricks(history),
        _("Fortune’s favourites"): _luck(history),
        _("Battle scars"): _scars(history),
    }
    rolled = (Credit(heading=name, lines=tuple(lines)) for name, lines in sections.items())
    return [credit for credit in rolled if credit.lines]


def _cast(history: Sequence[Event], answers: list[events.Answered]) -> Iterator[Words]:
    """Everyone with a character, unless they gave it up before it met a challenge."""
    tested = {answer.seat for answer in answers}
    characters: dict[Seat, Character] = {}
    for event in history:
        if isinstance(event, events.Created | events.Described):
            characters[event.seat] = event.character
        elif isinstance(event, Left) and event.seat not in tested:
            characters.pop(event.seat, None)
    for seat, character in characters.items():
        results = [answer.outcome in YESES for answer in answers if answer.seat == seat]
        who, yes, no = as_character(seat, character), sum(results), results.count(False)
        yield _("{who}: {yes} Yes, {no} No", who=who, yes=yes, no=no) if results else who


def _finest_hours(answers: list[events.Answered]) -> Iterator[Words]:
    """Each player's hardest success, the later and the better card breaking ties."""
    won = [answer for answer in answers if answer.outcome in YESES]
    won.sort(key=lambda a: (DIFFICULTIES.index(a.difficulty), YESES.index(a.outcome)))
    for seat, best in {answer.seat: answer for answer in won}.items():
        who, card, challenge = Who(seat), best.card, a_challenge(best.difficulty, best.suit)
        if card:
            yield _(
                "{who} won {challenge} with the {card}", who=who, challenge=challenge, card=card
            )
        else:
            yield _("{who} won {challenge} without a card", who=who, challenge=challenge)


def _disasters(answers: list[events.Answered]) -> Iterator[Words]:
    for seat, worst in {a.seat: a for a in answers if a.outcome == "no_and"}.items():
        assert worst.card is not None
        who, card, challenge = Who(seat), worst.card, a_challenge(worst.difficulty, worst.suit)
        yield _("{who} met {challenge} with the {card}", who=who, challenge=challenge, card=card)


def _tricks(history: Sequence[Event]) -> Iterator[Words]:
    sources: dict[Seat, Counter[str]] = {}
    for event in history:
        if isinstance(event, events.Eased) and event.source:
            sources.setdefault(event.seat, Counter())[event.source] += 1
    for seat, used in sources.items():
        yield _(
            "{who} relied on “{source}”",
            who=Who(seat),
            source=terms.source(used.most_common(1)[0][0]),
        )


def _luck(history: Sequence[Event]) -> Iterator[Words]:
    for who, count in _tally(history, events.Banked):
        yield ngettext("{who} gained {n} bennie", "{who} gained {n} bennies", count, who=who)


def _scars(history: Sequence[Event]) -> Iterator[Words]:
    for who, count in _tally(history, events.Damaged):
        yield ngettext(
            "{who} took {n} point of damage", "{who} took {n} points of damage", count, who=who
        )


def _tally(
    history: Sequence[Event], kind: type[events.Banked | events.Damaged]
) -> list[tuple[Who, int]]:
    return Counter(Who(event.seat) for event in history if isinstance(event, kind)).most_common()
