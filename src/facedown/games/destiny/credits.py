"""The closing credits, from what everyone saw."""

from collections import Counter
from collections.abc import Iterator, Sequence

from facedown.engine.base import Event, Seat
from facedown.engine.words import Credit, Who, Words
from facedown.games.destiny import events
from facedown.games.destiny.outcomes import DIFFICULTIES, YESES
from facedown.games.destiny.story import a_challenge, billing


def credits(history: Sequence[Event]) -> list[Credit]:
    answers = [event for event in history if isinstance(event, events.Answered)]
    sections = {
        "Starring": _cast(history, answers),
        "Finest hours": _finest_hours(answers),
        "Glorious disasters": _disasters(answers),
        "Tricks of the trade": _tricks(history),
        "Fortune’s favourites": _tally(history, events.Banked, "gained", "bennie", "bennies"),
        "Battle scars": _tally(
            history, events.Damaged, "took", "point of damage", "points of damage"
        ),
    }
    rolled = (Credit(heading=(name,), lines=tuple(lines)) for name, lines in sections.items())
    return [credit for credit in rolled if credit.lines]


def _cast(history: Sequence[Event], answers: list[events.Answered]) -> Iterator[Words]:
    characters = {
        event.seat: event.character
        for event in history
        if isinstance(event, events.Created | events.Described)
    }
    for seat, character in characters.items():
        results = [answer.outcome in YESES for answer in answers if answer.seat == seat]
        record = f": {sum(results)} Yes, {results.count(False)} No" if results else ""
        yield (*billing(seat, character), record)


def _finest_hours(answers: list[events.Answered]) -> Iterator[Words]:
    """Each player's hardest success, the later and the better card breaking ties."""
    won = [answer for answer in answers if answer.outcome in YESES]
    won.sort(key=lambda a: (DIFFICULTIES.index(a.difficulty), YESES.index(a.outcome)))
    for seat, best in {answer.seat: answer for answer in won}.items():
        means = (" with the ", best.card) if best.card else (" without a card",)
        yield (Who(seat), f" won {a_challenge(best.difficulty, best.suit)}", *means)


def _disasters(answers: list[events.Answered]) -> Iterator[Words]:
    for seat, worst in {a.seat: a for a in answers if a.outcome == "no_and"}.items():
        assert worst.card is not None
        challenge = a_challenge(worst.difficulty, worst.suit)
        yield (Who(seat), f" met {challenge} with the ", worst.card)


def _tricks(history: Sequence[Event]) -> Iterator[Words]:
    sources: dict[Seat, Counter[str]] = {}
    for event in history:
        if isinstance(event, events.Eased) and event.source:
            sources.setdefault(event.seat, Counter())[event.source] += 1
    for seat, used in sources.items():
        yield (Who(seat), f" relied on “{used.most_common(1)[0][0]}”")


def _tally(
    history: Sequence[Event],
    kind: type[events.Banked | events.Damaged],
    verb: str,
    one: str,
    many: str,
) -> Iterator[Words]:
    counts = Counter(event.seat for event in history if isinstance(event, kind))
    for seat, count in counts.most_common():
        yield (Who(seat), f" {verb} {count} {one if count == 1 else many}")
