"""What the table is told of each event."""

from facedown.engine.words import Told, Who, Words, told
from facedown.games.adventure.events import AdventureEvent, Begun, Drawn, Referred, Won
from facedown.games.adventure.rules.stakes import SETBACKS

_WARN_AT = (20, 10, 5, 3, 2)


def tell(event: AdventureEvent) -> Told | None:
    match event:
        case Begun():
            return told(Who(event.seat), f" sets out from {event.origin} for {event.destination}.")
        case Drawn():
            return _tell_card(event)
        case Referred() if event.seat == event.force:
            return told(Who(event.seat), " passes, but there is no other Force to take the job.")
        case Referred():
            return told(Who(event.seat), " gives the job to ", Who(event.force), ".")
        case Won(winner="adventurer"):
            return told("The journey is made. The Adventurer wins.", tone="good")
        case Won():
            return told("The pack has run out. The Forces win.", tone="bad")
        case _:
            return None


def _tell_card(drawn: Drawn) -> Told:
    who = Who(drawn.speaker)
    attempt = "final attempt" if drawn.final else "attempt"
    meaning: dict[str, Words] = {
        "works": (who, "’s attempt works."),
        "fails": (who, f"’s {attempt} fails."),
        "arrives": (who, " arrives!"),
        "happens": (who, "’s obstacle happens."),
        "fizzles": (who, "’s obstacle fizzles."),
    }
    return told(
        "The ",
        drawn.card,
        " is red: " if drawn.card.red else " is black: ",
        *meaning[drawn.result],
        *_clock(drawn),
        tone="bad" if drawn.result in SETBACKS else "good",
    )


def _clock(drawn: Drawn) -> Words:
    if drawn.result == "arrives":
        return ()
    if drawn.cards_left == 1:
        return (" One card is left.",)
    return (f" {drawn.cards_left} cards are left.",) if drawn.cards_left in _WARN_AT else ()
