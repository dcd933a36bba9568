"""What the table is told of each event."""

from facedown.engine.words import Message, Told, Who, _, ngettext, sentences, told
from facedown.games.adventure.events import AdventureEvent, Begun, Drawn, Referred, Won
from facedown.games.adventure.places import place
from facedown.games.adventure.rules.stakes import SETBACKS

_WARN_AT = (20, 10, 5, 3, 2, 1)


def tell(event: AdventureEvent) -> Told | None:
    match event:
        case Begun():
            return told(
                _(
                    "{who} sets out from {origin} for {destination}.",
                    who=Who(event.seat),
                    origin=place(event.origin),
                    destination=place(event.destination),
                )
            )
        case Drawn():
            words = sentences(_meaning(event), _clock(event))
            return told(words, tone="bad" if event.result in SETBACKS else "good")
        case Referred() if event.seat == event.force:
            who = Who(event.seat)
            return told(_("{who} passes, but there is no other Force to take the job.", who=who))
        case Referred():
            who, force = Who(event.seat), Who(event.force)
            return told(_("{who} gives the job to {force}.", who=who, force=force))
        case Won(winner="adventurer"):
            return told(_("The journey is made. The Adventurer wins."), tone="good")
        case Won():
            return told(_("The pack has run out. The Forces win."), tone="bad")
        case _:
            return None


def _meaning(drawn: Drawn) -> Message:
    card, who = drawn.card, Who(drawn.speaker)
    match drawn.result:
        case "works":
            return _("The {card} is red: {who}’s attempt works.", card=card, who=who)
        case "fails" if drawn.final:
            return _("The {card} is black: {who}’s final attempt fails.", card=card, who=who)
        case "fails":
            return _("The {card} is black: {who}’s attempt fails.", card=card, who=who)
        case "arrives":
            return _("The {card} is red: {who} arrives!", card=card, who=who)
        case "happens":
            return _("The {card} is red: {who}’s obstacle happens.", card=card, who=who)
        case "fizzles":
            return _("The {card} is black: {who}’s obstacle fizzles.", card=card, who=who)


def _clock(drawn: Drawn) -> Message | None:
    if drawn.result == "arrives" or drawn.cards_left not in _WARN_AT:
        return None
    return ngettext("One card is left.", "{n} cards are left.", drawn.cards_left)
